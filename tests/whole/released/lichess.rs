//! What needs Lichess, against the loopback server.

use std::io::Write;
use std::process::Stdio;
use std::time::Instant;

use serde_json::{Value, json};

use super::Seen;
use super::pattern::fits;
use crate::bus::{PATIENCE, PrivateBus, Process, patiently};
use crate::lichess_server::{Server, Terms};
use crate::power_cuts::snapshot;
use crate::simulated::Simulated;

/// Both services, logged in to a server.
struct Board {
    _services: [Process; 2],
    bus: PrivateBus,
}

impl Board {
    async fn log_in(server: &Server, user: &str) -> Self {
        let bus = PrivateBus::start().await;
        let terms = "clock = '10+5', rated = true, friends = ['ann', 'bob'], silence_seconds = 600";
        let settings = format!("game.clock = 'none'\nlichess = {{ url = '{}', {terms} }}", server.url);
        let services = [bus.start_board().await, bus.start_game_with(&settings).await];
        assert_eq!(bus.cess_answering(&["lichess", "login"], &format!("lip_{user}")).status, 0);
        await_request(server, &json!(format!("{user} stream/event"))).await;
        Self { _services: services, bus }
    }

    /// Leaves a command line running, as some of them wait for an opponent.
    fn run(&self, command: &str) -> Script {
        let mut cess = self.bus.command(env!("CARGO_BIN_EXE_cess"));
        cess.args(command.split(' ').skip(1)).stdin(Stdio::piped()).stderr(Stdio::null());
        let (cess, lines) = Process::printing(&mut cess);
        Script { cess, lines: Box::new(lines) }
    }
}

/// A `cess` that is given one line at a time.
struct Script {
    cess: Process,
    lines: Box<dyn Iterator<Item = String>>,
}

impl Script {
    fn say(&mut self, line: &str) {
        writeln!(self.cess.0.stdin.as_ref().unwrap(), "{line}").unwrap();
    }

    /// Reads on to an event that fits. Each `ready` gets an empty line, which brings the next.
    fn until(&mut self, pattern: Value) -> Value {
        let start = Instant::now();
        while start.elapsed() < PATIENCE {
            let event: Value = serde_json::from_str(&self.lines.next().unwrap()).unwrap();
            if event["event"] == "ready" {
                self.say("");
            }
            if fits(&pattern, &event) {
                return event;
            }
        }
        panic!("{pattern} never comes");
    }

    fn question(&mut self) -> Value {
        self.until(json!({ "question": "…" }))["question"].take()
    }
}

async fn await_request(server: &Server, pattern: &Value) {
    server.until(|state| state.requests.iter().any(|request| fits(pattern, &request.as_str().into()))).await;
}

#[tokio::test]
async fn phrases_and_commands_ask_for_the_same_games() {
    for (command, request) in super::answers("requests to Lichess") {
        let server = Server::start();
        let board = Board::log_in(&server, "one").await;
        let _cess = board.run(&command);
        await_request(&server, &request).await;
    }
}

#[tokio::test]
async fn online_questions_and_events_keep_their_names() {
    let mut seen = Seen::default();
    let server = Server::start();
    let challenged = Board::log_in(&server, "ann").await;
    let challenger = Board::log_in(&server, "one").await;
    challenger.bus.cess(&["say", "challenge my friend"]);
    seen.note("a challenge", challenged.run("cess play --json").question());

    let server = Server::start();
    server.state().start_game("one", "two", Terms::FRIEND).moves = ["e2e4", "e7e5", "g1f3"].map(Into::into).into();
    let board = Board::log_in(&server, "one").await;
    let mut script = board.run("cess play --json");
    seen.note("a game that was started elsewhere", script.question());
    script.say("yes");
    script.until(json!({ "question": null }));
    await_request(&server, &json!("one board/game/stream/…")).await;

    server.state().game().broadcast(&json!({ "type": "chatLine", "room": "player", "username": "two", "text": "Bye" }));
    seen.note("a line of chat", script.until(json!({ "event": "chat" })));
    server.state().game().set_away(true);
    (0..80).for_each(|_| server.state().game().pass_a_second());
    seen.note("an opponent who has left", script.question());
    script.say("yes");
    seen.note("the end of that game", script.until(json!({ "event": "over" })));
    seen.assert_as_released("online games");
}

#[tokio::test]
async fn a_stored_token_and_online_game_are_taken_up_again() {
    for folder in super::files("states/online") {
        let server = Server::start();
        server.state().start_game("one", "two", Terms::FRIEND).moves = vec!["e2e4".into(), "e7e5".into()];
        let state = snapshot(&folder);
        let settings = format!("lichess.url = '{}'", server.url);
        let mut table = Simulated::configured(Some(state.path()), "none", &settings).await;
        assert_eq!(table.game.players().await.unwrap(), ("human".into(), "online".into()));

        table.rest().await;
        patiently(async { while table.game.history().await.unwrap().len() < 2 {} }).await;
        table.game.play("Nf3").await.unwrap();
        await_request(&server, &json!("one board/game/game0001/move/g1f3")).await;
    }
}
