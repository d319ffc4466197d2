//! Pieces that trail the magnet, and pieces that are too wide to pass each other.

use std::path::Path;

use cyberchess_game::rules::{fen, uci};
use tempfile::NamedTempFile;

use crate::power_cuts::snapshot;
use crate::replay::replay;
use crate::simulated::{Simulated, random_game, trials};
use crate::support::{START, cess};

const TOURNAMENT_SET: &str =
    "table = { piece_mm = 38, piece_by_kind_mm = { king = 47, queen = 47 } }\nmagnet.lag_mm = 4";

pub fn described(text: &str) -> NamedTempFile {
    let file = NamedTempFile::new().unwrap();
    std::fs::write(&file, text).unwrap();
    file
}

/// Replays a seeded game and the set-up after it, and returns the number of contacts.
pub fn contacts_in_a_game(board: &Path, seed: u64, plies: usize) -> u64 {
    let (moves, end) = random_game(seed, plies);
    let pgn = moves.iter().map(|played| uci(*played) + " ").collect::<String>() + "*";
    let run = replay(pgn, &["--board", board.to_str().unwrap()]);
    assert!(run.status == 0 && run.json()[0]["fen"] == fen(&end), "seed {seed}: {}", run.errors);
    run.json()[0]["collisions"].as_u64().unwrap()
}

async fn ready(board: &NamedTempFile, state: Option<&Path>) -> Simulated {
    let mut table = Simulated::built(board.path(), state, "none", "").await;
    table.rest().await;
    table
}

#[test]
fn games_are_played_without_contact_at_any_lag_and_width() {
    let inexact = "table.piece_mm = 27\nmagnet.lag_mm = 4\n[simulator.build.magnet]\n";
    for text in [
        "table.piece_mm = 29\nmagnet.lag_mm = 4",
        "table.piece_mm = 50.8\nmagnet.lag_mm = 6",
        "table = { piece_mm = 45, captures = 'bin' }\nmagnet.lag_mm = 3\nreeds.cells = 'squares'",
        &format!("{inexact}lag_spread_mm = 1"),
        &format!("{inexact}lag_by_kind_mm = {{ pawn = 3, knight = 5, king = 5 }}"),
    ] {
        for seed in 0..trials(10) {
            assert_eq!(contacts_in_a_game(described(text).path(), seed, 60), 0, "seed {seed}: {text}");
        }
    }
}

#[test]
fn a_lag_or_a_width_that_the_settings_leave_out_does_make_contact() {
    for truth in ["magnet.lag_mm = 5", "table.piece_mm = 36"] {
        assert!(contacts_in_a_game(described(&format!("[simulator.build]\n{truth}")).path(), 1, 30) > 0, "{truth}");
    }
}

#[tokio::test]
async fn a_tournament_set_castles_captures_and_takes_back_and_rests_on_its_centres() {
    let board = described(TOURNAMENT_SET);
    let mut table = ready(&board, None).await;
    let lines = "Nf3,Nc6,e3,e5,Be2,e4,O-O,exf3,take back,yes,d6,Nc3,Be6,d3,Qd7,dxe4,O-O-O,new game,yes";
    for line in lines.split(',') {
        table.say(line).await;
        assert!(table.agrees().await, "{line}");
        let off_centre = |millimetres: f64| (millimetres % 63.5 - 31.75).abs();
        assert!(table.sim.pieces().await.unwrap().iter().all(|(.., x, y)| off_centre(*x).hypot(off_centre(*y)) < 0.3));
    }
    assert_eq!((table.game.fen().await.unwrap().as_str(), table.sim.collisions().await.unwrap()), (START, 0));
}

#[tokio::test]
async fn a_stop_a_hand_or_a_power_cut_leaves_no_piece_parked() {
    let board = described(TOURNAMENT_SET);
    for seed in 0..trials(150) {
        let (mut random, mut state) = (fastrand::Rng::with_seed(seed), tempfile::tempdir().unwrap());
        let mut table = ready(&board, Some(state.path())).await;
        table.game.play("Nc3").await.unwrap();
        table.wait(random.f64() * 4.5).await;
        match seed % 3 {
            0 => {
                table.game.say("stop").await.unwrap();
                table.wait(2.0).await;
                table.say("continue").await;
            }
            1 => {
                table.sim.lift("h8").await.unwrap();
                table.wait(5.0).await;
                table.sim.place("h8").await.unwrap();
                table.wait(3.0).await;
            }
            _ => {
                let left = snapshot(state.path());
                drop(table);
                state = left;
                table = ready(&board, Some(state.path())).await;
            }
        }
        table.rest().await;
        assert!(table.agrees().await && table.sim.collisions().await.unwrap() == 0, "seed {seed}: {}", table.said());
        assert_eq!(table.game.history().await.unwrap().len(), 1);
    }
}

#[test]
fn a_plan_shows_the_piece_that_steps_aside() {
    let board = described(TOURNAMENT_SET);
    let told = cess(&["plan", START, "Nc3", "--board", board.path().to_str().unwrap()], "").output;
    let pieces: Vec<&str> = told.lines().map(|line| line.split(" from").next().unwrap()).collect();
    assert_eq!(pieces, ["white pawn", "white knight", "white pawn"]);
}
