//! The three programs, as a shell script sees them.

use std::process::Stdio;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::Value;

use super::Seen;
use super::transcript::stories;
use super::verdicts::record_whistle;
use crate::bus::{PrivateBus, Process};
use crate::lichess_server::Server;
use crate::support::isolated;

/// Plays each story of a transcript in a folder of its own, with no service running.
fn play_alone(transcript: &str) {
    for story in stories(transcript) {
        let folder = tempfile::tempdir().unwrap();
        record_whistle(folder.path());
        story.play(|| {
            let mut shell = isolated("sh");
            shell.current_dir(&folder).env("XDG_STATE_HOME", folder.path());
            shell
        });
    }
}

#[test]
fn commands_keep_their_flags_and_exit_statuses() {
    play_alone("commands");
}

#[test]
fn the_simulator_keeps_its_verbs_and_events() {
    play_alone("simulator");
}

#[test]
fn each_way_of_putting_a_move_keeps_its_meaning() {
    play_alone("moves");
}

#[test]
fn each_phrase_keeps_its_meaning() {
    play_alone("phrases");
}

#[test]
fn questions_about_the_table_keep_their_names() {
    play_alone("table");
}

#[test]
fn endings_keep_their_names() {
    play_alone("endings");
}

#[test]
fn settings_keep_their_keys_and_meanings() {
    play_alone("settings");
}

#[test]
fn stored_files_open_whole() {
    play_alone("files");
}

#[tokio::test]
async fn commands_keep_working_on_the_running_services() {
    for story in stories("services") {
        let bus = PrivateBus::start().await;
        let settings = format!("game.clock = 'none'\nlichess.url = '{}'", Server::start().url);
        let _services = (bus.start_board().await, bus.start_game_with(&settings).await);
        story.play(|| bus.command("sh"));
    }
}

#[tokio::test]
async fn a_builders_commands_keep_working_on_the_board_alone() {
    for story in stories("workshop") {
        let bus = PrivateBus::start().await;
        let _board = bus.start_board().await;
        story.play(|| bus.command("sh"));
    }
}

#[tokio::test]
async fn watching_and_stopping_the_services_keep_working() {
    let bus = PrivateBus::start().await;
    let board = bus.start_board().await;
    let game = bus.start_game().await;
    let mut seen = Seen::default();

    let mut watch = bus.command(env!("CARGO_BIN_EXE_cess"));
    let (_watch, lines) = Process::printing(watch.args(["watch", "--json"]).stderr(Stdio::null()));
    let mut events = lines.map(|line| serde_json::from_str::<Value>(&line).unwrap());
    seen.note("cess watch --json, at its start", events.find(|event| event["event"] == "ready"));
    bus.cess(&["move", "e4"]);
    seen.note("cess watch --json, after a move", events.find(|event| event["event"] == "move"));

    for (situation, mut service) in [("cessd, after SIGTERM", game), ("cess-hwd, after SIGTERM", board)] {
        kill(Pid::from_raw(service.0.id().cast_signed()), Signal::SIGTERM).unwrap();
        seen.note(situation, service.0.wait().unwrap().code());
    }
    seen.assert_as_released("programs");
}
