//! Input that is far too long, or never ends.

use crate::support::{START, cess, isolated, run};

/// In kB of data. The speech model fits, and an endless line soon would not.
const MEMORY: u32 = 1_000_000;

#[test]
fn an_endless_line_is_refused_briefly_under_a_cap_on_memory() {
    let state = tempfile::tempdir().unwrap();
    for arguments in ["hear", "play --sim --fast --json", "init board.toml", "lichess login --state ."] {
        let line = format!("ulimit -d {MEMORY} && exec \"$0\" {arguments} </dev/zero");
        let run = run(isolated("sh").args(["-c", &line, env!("CARGO_BIN_EXE_cess")]).current_dir(&state), "");
        assert!(run.status == 1 && run.errors.contains("a line of 1 MB"), "{arguments}: {}", run.errors);
        assert!(run.errors.len() + run.output.len() < 2_000, "{arguments}");
    }
}

#[test]
fn a_long_name_of_a_clip_is_not_echoed_and_the_next_line_is_read() {
    let run = cess(&["hear"], format!("{}\t{START}\n/nonexistent.wav\t{START}\n", "a".repeat(500_000)));
    assert_eq!(run.output, "error\nerror\n");
    assert!(run.errors.contains("line 1: it is over 8000 bytes") && run.errors.len() < 500, "{}", run.errors.len());
}
