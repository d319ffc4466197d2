use serde_json::json;

use crate::support::{START, cess, record, script};

#[test]
fn each_line_gets_its_events_and_one_ready() {
    let folder = tempfile::tempdir().unwrap();
    let run =
        script(folder.path(), &["--fen", "7k/P7/6K1/8/8/8/8/8 w - - 0 1", "--clock", "none"], "\u{feff}a8\r\n\nyes");
    let events: Vec<_> = run.json().into_iter().filter(|event| event["event"] != "say").collect();
    let before = "7k/P7/6K1/8/8/8/8/8 w - - 0 1";
    let asking = json!({"event": "ready", "fen": before, "question": "promotion", "offers": ["a7a8q", "a7a8r", "a7a8b", "a7a8n"]});
    let expected = [
        json!({"event": "ready", "fen": before, "question": null, "offers": []}),
        asking.clone(),
        asking,
        json!({"event": "move", "uci": "a7a8q", "san": "a8=Q#"}),
        json!({"event": "over", "result": "1-0", "reason": "checkmate"}),
        json!({"event": "ready", "fen": "Q6k/8/6K1/8/8/8/8/8 b - - 0 1", "question": null, "offers": []}),
    ];
    assert_eq!((events, run.status), (expected.to_vec(), 0));
}

#[test]
fn a_clip_is_played_into_the_microphone() {
    let folder = tempfile::tempdir().unwrap();
    let clip = record(folder.path(), "knight golf one to foxtrot three");
    assert_eq!(script(folder.path(), &[], format!("/say {}", clip.display())).fields("move", "uci"), ["g1f3"]);
}

#[test]
fn bad_lines_are_refused_and_change_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let lines: [&[u8]; 9] = [
        b"flibber",
        b"\xff\xfe\0",
        b"/say /nonexistent.wav",
        b"/say Cargo.toml",
        b"/wait -1",
        b"/lift e5",
        b"/dance",
        &[b'e'; 8_000],
        &[b'e'; 100_000],
    ];
    let run = script(folder.path(), &[], lines.join(&b'\n'));
    assert_eq!((run.fields("refused", "reason").len(), run.status), (lines.len(), 0));
    assert!(run.fields("refused", "reason")[8].contains("over 8000 bytes"));
    assert_eq!(run.fields("ready", "fen"), [START; 10]);
}

#[test]
fn a_bad_fen_is_refused_before_anything_is_touched() {
    let folder = tempfile::tempdir().unwrap();
    let run = script(&folder.path().join("state"), &["--fen", "rnbqkbnr/pppp"], "");
    assert!(run.status == 1 && run.errors.starts_with("cess: that FEN cannot be used"), "{}", run.errors);
    assert!(!folder.path().join("state").exists());
}

#[test]
fn the_game_and_the_pieces_are_still_there_next_time() {
    let folder = tempfile::tempdir().unwrap();
    script(folder.path(), &[], "e4\nd5\n");
    let run = script(folder.path(), &[], "exd5\n");
    assert_eq!(run.fields("ready", "fen")[1], "rnbqkbnr/ppp1pppp/8/3P4/8/8/PPPP1PPP/RNBQKBNR b KQkq - 0 2");
    assert_eq!(run.fields("ready", "question")[1], "");
}

#[test]
fn without_a_board_or_sound_it_says_so_and_plays_on() {
    let folder = tempfile::tempdir().unwrap();
    let run = cess(&["play", "--state", folder.path().to_str().unwrap()], "e4\n");
    assert!(run.output.ends_with("White pawn e2 to e4.\nWe play with no clock.\n"), "{}", run.output);
    assert!(run.errors.starts_with("No board is running, so this is the simulator.\n"));
    assert!(
        run.errors.ends_with("No microphone or speaker was found, so play is by keys and text.\n"),
        "{}",
        run.errors
    );
}
