//! What the programs read means the same, however it was saved.

use std::fs;

use crate::support::{cess, script};

/// In UTF-8 without and with its mark, in UTF-16 of both byte orders, and in Latin-1.
pub fn ways_to_save(text: &str) -> [Vec<u8>; 5] {
    let marked = format!("\u{feff}{text}");
    let utf16 = |order: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(order).collect();
    let latin1 = text.chars().map(|letter| u8::try_from(letter).unwrap()).collect();
    [text.into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes), latin1]
}

#[test]
fn a_recorded_game_keeps_its_accents() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let path = file.path().to_str().unwrap();
    for bytes in ways_to_save("[White \"Réti\"]\r\n[Black \"Grünfeld\"]\r\n\r\n1. Nf3 ½-½\r\n") {
        fs::write(&file, bytes).unwrap();
        let replayed = cess(&["replay", path, "--sim", "--fast", "--json"], "");
        assert!(replayed.output.contains("Réti - Grünfeld") && replayed.json()[0]["plies"] == 1, "{}", replayed.output);
        let reviewed = cess(&["review", path, "--pgn"], "");
        assert!(reviewed.output.contains("[Black \"Grünfeld\"]"), "{}{}", reviewed.output, reviewed.errors);
    }
}

#[test]
fn settings_and_standard_input_are_read_in_each_encoding() {
    let inputs = ways_to_save("e4\r\nwhose turn is it\r\n");
    for (settings, input) in ways_to_save("[game]\nclock = 'none'\nblack_name = 'Zoë'\n").into_iter().zip(inputs) {
        let state = tempfile::tempdir().unwrap();
        let file = state.path().join("game.toml");
        fs::write(&file, settings).unwrap();
        let run = script(state.path(), &["--config", file.to_str().unwrap()], input);
        assert_eq!(run.fields("move", "uci"), ["e2e4"], "{}", run.errors);
        assert!(run.output.contains("Zoë"), "{}", run.output);
    }
}

#[test]
fn puzzles_are_read_in_each_encoding_and_those_that_replace_others_are_counted() {
    let state = tempfile::tempdir().unwrap();
    let file = state.path().join("puzzles.csv");
    let row = "6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 1;g8h8 a1a8;900;Réti";
    let text = format!("PuzzleId;FEN;Moves;Rating;Thème\r\na1;{row}\r\na2;{row}\r\n");
    for (round, bytes) in ways_to_save(&text).into_iter().enumerate() {
        fs::write(&file, bytes).unwrap();
        let run = cess(&["puzzles", "import", file.to_str().unwrap(), "--state", state.path().to_str().unwrap()], "");
        assert!(run.output.starts_with("Imported 2 puzzles. "), "{}{}", run.output, run.errors);
        let told = (round > 0).then_some("That replaced 2 earlier puzzles with the same id.");
        assert_eq!(run.output.lines().nth(1), told);
    }
}
