//! The token that the board makes for itself, and `cess invite`.

use std::io::{BufRead, BufReader};
use std::os::unix::fs::MetadataExt;
use std::process::{Command, Stdio};

use super::Board;
use crate::bus::{PrivateBus, Process};
use crate::encodings::ways_to_save;
use crate::support::{http_client, isolated, run};

async fn status(url: &str) -> u16 {
    http_client().get(url).send().await.unwrap().status().as_u16()
}

fn token_of(link: &str) -> &str {
    link.split_once("?token=").unwrap().1
}

/// Starts `cess play --web`, and returns the link that it prints.
fn serve(cess: &mut Command) -> (Process, String) {
    cess.args(["play", "--web", "--config", "game.toml"]);
    let mut cess = Process(cess.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap());
    let mut lines = BufReader::new(cess.0.stderr.as_mut().unwrap()).lines().map_while(Result::ok);
    let link = lines.find_map(|line| Some(line.strip_prefix("See the board at ")?.to_owned())).unwrap();
    (cess, link)
}

#[tokio::test]
async fn without_settings_only_the_link_gets_in_and_it_lasts() {
    let mut board = Board::start().await;
    let link = board.bus.cess(&["invite"]).output.lines().last().unwrap().to_owned();
    let (site, token) = (format!("http://{}/", board.address()), token_of(&link));
    assert_eq!([status(&link).await, status(&format!("{site}page/style.css")).await], [200, 200]);
    for route in ["", "api/pgn", "api/events", "api/socket", "api/games", "api/invitation", "api/say"] {
        let refusal = http_client().get(format!("{site}{route}")).send().await.unwrap();
        assert_eq!(refusal.status(), 401, "{route}");
        assert!(refusal.text().await.unwrap().contains("cess invite"));
    }

    assert_eq!(board.bus.path("game/web-token").metadata().unwrap().mode() & 0o777, 0o600);
    let log = std::fs::read_to_string(board.bus.path(cyberchess_dbus::game::NAME)).unwrap();
    assert!(log.contains(&site) && !log.contains(token), "{log}");
    assert!(!format!("{:?}", board.game.snapshot_and_dialogue().await.unwrap()).contains(token));

    board.restart().await;
    assert_eq!(status(&format!("http://{}/?token={token}", board.address())).await, 200);
    assert_ne!(token_of(&Board::start().await.url), token);
}

#[tokio::test]
async fn a_page_beside_that_of_cessd_takes_its_token_from_the_bus() {
    let board = Board::start().await;
    std::fs::remove_file(board.bus.path("game/web-token")).unwrap();
    let (_cess, link) = serve(&mut board.bus.command(env!("CARGO_BIN_EXE_cess")));
    assert_eq!((token_of(&link), status(&link).await), (token_of(&board.url), 200));
}

#[tokio::test]
async fn the_simulator_keeps_its_token_and_invite_finds_it() {
    let home = tempfile::tempdir().unwrap();
    std::fs::write(home.path().join("game.toml"), "web.listen = '127.0.0.1:0'").unwrap();
    let cess = || {
        let mut cess = isolated(env!("CARGO_BIN_EXE_cess"));
        cess.current_dir(&home).env("XDG_STATE_HOME", home.path());
        cess
    };
    let refused = run(cess().arg("invite"), "");
    assert!(refused.status == 1 && refused.errors.contains("cess play --web"), "{}", refused.errors);

    let (_, first) = serve(&mut cess());
    let (_cess, link) = serve(&mut cess());
    assert_eq!((token_of(&link), status(&link).await), (token_of(&first), 200));
    let invited = run(cess().arg("invite"), "");
    assert_eq!(token_of(invited.output.trim_end()), token_of(&link));
    assert!(invited.errors.contains("Only this computer can open that."));
}

#[tokio::test]
async fn invite_says_so_if_cessd_serves_no_page() {
    let bus = PrivateBus::start().await;
    let _game = bus.start_game_with("web.enabled = false").await;
    let run = bus.cess(&["invite"]);
    assert!(run.status == 1 && run.errors.contains("web.enabled"), "{}", run.errors);
}

#[tokio::test]
async fn an_uploaded_game_is_read_in_each_encoding() {
    let board = Board::start().await;
    for (bytes, number) in ways_to_save("1.\u{a0}e4 {é} *\n\n1. d4 *\n").into_iter().zip([1, 2].iter().cycle()) {
        let url = format!("http://{}/api/pgn?game={number}", board.address());
        let reply = http_client().post(url).bearer_auth(token_of(&board.url)).body(bytes).send().await.unwrap();
        assert_eq!(reply.status(), 200);
        board.say("next").await;
        assert_eq!(board.game.history().await.unwrap(), [["e4", "d4"][number - 1]]);
    }
}
