//! Online games, against a loopback server.

mod games;
mod lobby;
mod storms;

use tempfile::TempDir;

use crate::lichess_server::{Server, Terms};
use crate::simulated::Simulated;
use crate::support::cess;

/// Virtual time runs far ahead of the server's keep-alives, so silence counts only where a test wants it to.
const PATIENT: &str = "silence_seconds = 60000";

fn log_in(token: &str) -> TempDir {
    let state = tempfile::tempdir().unwrap();
    let run = cess(&["lichess", "login", "--state", state.path().to_str().unwrap()], format!("{token}\r\n"));
    assert!(run.status == 0 && !(run.output + &run.errors).contains(token));
    state
}

/// `settings` are more keys of `[lichess]`.
async fn board(server: &Server, state: &TempDir, settings: &str) -> Simulated {
    let settings = format!("lichess = {{ url = '{}', friends = ['two'], {settings} }}", server.url);
    let mut table = Simulated::configured(Some(state.path()), "none", &settings).await;
    table.game.reload_lichess_token().await.unwrap();
    table.rest().await;
    table
}

async fn logged_in() -> (Server, TempDir, Simulated) {
    let (server, state) = (Server::start(), log_in("lip_one"));
    let table = board(&server, &state, PATIENT).await;
    server.until_asked("stream/event").await;
    (server, state, table)
}

async fn against_the_computer(settings: &str) -> (Server, TempDir, Simulated) {
    let (server, state) = (Server::start(), log_in("lip_one"));
    let mut table = board(&server, &state, settings).await;
    table.game.say("challenge the computer, level two").await.unwrap();
    table.hear("You play White against the computer at level 2, with 15 minutes each, plus 10 seconds a move.").await;
    (server, state, table)
}

/// The player is White.
async fn against_two(terms: Terms) -> (Server, TempDir, Simulated) {
    let (server, state, mut table) = logged_in().await;
    server.state().start_game("one", "two", terms);
    table.hear("Shall I set it up?").await;
    table.game.say("yes").await.unwrap();
    table.hear("You play White against two").await;
    (server, state, table)
}

/// Makes a move, and waits until the server has it.
async fn play(server: &Server, table: &Simulated, line: &str) {
    let before = server.state().requests.len();
    table.game.play(line).await.unwrap();
    server.until(|state| state.requests[before..].iter().any(|request| request.contains("/move/"))).await;
}

async fn exchange(server: &Server, table: &mut Simulated, ours: &str, theirs: &str) {
    play(server, table, ours).await;
    let opponent = if server.state().was_asked("challenge/ai") { "ai" } else { "two" };
    assert!(server.state().game().act(opponent, &["move", theirs]));
    table.hear("Black ").await;
}

/// Returns what the board has said, once it has heard all that the game's stream has carried.
async fn said_by_now(server: &Server, table: &mut Simulated) -> String {
    let line = serde_json::json!({ "type": "chatLine", "room": "player", "username": "two", "text": "mark" });
    server.state().game().broadcast(&line);
    let is_mark = |signal: &_| matches!(signal, cyberchess_dbus::game::GameSignal::Chat { text, .. } if text == "mark");
    crate::bus::patiently(async {
        while !table.signals.iter().any(is_mark) {
            table.wait(0.0).await;
        }
    })
    .await;
    let said = table.said();
    table.signals.clear();
    said
}

/// Lets time pass for the server and the board together, and returns what the board has said.
async fn pass(server: &Server, table: &mut Simulated, seconds: u32) -> String {
    let mut said = Vec::new();
    for _ in 0..seconds {
        table.wait(1.0).await;
        server.state().game().pass_a_second();
        said.push(said_by_now(server, table).await);
    }
    said.retain(|words| !words.is_empty());
    said.join(" ")
}
