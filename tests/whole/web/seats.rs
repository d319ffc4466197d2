//! A seat is its player's, and nobody else acts for it.

use std::time::Duration;

use cyberchess::InProcess;
use cyberchess_cli::{Connections, Host, Simulation};
use cyberchess_web::{WebConfig, WebServer};
use serde_json::{Value, json};

use super::Board;
use super::visitor::Visitor;
use crate::bus::patiently;
use crate::support::http_client;

impl Board {
    async fn visit(&self, client: &'static str, query: &str) -> Visitor {
        Visitor::join(&self.url, client, query).await
    }

    /// White, Black and a watcher, each past its first `seat` event.
    async fn seat_three(&self) -> [Visitor; 3] {
        let mut pages = [
            self.visit("sam", "&side=white").await,
            self.visit("kim", "&side=black").await,
            self.visit("eve", "").await,
        ];
        for (page, seat) in pages.iter_mut().zip([json!("white"), json!("black"), Value::Null]) {
            assert_eq!(page.seat().await, seat);
        }
        pages
    }

    /// Has each page say its words, which must all be accepted.
    async fn hear(&self, lines: &[(&Visitor, &str)]) {
        for (page, words) in lines {
            assert_eq!(page.say(words).await, 200, "{words}");
            self.rest().await;
        }
    }

    async fn until(&self, is_so: impl AsyncFn(&Self) -> bool) {
        patiently(async {
            while !is_so(self).await {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        })
        .await;
    }

    async fn assert_goes_on(&self, moves: &[&str]) {
        assert_eq!(self.game.history().await.unwrap(), moves);
        assert_eq!(self.game.result().await.unwrap(), "*");
    }
}

#[tokio::test]
async fn a_watcher_cannot_act_for_a_page_that_has_closed_or_fallen_silent() {
    let board = Board::start().await;
    let [mut white, mut black, watcher] = board.seat_three().await;
    board.hear(&[(&white, "e4"), (&white, "offer a draw")]).await;
    white.disconnect().await;
    black.disconnect().await;
    let mut black = board.visit("kim", "&beats=true").await;
    // It answers no beat, so the server ends its stream.
    while black.next("beat").await.is_some() {}

    for words in ["yes", "e5", "resign", "black resigns", "white resigns", "yes"] {
        assert_eq!(watcher.say(words).await, 403, "{words}");
    }
    assert_eq!(watcher.post("say", json!({ "fen": "", "side": "black", "command": "yes" })).await, 403);
    assert_eq!([watcher.take(Some("black")).await, watcher.carry("e7", "e5").await], [403, 403]);
    assert_eq!(watcher.post("new", json!({ "terms": {} })).await, 403);
    board.assert_goes_on(&["e4"]).await;

    board.hear(&[(&black, "yes")]).await;
    assert_eq!(board.game.result().await.unwrap(), "1/2-1/2");
}

#[tokio::test]
async fn a_seat_outlasts_a_reload_and_a_restart() {
    let mut board = Board::start().await;
    let [mut white, black, _] = board.seat_three().await;
    board.hear(&[(&white, "e4"), (&black, "e5")]).await;
    white.disconnect().await;
    assert_eq!(board.visit("sam", "").await.seat().await, "white");

    board.restart().await;
    board.rest().await;
    let mut stranger = board.visit("eve", "&side=white").await;
    assert_eq!(stranger.seat().await, Value::Null);
    assert_eq!(stranger.next("game").await.unwrap()["taken"], json!(["white", "black"]));
    let mut white = board.visit("sam", "").await;
    assert_eq!(white.seat().await, "white");
    board.hear(&[(&white, "yes")]).await;
    assert_eq!(stranger.say("Nf3").await, 403);
    board.hear(&[(&white, "Nf3")]).await;
    board.assert_goes_on(&["e4", "e5", "Nf3"]).await;
}

#[tokio::test]
async fn a_seat_follows_its_player_through_a_rematch_and_a_swap() {
    let board = Board::start().await;
    let terms = json!({ "terms": { "white_name": "Sam", "black_name": "Kim" } });
    assert_eq!(board.visit("eve", "").await.post("new", terms).await, 200);
    let [mut sam, mut kim, _] = board.seat_three().await;
    board.hear(&[(&sam, "e4"), (&kim, "resign"), (&kim, "yes"), (&kim, "rematch"), (&kim, "yes")]).await;
    assert_eq!([sam.seat().await, kim.seat().await], ["black", "white"]);

    sam.disconnect().await;
    sam = board.visit("sam", "&side=white").await;
    assert_eq!(sam.seat().await, "black");
    assert_eq!(sam.say("d4").await, 422);
    board.hear(&[(&kim, "d4"), (&sam, "d5"), (&sam, "resign"), (&sam, "yes")]).await;

    board.hear(&[(&kim, "new game"), (&kim, "yes"), (&kim, "swap sides"), (&sam, "yes")]).await;
    assert_eq!([sam.seat().await, kim.seat().await], ["white", "black"]);
    assert_eq!(kim.say("c4").await, 422);
    board.hear(&[(&sam, "c4"), (&kim, "c5"), (&sam, "resign"), (&sam, "yes")]).await;

    let library = sam.get("library").await;
    let games = library["games"].as_array().unwrap().iter().rev();
    let games: Vec<_> = games.map(|game| ["white", "black", "result"].map(|key| game[key].as_str().unwrap())).collect();
    assert_eq!(games, [["Sam", "Kim", "1-0"], ["Kim", "Sam", "1-0"], ["Sam", "Kim", "0-1"]]);
}

#[tokio::test]
async fn a_held_side_is_taken_only_once_its_holder_has_left_it() {
    let board = Board::start().await;
    let [mut white, black, mut watcher] = board.seat_three().await;
    assert_eq!([watcher.take(Some("white")).await, black.take(Some("white")).await], [403, 403]);
    assert_eq!(black.get("seat").await, json!({ "side": "black", "connected": true }));
    assert_eq!(white.post("seat", json!({ "sides": "black" })).await, 422);

    // What Holders shows is no secret, and so it opens nothing.
    let name = board.game.holders().await.unwrap().0.strip_prefix("client:").unwrap().to_owned();
    assert_eq!(board.visit(name.leak(), "").await.say("e4").await, 403);

    assert_eq!([white.take(None).await, watcher.take(Some("white")).await], [200, 200]);
    assert_eq!([white.seat().await, watcher.seat().await], [Value::Null, json!("white")]);
    assert_eq!([white.say("e4").await, watcher.say("e4").await], [403, 200]);
}

#[tokio::test]
async fn a_side_that_a_program_holds_is_taken_for_pages_too() {
    let board = Board::start().await;
    board.game.hold_sides(&["white"]).await.unwrap();
    let mut page = board.visit("sam", "&side=white").await;
    assert_eq!(page.seat().await, Value::Null);
    assert_eq!(page.next("game").await.unwrap()["taken"], json!(["white"]));
    assert_eq!([page.take(Some("white")).await, page.say("e4").await], [403, 403]);
}

#[tokio::test]
async fn after_five_minutes_only_the_side_of_an_absent_page_can_be_taken_over() {
    let (config, board, clock) = (Some("/dev/null".into()), Some("/dev/null".into()), "none".parse().ok());
    let simulation = Simulation { fast: true, audio: false, state: None, clock, config, board };
    let Connections { game, board, farewell: _services, .. } = InProcess.simulate(simulation).await.unwrap();
    let config = WebConfig { listen: "127.0.0.1:0".parse().unwrap(), ..WebConfig::default() };
    let server = WebServer::start(&config, None, &game, &board).await.unwrap();
    let (link, game) = (server.invitation.link(), cyberchess_dbus::game::connect(&game).await.unwrap());

    let mut white = Visitor::join(&link, "sam", "&side=white").await;
    let _black = Visitor::join(&link, "kim", "&side=black").await;
    let watcher = Visitor::join(&link, "eve", "").await;
    assert_eq!(white.say("e4").await, 200);
    white.disconnect().await;
    game.wait(290.0).await.unwrap();
    assert_eq!(watcher.take(Some("white")).await, 403);
    // The game may have heard of the absence only after that wait.
    game.wait(300.0).await.unwrap();
    assert_eq!(watcher.take(Some("white")).await, 200);
    assert_eq!(watcher.take(Some("black")).await, 403);
    assert_eq!(Visitor::join(&link, "sam", "&side=white").await.seat().await, Value::Null);
}

#[tokio::test]
async fn whites_hand_cannot_resign_for_black() {
    let board = Board::start().await;
    let [white, black, _] = board.seat_three().await;
    board.hear(&[(&white, "a3"), (&black, "a6")]).await;
    assert_eq!([white.carry("e1", "e4").await, white.carry("e8", "d5").await], [200, 200]);
    board.until(async |board| board.game.caption().await.unwrap().contains("no piece on e4 or d5")).await;
    assert_eq!(white.say("yes").await, 422);
    board.assert_goes_on(&["a3", "a6"]).await;

    // On the dark squares, they give up White's own game.
    assert_eq!([white.carry("e4", "d4").await, white.carry("d5", "e5").await], [200, 200]);
    board.until(async |board| board.game.caption().await.unwrap().contains("The kings are in the centre")).await;
    assert_eq!(white.say("yes").await, 200);
    assert_eq!(board.game.result().await.unwrap(), "0-1");
}

#[tokio::test]
async fn blacks_hand_can_neither_make_nor_take_back_whites_move() {
    let board = Board::start().await;
    let [white, black, _] = board.seat_three().await;
    assert_eq!(black.carry("e2", "e4").await, 403);
    assert_eq!(white.post("simulator", json!({ "verb": "lift", "cell": "e2" })).await, 200);
    for verb in [json!({ "verb": "place", "cell": "e3" }), json!({ "verb": "off" })] {
        assert_eq!(black.post("simulator", verb).await, 403);
    }
    assert_eq!(white.post("simulator", json!({ "verb": "place", "cell": "e4" })).await, 200);
    board.until(async |board| board.game.history().await.unwrap() == ["e4"]).await;
    board.rest().await;

    assert_eq!(black.carry("e4", "e2").await, 200);
    board.until(async |board| !board.game.question().await.unwrap().is_empty()).await;
    black.say("yes").await;
    board.assert_goes_on(&["e4"]).await;
}

#[tokio::test]
async fn a_watcher_can_stop_the_board_but_not_lift_the_stop() {
    let board = Board::start().await;
    let [white, _black, watcher] = board.seat_three().await;
    assert_eq!(watcher.say("stop").await, 200);
    board.until(async |board| board.game.state().await.unwrap() == "halted").await;
    assert_eq!(watcher.say("continue").await, 403);
    let without_client = http_client().post(board.url.replace('?', "api/say?"));
    let without_client = without_client.header("content-type", "application/json");
    let reply = without_client.body(json!({ "fen": "", "command": "continue" }).to_string()).send().await.unwrap();
    assert_eq!(reply.status(), 403);
    assert_eq!(board.game.state().await.unwrap(), "halted");

    board.hear(&[(&white, "continue")]).await;
    assert_eq!(board.game.state().await.unwrap(), "playing");
}
