//! What the page's server refuses, and `cess play --web`.

use std::io::{BufRead, BufReader};
use std::process::Stdio;

use reqwest::{Client, RequestBuilder};
use serde_json::{Value, json};
use tokio::io::AsyncReadExt;

use super::Board;
use super::visitor::Visitor;
use crate::bus::{Process, patiently};
use crate::support::{START, cess, http_client, isolated};

const TOKEN: &str = "0123456789abcdef";

/// `cess play --sim --web`, left to run in the background.
struct Site {
    url: String,
    client: Client,
    cess: Process,
    folder: tempfile::TempDir,
}

impl Site {
    fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let settings = format!("web = {{ listen = '127.0.0.1:0', token = '{TOKEN}' }}");
        std::fs::write(folder.path().join("game.toml"), settings).unwrap();
        let mut command = isolated(env!("CARGO_BIN_EXE_cess"));
        command.args("play --sim --web --clock none --state . --config game.toml".split(' '));
        command.current_dir(&folder).stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped());
        let mut cess = Process(command.spawn().unwrap());
        let mut lines = BufReader::new(cess.0.stderr.as_mut().unwrap()).lines().map_while(Result::ok);
        let address = lines.find_map(|line| Some(line.strip_prefix("See the board at ")?.to_owned())).unwrap();
        let url = address.strip_suffix(&format!("?token={TOKEN}")).unwrap().into();
        Self { url, client: http_client(), cess, folder }
    }

    fn get(&self, path: &str) -> RequestBuilder {
        self.client.get(format!("{}{path}", self.url)).bearer_auth(TOKEN)
    }

    fn post(&self, path: &str, body: &Value) -> RequestBuilder {
        let request = self.client.post(format!("{}{path}", self.url)).bearer_auth(TOKEN);
        request.header("content-type", "application/json").body(body.to_string())
    }

    fn say(&self, fen: &str, words: &str) -> RequestBuilder {
        self.post("api/say", &json!({ "fen": fen, "words": words }))
    }
}

async fn status(request: RequestBuilder) -> u16 {
    request.send().await.unwrap().status().as_u16()
}

#[tokio::test]
async fn strangers_large_bodies_and_stale_moves_are_refused() {
    let site = Site::start();
    assert_eq!(status(site.client.get(&site.url)).await, 401);
    assert_eq!(status(site.say(START, "d4").header("host", "chess.example")).await, 403);
    assert_eq!(status(site.say(START, "d4").header("origin", "http://chess.example")).await, 403);
    assert_eq!(status(site.say(START, &"d4 ".repeat(2_000))).await, 413);
    assert_eq!(status(site.say(START, "e5")).await, 422);
    assert_eq!(status(site.say(START, "e4")).await, 200);
    assert_eq!(status(site.say(START, "e5")).await, 409);
    assert!(site.get("api/pgn").send().await.unwrap().text().await.unwrap().ends_with("\n1. e4 *\n"));
}

#[tokio::test]
async fn pages_that_never_read_hold_nothing_up_and_only_so_many_are_let_in() {
    let (site, mut pages) = (Site::start(), Vec::new());
    for number in 0..33 {
        let side = ["&side=white", "&side=black"].get(number).unwrap_or(&"");
        pages.push(site.get(&format!("api/events?client={number}{side}")).send().await.unwrap());
    }
    assert_eq!([31, 32].map(|number| pages[number].status()), [200, 503]);
    assert_eq!(status(site.say(START, "e4")).await, 403);
    assert_eq!(status(site.post("api/say", &json!({ "client": "0", "fen": START, "words": "e4" }))).await, 200);
}

#[tokio::test]
async fn a_page_speaks_only_for_its_own_side_also_about_the_computer() {
    let site = Site::start();
    let say = |client: &str, code: &str| site.post("api/say", &json!({ "client": client, "fen": "", "command": code }));
    let _white = site.get("api/events?client=w&side=white").send().await.unwrap();
    let _black = site.get("api/events?client=b&side=black").send().await.unwrap();
    assert_eq!(status(say("w", "take back")).await, 400);
    for (client, code, expected) in
        [("w", "computer", 200), ("w", "yes", 422), ("b", "yes", 200), ("b", "resign", 403), ("w", "move:e2e4", 200)]
    {
        assert_eq!(status(say(client, code)).await, expected, "{client}: {code}");
    }
}

#[tokio::test]
async fn sound_is_taken_only_from_an_open_page_in_short_pieces_and_in_real_time() {
    let site = Site::start();
    let send = |client: &str, bytes: usize| {
        site.client
            .post(format!("{}api/listen?client={client}&rate=16000", site.url))
            .bearer_auth(TOKEN)
            .body(vec![0; bytes])
    };
    let _page = site.get("api/events?client=one").send().await.unwrap();
    assert_eq!(status(send("nobody", 3_200)).await, 429);
    assert_eq!([status(send("one", 3_200)).await, status(send("one", 40_000)).await], [200, 400]);
    assert_eq!(status(send("one", 193_000)).await, 413);
    patiently(async { while status(send("one", 32_000)).await != 429 {} }).await;
    assert_eq!(status(site.get("api/voice/999")).await, 404);
}

#[tokio::test]
async fn a_flood_of_idle_connections_is_shed_and_the_game_is_still_stored() {
    let site = Site::start();
    let address = site.url.trim_start_matches("http://").trim_end_matches('/');
    let mut flood = Vec::new();
    for _ in 0..400 {
        flood.push(tokio::net::TcpStream::connect(address).await.unwrap());
    }
    assert_eq!(status(site.say(START, "e4")).await, 200);
    let open_files = std::fs::read_dir(format!("/proc/{}/fd", site.cess.0.id())).unwrap().count();
    assert!(open_files < 330, "{open_files}");
    let stored = cess(&["games", "--state", site.folder.path().to_str().unwrap(), "show", "1"], "");
    assert!(stored.output.contains("1. e4"), "{}", stored.errors);
    patiently(flood.last_mut().unwrap().read_to_end(&mut Vec::new())).await.unwrap();
}

#[tokio::test]
async fn a_nul_is_refused_before_it_reaches_the_bus() {
    let board = Board::start().await;
    let page = Visitor::join(&board.url, "sam", "").await;
    for (route, body) in [
        ("say", json!({ "fen": "", "words": "e4\0" })),
        ("say", json!({ "fen": "\0", "command": "hint" })),
        ("new", json!({ "terms": { "white_name": "Sam\0" } })),
        ("challenge", json!({ "user": "kim\0" })),
        ("simulator", json!({ "verb": "lift", "cell": "e2\0" })),
    ] {
        assert_eq!(page.post(route, body).await, 422, "{route}");
    }
    assert_eq!(page.say("e4").await, 200);
}

#[test]
fn an_invitation_to_a_network_has_tls_the_address_and_the_token() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, format!("web = {{ listen = '192.0.2.7:8064', token = '{TOKEN}' }}")).unwrap();
    let run = cess(&["invite", "--config", file.path().to_str().unwrap()], "");
    assert!(run.output.contains('█') && run.output.ends_with(&format!("\nhttps://192.0.2.7:8064/?token={TOKEN}\n")));
}
