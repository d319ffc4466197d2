//! Input that is far too long, or never ends.

use std::os::unix::fs::symlink;
use std::path::Path;

use crate::support::{Run, START, cess, isolated, run};

/// In kB of data. The speech model fits, and an endless line soon would not.
const MEMORY: u32 = 1_000_000;

/// Runs `cess` in `folder` with little memory, and checks that it is brief.
fn capped(folder: &Path, arguments: &str, input: &str) -> Run {
    let line = format!("ulimit -d {MEMORY} && exec \"$0\" {arguments}");
    let run = run(isolated("sh").args(["-c", &line, env!("CARGO_BIN_EXE_cess")]).current_dir(folder), input);
    assert!(run.errors.len() + run.output.len() < 2_000, "{arguments}: {:.2000}", run.errors);
    run
}

#[test]
fn endless_input_is_refused_briefly_under_a_cap_on_memory() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("tls.toml"), "web.certificate = '/dev/zero'\nweb.key = '/dev/zero'").unwrap();
    for (arguments, complaint) in [
        ("hear </dev/zero", "a line of 1 MB"),
        ("play --sim --fast --json </dev/zero", "a line of 1 MB"),
        ("init board.toml </dev/zero", "a line of 1 MB"),
        ("lichess login --state . </dev/zero", "a line of 1 MB"),
        ("hear --config /dev/zero", "over 1 MB"),
        ("play --sim --fast --board /dev/zero", "over 1 MB"),
        ("play --sim --web --state . --config tls.toml", "over 1 MB"),
        ("games --state . import /dev/zero", "over 4 MB"),
        ("replay /dev/zero --sim --fast", "over 4 MB"),
        ("review /dev/zero", "over 4 MB"),
        ("puzzles import /dev/zero --state .", "it is not text"),
    ] {
        let run = capped(folder.path(), arguments, "");
        assert!(run.status == 1 && run.errors.contains(complaint), "{arguments}: {}", run.errors);
    }
    let run = capped(folder.path(), "hear", &format!("/dev/zero\t{START}"));
    assert!(run.output == "error\n" && run.errors.contains("neither format"), "{}", run.errors);
}

#[test]
fn the_game_goes_on_without_a_stored_file_that_never_ends() {
    for (file, complaint) in [
        ("game.json", "over 16 MB"),
        ("coach.json", "over 16 MB"),
        ("carry.json", "over 16 MB"),
        ("openings.tsv", "over 4 MB"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        symlink("/dev/zero", folder.path().join(file)).unwrap();
        std::fs::write(folder.path().join("game.toml"), "coach.openings = 'openings.tsv'").unwrap();
        let run = capped(folder.path(), "play --sim --fast --json --state . --config game.toml", "");
        assert!(run.status == 0 && run.errors.contains(complaint), "{file}: {}", run.errors);
    }
}

#[test]
fn a_long_name_of_a_clip_is_not_echoed_and_the_next_line_is_read() {
    let run = cess(&["hear"], format!("{}\t{START}\n/nonexistent.wav\t{START}\n", "a".repeat(500_000)));
    assert_eq!(run.output, "error\nerror\n");
    assert!(run.errors.contains("line 1: it is over 8000 bytes") && run.errors.len() < 500, "{}", run.errors.len());
}
