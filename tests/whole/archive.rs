//! `cess games`, `export` and `copy` only read, and name what they cannot read.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::bus::PrivateBus;
use crate::migration::{copy_released, games, released};
use crate::support::{isolated, run, script};

const RELEASED: &str = "26f5cbd/cut-short";
const TALLY: &str = "2 games: White won 0, Black won 1, 1 drawn, 0 unfinished.\nSlot 1: move 1, Black to play\n";

/// Leaves games 1 and 2 in the archive, and one in slot 1.
fn play_two_games(state: &Path) {
    script(state, &["--clock", "5+3"], "f3\ne5\ng4\nQh4\nnew game\nyes\ne4\nsave game\ndraw\nyes\n");
}

/// Moves game 2 to the end of a released archive, behind files that are no use. Returns those files, each with its cause.
fn spoil_archive(state: &Path) -> Vec<(PathBuf, &'static str)> {
    let file = |number: usize| state.join(format!("archive/{number}.pgn"));
    fs::rename(file(2), file(99)).unwrap();
    let game = fs::read_to_string(file(1)).unwrap();
    let cut_at = |text: &str| game[..game.find(text).unwrap()].into();
    let contents: [(Vec<u8>, &str); 8] = [
        (game.encode_utf16().flat_map(u16::to_le_bytes).collect(), "not UTF-8"),
        ((0..=255).collect(), "not UTF-8"),
        (Vec::new(), "no game"),
        ("Buy milk.\n".into(), "no game"),
        (cut_at("%clk"), "never closed"),
        (cut_at("2. g4"), "cut short"),
        (game.replace("g4", "g5").into(), "move 2. g5"),
        (vec![b' '; 5 << 20], "too large"),
    ];
    fs::create_dir(file(2)).unwrap();
    let mut spoilt = vec![(file(2), "not a file")];
    for (number, (content, cause)) in (3..).zip(contents) {
        fs::write(file(number), content).unwrap();
        spoilt.push((file(number), cause));
    }
    spoilt
}

/// When a folder, and each thing in it, last changed.
fn change_times(path: &Path) -> BTreeMap<PathBuf, SystemTime> {
    let mut times = BTreeMap::from([(path.to_owned(), path.metadata().unwrap().modified().unwrap())]);
    for entry in fs::read_dir(path).into_iter().flatten() {
        times.extend(change_times(&entry.unwrap().path()));
    }
    times
}

#[test]
fn unreadable_files_are_named_and_the_rest_is_exported() {
    let state = released(RELEASED);
    let [whole, tally] = [&["export"][..], &[]].map(|action| games(state.path(), action).output);
    let spoilt = spoil_archive(state.path());

    for is_migrated in [false, true] {
        if is_migrated {
            assert_eq!(script(state.path(), &[], "").status, 0);
        }
        let export = games(state.path(), &["export"]);
        assert_eq!((export.status, &export.output), (1, &whole));
        let listing = games(state.path(), &[]);
        let tally = tally.replace("unfinished.", "unfinished. 9 more cannot be read.");
        assert_eq!((listing.status, listing.output), (0, tally));
        for errors in [export.errors, listing.errors] {
            for (file, cause) in &spoilt {
                let line = errors.lines().find(|line| line.contains(file.to_str().unwrap())).expect(&errors);
                assert!(line.contains(cause) && line.contains("move it"), "{line}");
            }
        }
    }
}

#[test]
fn an_archive_that_cannot_be_listed_is_not_taken_for_an_empty_one() {
    let state = tempfile::tempdir().unwrap();
    let archive = state.path().join("archive");
    fs::write(&archive, "").unwrap();
    for action in [&[][..], &["export"]] {
        let run = games(state.path(), action);
        assert!(run.status == 1 && run.errors.contains(archive.to_str().unwrap()), "{}", run.errors);
    }
}

#[test]
fn a_file_that_an_editor_saved_reads_like_a_clean_one() {
    let state = released(RELEASED);
    let file = state.path().join("archive/1.pgn");
    let text = fs::read_to_string(&file).unwrap().replace("Casual", "Café");
    fs::write(&file, &text).unwrap();
    let read = || [&["export"][..], &[]].map(|action| games(state.path(), action)).map(|run| (run.status, run.output));
    let (clean, marked) = (read(), format!("\u{feff}{}", text.trim_end().replace('\n', "\r\n")));
    assert!(clean[0].1.contains("Café"));
    let utf16 = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    let latin1 = text.chars().map(|letter| u8::try_from(letter).unwrap()).collect();
    for bytes in [marked.into_bytes(), utf16, latin1] {
        fs::write(&file, bytes).unwrap();
        assert_eq!(read(), clean);
    }
}

#[test]
fn reading_changes_nothing_and_needs_no_simulator() {
    let home = tempfile::tempdir().unwrap();
    let state = home.path().join("cyberchess");
    play_two_games(&state);
    fs::remove_file(state.join("board.lock")).unwrap();
    for name in ["simulator.json", "game.json", "carry.json"] {
        fs::write(state.join(name), "damaged").unwrap();
    }
    let before = change_times(home.path());

    for (action, expected) in [(&[][..], TALLY), (&["export"], "Qh4#"), (&["copy", "1"], "e2e4")] {
        let mut command = isolated(env!("CARGO_BIN_EXE_cess"));
        let in_usual_folder = run(command.env("XDG_STATE_HOME", home.path()).arg("games").args(action), "");
        for run in [in_usual_folder, games(&state, action)] {
            assert!(run.status == 0 && run.output.contains(expected), "{action:?}: {}", run.errors);
        }
        games(&home.path().join("missing"), action);
    }
    assert_eq!(change_times(home.path()), before);
}

#[tokio::test]
async fn during_a_game_the_folder_and_the_service_tell_the_same() {
    let bus = PrivateBus::start().await;
    let state = bus.path("game");
    copy_released(RELEASED, &state);
    spoil_archive(&state);
    fs::write(state.join("saves/2.json"), b"\xff\xfe").unwrap();
    let _services = (bus.start_board().await, bus.start_game().await);
    assert_eq!(bus.cess(&["games", "load", "1"]).status, 0);

    for (action, status) in [
        (&[][..], 0),
        (&["list"], 0),
        (&["show", "1"], 0),
        (&["export"], 1),
        (&["copy", "1"], 0),
        (&["copy", "2"], 1),
        (&["copy", "4"], 1),
    ] {
        let served = bus.cess(&[&["games"], action].concat());
        let read = bus.cess(&[&["games", "--state", "game"], action].concat());
        assert_eq!(served.status, status, "{action:?}: {}", served.errors);
        assert_eq!((read.status, read.output, read.errors), (served.status, served.output, served.errors));
    }
    let damaged = bus.cess(&["games", "copy", "2"]).errors;
    assert!(damaged.contains("saves/2.json"), "{damaged}");
}

#[test]
fn a_paused_game_is_listed_and_exported_but_not_tallied() {
    let state = tempfile::tempdir().unwrap();
    script(state.path(), &["--clock", "none"], "e4\ne5\npause game\nyes\n");
    let tally = "0 games: White won 0, Black won 0, 0 drawn, 0 unfinished.\nOn the board: move 2, White to play\n";
    assert_eq!(games(state.path(), &[]).output, tally);
    assert!(games(state.path(), &["export"]).output.ends_with("\n1. e4 e5 *\n\n"));
}
