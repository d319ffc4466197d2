//! The programs on the state folder of a release.

use std::path::Path;

use tempfile::TempDir;

use crate::support::{Run, cess, isolated, run, script};

const OVERVIEW: &str = "3 games: White won 0, Black won 2, 0 drawn, 1 unfinished.
On the board: move 2, Black to play (Sam - Kim, 2027.01.02)
Slot 1: move 2, White to play (Sam - Kim, 2027.01.02)
Slot 2: move 3, White to play (Sam - Stockfish 15.1 (level 2), 2027.01.02)
Slot 5: move 2, White to play (Sam - Kim, 2027.01.02)
Game 3: Sam - Kim, 2027.01.02, *
Game 2: Sam - Stockfish 15.1 (level 2), 2027.01.02, 0-1
Game 1: Sam - Kim, 2027.01.02, 0-1
";

/// Copies the state folder that a release wrote, named as "26f5cbd/ended".
pub fn copy_released(name: &str, to: &Path) {
    let from = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/released").join(name.replace('/', "/states/"));
    assert_eq!(run(isolated("cp").arg("-RT").arg(from).arg(to), "").status, 0);
}

pub fn released(name: &str) -> TempDir {
    let state = tempfile::tempdir().unwrap();
    copy_released(name, state.path());
    state
}

pub fn games(state: &Path, action: &[&str]) -> Run {
    cess(&[&["games", "--state", state.to_str().unwrap()], action].concat(), "")
}

/// The moves of each game in the export, if they fit a line.
pub fn movetexts(state: &Path) -> Vec<String> {
    games(state, &["export"]).output.lines().filter(|line| line.starts_with("1.")).map(String::from).collect()
}

#[test]
fn a_folder_reads_the_same_before_and_after_it_is_migrated() {
    let state = released("6b2ea12/players");
    let export = games(state.path(), &["export"]).output;
    assert_eq!(export.matches("[Event ").count(), 4);
    assert_eq!(games(state.path(), &[]).output, OVERVIEW);
    assert!(!state.path().join("games.db").exists());

    assert_eq!(script(state.path(), &[], "").fields("ready", "question"), ["resume"]);
    assert!(state.path().join("games.db").exists());
    assert_eq!((games(state.path(), &[]).output, games(state.path(), &["export"]).output), (OVERVIEW.into(), export));
}

/// A limit on the size of files binds root too. A write past it fails if its signal is ignored, and else kills.
#[test]
fn a_disk_that_fills_or_a_kill_in_the_middle_of_a_write_loses_nothing() {
    for trap in ["trap '' XFSZ", "ulimit -c 0"] {
        let mut refusals = 0;
        for blocks in [0, 1, 8, 32, 64, 66, 72, 80, 2_000] {
            let state = released("6b2ea12/players");
            let old_game = std::fs::read(state.path().join("game.json")).unwrap();
            let export = games(state.path(), &["export"]).output;
            let play = format!("{trap}; ulimit -f {blocks}; \"$0\" play --sim --fast --json --state \"$1\"; exit $?");
            let cramped = run(isolated("sh").args(["-c", &play, env!("CARGO_BIN_EXE_cess")]).arg(state.path()), "");
            if !state.path().join("game.json.format-1").exists() {
                assert_ne!(cramped.status, 0);
                assert_eq!(std::fs::read(state.path().join("game.json")).unwrap(), old_game);
                refusals += 1;
            }
            assert_eq!(games(state.path(), &["export"]).output, export, "{trap}, {blocks}");
            assert_eq!(script(state.path(), &[], "").status, 0);
            assert_eq!(games(state.path(), &[]).output, OVERVIEW, "{trap}, {blocks}");
        }
        assert!((5..9).contains(&refusals), "{refusals}");
    }
}
