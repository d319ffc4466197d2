//! Kills, restarts and damaged files.

use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::Stdio;

use cyberchess_dbus::game::{self, GameSignal};
use cyberchess_game::rules::uci;
use tempfile::TempDir;

use crate::bus::{PrivateBus, Process, patiently};
use crate::simulated::{Simulated, random_game, trials};
use crate::support::{isolated, script};

/// The files as a kill at this instant would leave them.
pub fn snapshot(state: &Path) -> TempDir {
    let copy = tempfile::tempdir().unwrap();
    for file in fs::read_dir(state).unwrap().flatten().filter(|entry| entry.path().is_file()) {
        fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
    }
    copy
}

/// The instants are in virtual time, so each seed is the same every time.
#[tokio::test]
async fn kills_in_moves_set_ups_and_recoveries_lose_nothing() {
    let mut state = tempfile::tempdir().unwrap();
    let mut table = Simulated::start(Some(state.path()), "600+0").await;
    table.rest().await;
    let mut stranded = 0;
    for seed in 0..trials(500) {
        let mut random = fastrand::Rng::with_seed(seed);
        let longest = if seed % 40 == 39 {
            table.game.new_game().await.unwrap();
            20.0
        } else {
            table.call_move(&mut random).await;
            3.5
        };
        table.wait(random.f64() * longest).await;
        let (history, clocks) = (table.game.history().await.unwrap(), table.game.clocks().await.unwrap());
        stranded += u64::from(table.sim.carriage().await.unwrap().2 == 1.0);
        // Some are killed again while they recover.
        for again in (0..=u8::from(random.u8(..4) == 0)).rev() {
            let left = snapshot(state.path());
            drop(table);
            state = left;
            table = Simulated::start(Some(state.path()), "600+0").await;
            table.wait(f64::from(again) * random.f64() * 15.0).await;
        }
        table.rest().await;
        let said = table.game.last_said().await.unwrap();
        assert_eq!(table.game.history().await.unwrap(), history, "seed {seed}");
        assert!(table.agrees().await && table.sim.collisions().await.unwrap() == 0, "seed {seed}: {said}");
        let restored = table.game.clocks().await.unwrap();
        assert!(
            history.is_empty() || restored.0.abs_diff(clocks.0) + restored.1.abs_diff(clocks.1) <= 5_000,
            "seed {seed}"
        );
    }
    println!("{stranded} of {} kills came with a piece on the magnet", trials(500));
    assert!(stranded > 0);
}

/// SIGKILL can also fall between two writes. It is sent once a seeded number of lines has been printed.
#[tokio::test]
async fn a_process_that_is_really_killed_loses_nothing() {
    for seed in 0..trials(100) {
        let (state, moves) = (tempfile::tempdir().unwrap(), random_game(seed, 40).0);
        let mut command = isolated(env!("CARGO_BIN_EXE_cess"));
        command.args(["play", "--sim", "--fast", "--json", "--clock", "none", "--state"]).arg(state.path());
        let mut cess = Process(command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap());
        let mut input = cess.0.stdin.take().unwrap();
        moves.iter().for_each(|chosen| writeln!(input, "{}", uci(*chosen)).unwrap());
        let mut output = BufReader::new(cess.0.stdout.take().unwrap()).lines().map_while(Result::ok);
        let mut lines: Vec<String> =
            output.by_ref().take(fastrand::Rng::with_seed(seed).usize(1..3 * moves.len())).collect();
        drop(cess);
        lines.extend(output);

        let mut table = Simulated::start(Some(state.path()), "none").await;
        table.rest().await;
        let announced = lines.iter().filter(|line| line.contains(r#""event":"move""#)).count();
        assert!(table.game.history().await.unwrap().len() >= announced, "seed {seed}");
        assert!(table.agrees().await, "seed {seed}: {}", table.game.last_said().await.unwrap());
    }
}

#[tokio::test]
async fn the_game_finds_the_boards_service_again() {
    let bus = PrivateBus::start().await;
    let (board, _game) = (bus.start_board().await, bus.start_game().await);
    let game = game::connect(&bus.connection).await.unwrap();
    let mut signals = cyberchess_dbus::Inbox::open(&bus.connection).await.unwrap();
    patiently(game.wait_until("at-rest")).await.unwrap();
    drop(board);
    while !matches!(patiently(signals.next()).await, Some(GameSignal::Said { text }) if text.contains("lost the board"))
    {
    }
    game.play("e4").await.unwrap();
    let _board = bus.start_board().await;
    patiently(async { while game.state().await.unwrap() == "no-board" {} }).await;
    patiently(game.wait_until("at-rest")).await.unwrap();
    assert_eq!(bus.true_position().await.0, "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR");
}

#[test]
fn a_damaged_game_is_announced_and_kept() {
    for (file, is_migrated) in [("games.db", true), ("game.json", false)] {
        let state = tempfile::tempdir().unwrap();
        if is_migrated {
            script(state.path(), &[], "");
        }
        let (torn, kept_as) = ("{\"format\": 1, \"sta", format!("{file}.damaged-1"));
        fs::write(state.path().join(file), torn).unwrap();
        let run = script(state.path(), &["--clock", "none"], "yes\ne4\n");
        assert_eq!(run.fields("say", "text")[0], format!("The stored game is damaged. I have kept it as {kept_as}."));
        assert_eq!(fs::read_to_string(state.path().join(kept_as)).unwrap(), torn);
        assert_eq!(
            (run.fields("ready", "question")[0].as_str(), run.fields("move", "uci")),
            ("position", vec!["e2e4".into()])
        );
    }
}

#[tokio::test]
async fn a_stop_holds_through_a_kill_of_the_board() {
    let bus = PrivateBus::start().await;
    let service = bus.start_board().await;
    assert_eq!(bus.cess(&["stop"]).status, 0);
    drop(service);

    let _service = bus.start_board().await;
    let board = cyberchess_dbus::board::connect(&bus.connection).await.unwrap();
    assert_eq!(board.state().await.unwrap(), "unhomed");
    assert_eq!(board.home().await.unwrap(), 1, "it gave itself a job");
}

#[tokio::test]
async fn a_stop_from_the_command_line_outlasts_both_services() {
    let bus = PrivateBus::start().await;
    let services = (bus.start_board().await, bus.start_game_with("game.clock = 'none'").await);
    let game = game::connect(&bus.connection).await.unwrap();
    patiently(game.wait_until("at-rest")).await.unwrap();
    assert_eq!(bus.cess(&["stop"]).output, "Stopped. Say \"continue\" to go on.\n");
    game.play("e4").await.unwrap();
    drop(services);

    let _services = (bus.start_board().await, bus.start_game().await);
    patiently(game.wait_until("at-rest")).await.unwrap();
    let board = cyberchess_dbus::board::connect(&bus.connection).await.unwrap();
    assert_eq!([game.state().await.unwrap(), board.state().await.unwrap()], ["halted", "unhomed"]);
    game.say("continue").await.unwrap();
    patiently(game.wait_until("at-rest")).await.unwrap();
    assert_eq!(bus.true_position().await.0, "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR");
}
