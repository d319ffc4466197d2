//! The web server's routes and statuses.

use reqwest::{Client, RequestBuilder, Response};
use serde_json::{Value, json};

use super::Seen;
use crate::bus::{PrivateBus, patiently};
use crate::support::{START, http_client};

const TOKEN: &str = "0123456789abcdef";
/// Both are well over the released limits, which may be raised.
const LARGE_BODY: usize = 30_000;
const MANY_PAGES: usize = 300;

struct Site {
    url: String,
    client: Client,
}

impl Site {
    fn at(url: String) -> Self {
        Self { url, client: http_client() }
    }

    fn get_as_stranger(&self, path: &str) -> RequestBuilder {
        self.client.get(format!("{}{path}", self.url))
    }

    fn get(&self, path: &str) -> RequestBuilder {
        self.get_as_stranger(path).bearer_auth(TOKEN)
    }

    fn post(&self, path: &str, body: Value) -> RequestBuilder {
        let request = self.client.post(format!("{}{path}", self.url)).bearer_auth(TOKEN);
        request.header("content-type", "application/json").body(body.to_string())
    }

    fn say(&self, fen: &str, words: &str) -> RequestBuilder {
        self.post("api/say", json!({ "fen": fen, "words": words }))
    }
}

async fn send(request: RequestBuilder) -> Response {
    patiently(request.send()).await.unwrap()
}

async fn status(request: RequestBuilder) -> u16 {
    send(request).await.status().as_u16()
}

/// The data of the first event of that name, on a stream of its own.
async fn first_event(request: RequestBuilder, name: &str) -> Value {
    let mut stream = send(request).await;
    let mut bytes = Vec::new();
    loop {
        bytes.extend(patiently(stream.chunk()).await.unwrap().expect("the stream has ended"));
        let text = String::from_utf8_lossy(&bytes);
        let rest = text.split_once(&format!("event: {name}\ndata: ")).map_or("", |(_, rest)| rest);
        if let Some((data, _)) = rest.split_once('\n') {
            return serde_json::from_str(data).unwrap();
        }
    }
}

#[tokio::test]
async fn routes_keep_their_statuses_and_bodies() {
    let bus = PrivateBus::start().await;
    let _board = bus.start_board().await;
    let settings = format!("game.clock = 'none'\nweb.token = '{TOKEN}'\nweb.hosts = ['board.example']");
    let (_game, url) = bus.start_game_with_page(&settings).await;
    let site = Site::at(url.split('?').next().unwrap().into());
    let game = cyberchess_dbus::game::connect(&bus.connection).await.unwrap();
    let mut seen = Seen::default();

    for (situation, request) in [
        ("the page", site.get("")),
        ("the token in the address", site.get_as_stranger(&format!("api/pgn?token={TOKEN}"))),
        ("no token", site.get_as_stranger("api/pgn")),
        ("a wrong token", site.get_as_stranger("api/pgn?token=fedcba9876543210")),
        ("a name from web.hosts", site.get("api/pgn").header("host", "board.example")),
        ("a foreign Host", site.get("api/pgn").header("host", "chess.example")),
        ("a foreign Origin", site.say(START, "d4").header("origin", "http://chess.example")),
        ("a large body", site.say(START, &" ".repeat(LARGE_BODY))),
        ("an illegal move", site.say(START, "e5")),
        ("a move", site.say(START, "e4")),
        ("a position that has passed", site.say(START, "e5")),
        ("a move with an empty fen", site.say("", "e5")),
        ("the verb skip", site.post("api/simulator", json!({ "verb": "skip" }))),
    ] {
        seen.note(situation, status(request).await);
    }
    patiently(game.wait_until("at-rest")).await.unwrap();
    seen.note("the PGN", send(site.get("api/pgn")).await.text().await.unwrap());
    seen.note("the event game", first_event(site.get("api/events"), "game").await);
    seen.note("the event table", first_event(site.get("api/events"), "table").await);
    seen.note("the event seat, for an onlooker", first_event(site.get("api/events"), "seat").await);
    seen.note("the event seat, for White", first_event(site.get("api/events?client=one&side=white"), "seat").await);

    let mut pages = Vec::new();
    for query in ["client=one&side=white", "client=two&side=black"] {
        pages.push(send(site.get(&format!("api/events?{query}"))).await);
    }
    seen.note("a move while both sides are taken", status(site.say("", "Nf3")).await);
    let own_move = json!({ "client": "one", "fen": "", "words": "Nf3" });
    seen.note("a move by the client that holds the side", status(site.post("api/say", own_move)).await);
    patiently(game.wait_until("at-rest")).await.unwrap();

    for (situation, verb) in [
        ("the verb lift", json!({ "client": "two", "verb": "lift", "cell": "h7" })),
        ("the verb off", json!({ "client": "two", "verb": "off" })),
        ("the verb take", json!({ "client": "two", "verb": "take", "piece": "p" })),
        ("the verb place", json!({ "client": "two", "verb": "place", "cell": "h7" })),
        ("a cell off the table", json!({ "client": "two", "verb": "lift", "cell": "h9" })),
    ] {
        seen.note(situation, status(site.post("api/simulator", verb)).await);
    }

    while pages.len() < MANY_PAGES && pages.last().unwrap().status().is_success() {
        pages.push(send(site.get("api/events")).await);
    }
    seen.note("one page too many", pages.last().unwrap().status().as_u16());
    seen.assert_as_released("web");
}
