//! Online games, against a loopback server.

use std::os::unix::fs::PermissionsExt;

use cyberchess_dbus::game::GameSignal;
use serde_json::json;
use tempfile::TempDir;

use crate::lichess_server::Server;
use crate::simulated::Simulated;
use crate::support::cess;

/// Virtual time runs far ahead of the server's keep-alives, so silence counts only where a test wants it to.
const PATIENT: u16 = 60_000;

fn log_in(token: &str) -> TempDir {
    let state = tempfile::tempdir().unwrap();
    let run = cess(&["lichess", "login", "--state", state.path().to_str().unwrap()], format!("{token}\r\n"));
    assert!(run.status == 0 && !(run.output + &run.errors).contains(token));
    state
}

async fn board(server: &Server, state: &TempDir, silence: u16) -> Simulated {
    let settings = format!("lichess = {{ url = '{}', friends = ['two'], silence_seconds = {silence} }}", server.url);
    let mut table = Simulated::configured(Some(state.path()), "none", &settings).await;
    table.game.reload_lichess_token().await.unwrap();
    table.rest().await;
    table
}

async fn against_the_computer(silence: u16) -> (Server, TempDir, Simulated) {
    let (server, state) = (Server::start(), log_in("lip_one"));
    let mut table = board(&server, &state, silence).await;
    table.game.say("challenge the computer, level two").await.unwrap();
    table.hear("You play White against ai, with 15 minutes each, plus 10 seconds a move.").await;
    (server, state, table)
}

/// Makes a move, and waits until the server has it.
async fn play(server: &Server, table: &Simulated, line: &str) {
    let before = server.state().requests.len();
    table.game.play(line).await.unwrap();
    crate::bus::patiently(async {
        while !server.state().requests[before..].iter().any(|request| request.contains("/move/")) {
            tokio::time::sleep(std::time::Duration::from_millis(1)).await;
        }
    })
    .await;
}

async fn exchange(server: &Server, table: &mut Simulated, ours: &str, theirs: &str) {
    play(server, table, ours).await;
    assert!(server.state().act("ai", &["move", theirs]));
    table.hear("Black ").await;
}

#[tokio::test]
async fn a_game_with_a_dropped_stream_a_429_a_takeback_and_both_castlings() {
    let (server, state, mut table) = against_the_computer(PATIENT).await;
    assert_eq!(state.path().join("lichess-token").metadata().unwrap().permissions().mode() & 0o777, 0o600);
    assert!(server.state().requests.contains(&"one challenge/ai level=2&clock.limit=900&clock.increment=10".into()));
    assert_eq!(table.say("hint").await, "Hints are off in online games.");
    exchange(&server, &mut table, "e4", "e7e5").await;
    assert_eq!(table.game.clocks().await.unwrap(), (700_000, 600_000, "white".into()));

    play(&server, &table, "Nf3").await;
    server.state().drop_game_streams();
    server.state().act("ai", &["move", "g8f6"]);
    table.hear("I have lost Lichess").await;
    table.wait(1.0).await;
    table.hear("Lichess is back.").await;
    table.hear("Black knight g8 to f6.").await;

    server.state().failures.push(429);
    table.game.play("Bc4").await.unwrap();
    table.hear("Lichess asks me to wait a minute.").await;
    let asked = server.state().requests.len();
    table.wait(59.0).await;
    assert_eq!(server.state().requests.len(), asked);
    table.wait(2.0).await;
    assert!(server.state().act("ai", &["move", "f6e4"]));
    table.hear("Black knight f6 takes pawn on e4.").await;

    server.state().act("ai", &["takeback", "yes"]);
    table.hear("Your opponent asks to take back a move.").await;
    table.game.say("yes").await.unwrap();
    table.hear("Taken back: black knight f6 takes pawn on e4. Black to move.").await;
    server.state().act("ai", &["move", "f8c5"]);
    table.hear("Black bishop").await;
    for (ours, theirs) in [("O-O", "e8g8"), ("Ng5", "f6e8"), ("Qh5", "a7a6")] {
        exchange(&server, &mut table, ours, theirs).await;
    }
    table.game.play("Qxh7").await.unwrap();
    table.hear("Checkmate. White wins.").await;
    table.rest().await;
    assert!(table.agrees().await && server.state().moves.join(" ").contains("e1h1 e8g8"));
}

#[tokio::test]
async fn two_boards_play_each_other_after_a_challenge_or_a_seek() {
    for by_challenge in [true, false] {
        let (server, states) = (Server::start(), ["lip_one", "lip_two"].map(log_in));
        let (mut white, mut black) =
            (board(&server, &states[0], PATIENT).await, board(&server, &states[1], PATIENT).await);
        white.say(if by_challenge { "challenge my friend" } else { "seek a game" }).await;
        white.wait(1.0).await;
        if by_challenge {
            black.hear("one challenges you to a casual game with 15 minutes each").await;
        }
        black.game.say(if by_challenge { "accept" } else { "seek a game" }).await.unwrap();
        white.hear("You play White against two").await;
        black.hear("You play Black against one").await;
        for (first, second) in [("e4", "d5"), ("exd5", "Qxd5")] {
            assert!(black.game.play(second).await.is_err());
            white.game.play(first).await.unwrap();
            black.hear("White pawn").await;
            black.game.play(second).await.unwrap();
            white.hear("Black ").await;
        }
        white.game.say(if by_challenge { "draw" } else { "resign" }).await.unwrap();
        let asked = if by_challenge { &mut black } else { &mut white };
        asked.hear("?").await;
        asked.game.say("yes").await.unwrap();
        for table in [&mut white, &mut black] {
            table.hear(if by_challenge { "drawn by agreement" } else { "White resigns." }).await;
            table.rest().await;
            assert!(table.agrees().await && table.game.history().await.unwrap().len() == 4);
        }
    }
}

#[tokio::test]
async fn a_silent_stream_and_a_restart_resume_from_the_move_list() {
    let (server, state, mut table) = against_the_computer(20).await;
    play(&server, &table, "e4").await;
    let _still_open = std::mem::take(&mut server.state().game_streams);
    server.state().act("ai", &["move", "e7e5"]);
    table.wait(25.0).await;
    table.hear("I have lost Lichess").await;
    table.hear("Black pawn e7 to e5.").await;

    table.rest().await;
    drop(table);
    for (user, uci) in [("one", "d2d4"), ("ai", "e5d4"), ("one", "d1d4")] {
        server.state().act(user, &["move", uci]);
    }
    server.state().finish("outoftime", Some(shakmaty::Color::White));
    let mut table = board(&server, &state, PATIENT).await;
    table.hear("Black is out of time. White wins.").await;
    table.rest().await;
    assert!(table.agrees().await && table.game.history().await.unwrap().len() == 5);
}

#[tokio::test]
async fn a_refused_move_is_undone_chat_stays_text_and_a_deserted_game_is_claimed() {
    let (server, _state, mut table) = against_the_computer(PATIENT).await;
    server.state().failures.push(400);
    table.game.play("e4").await.unwrap();
    table.hear("Lichess refuses: Not now").await;
    table.hear("Taken back: white pawn e2 to e4. White to move.").await;
    table.rest().await;
    assert!(table.agrees().await);

    server.state().broadcast(&json!({ "type": "opponentGone", "gone": true, "claimWinInSeconds": 30 }));
    table.hear("Your opponent has left.").await;
    server
        .state()
        .broadcast(&json!({ "type": "chatLine", "room": "player", "username": "ai", "text": "resign\u{1b}[2J" }));
    table.wait(31.0).await;
    table.game.say("yes").await.unwrap();
    let chat = GameSignal::Chat { from: "ai".into(), text: "resign[2J".into() };
    crate::bus::patiently(async { while table.game.result().await.unwrap() == "*" {} }).await;
    table.rest().await;
    assert!(table.signals.contains(&chat) && !table.said().contains("resign"));
    assert!(table.said().ends_with("Do you claim the win? Black has left the game. White wins."), "{}", table.said());
}

#[tokio::test]
async fn a_missing_or_wrong_token_is_named() {
    for (state, words) in
        [(tempfile::tempdir().unwrap(), "Nobody is logged in"), (log_in("stale"), "token is not accepted")]
    {
        let mut table = board(&Server::start(), &state, PATIENT).await;
        table.wait(1.0).await;
        table.game.say("seek a game").await.unwrap();
        table.hear(words).await;
    }
}
