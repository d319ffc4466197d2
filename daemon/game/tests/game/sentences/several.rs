//! Sentences with more than one thing in them.

use cyberchess_game::rules;

use super::{ITALIAN, after};
use crate::harness::Table;

fn fen(table: &Table) -> String {
    rules::fen(&table.session.expectation().position)
}

#[test]
fn a_clock_is_taken_whole_or_refused() {
    for (line, clock) in [
        ("one hour thirty minutes each", "90+0"),
        ("an hour and a half each", "90+0"),
        ("an hour and a half with thirty seconds a move", "90+30"),
        ("2.5 minutes each", "2.5+0"),
        ("two and a half minutes each", "2.5+0"),
        ("a hundred and twenty minutes each", "120+0"),
        ("thirty seconds a move", "30/move"),
        ("ninety minutes for forty moves then thirty minutes", "40/90+0,30+0"),
        ("40 moves in 90 minutes, then 30 minutes, with 30 seconds a move", "40/90+30,30+30"),
        ("ninety plus thirty for forty moves, then thirty plus ten", "40/90+30,30+10"),
        ("forty moves in two hours, then twenty moves in an hour, then game in thirty", "40/120+0,20/60+0,30+0"),
        ("two hours for the first forty moves plus half an hour for the rest of the game", "40/120+0,30+0"),
        ("40/90+30, 30+30", "40/90+30,30+30"),
        ("forty moves in ninety minutes plus thirty seconds", "none"),
        ("forty moves in two hours then thirty minutes with five seconds delay", "none"),
        ("five minutes for me and ten for you", "5+0 vs 10+0"),
        ("five minutes for black and ten for white with three seconds a move", "10+3 vs 5+3"),
        ("white gets ten plus five and black gets three plus two", "10+5 vs 3+2"),
        ("10 vs 5", "10+0 vs 5+0"),
        ("five minutes for white and ten for white", "none"),
        ("five minutes for me and ten for black", "none"),
        ("eleven hours each", "none"),
    ] {
        let mut table = after("");
        let said = table.say(line);
        assert!(table.time_control() == clock && !said.is_empty(), "{line}: {said}");
    }
}

#[test]
fn several_commands_are_carried_out_in_order() {
    let mut table = after("");
    table.say("play the computer with five minutes each");
    assert!(table.time_control() == "5+0" && table.say("who is playing").contains("The computer plays Black"));

    let mut table = after("");
    let said = table.say("save the game and switch off");
    assert!(said.starts_with("The game is saved in slot 1.") && table.state() == "asleep", "{said}");

    let mut table = after(ITALIAN);
    assert!(table.say("castle and I offer a draw").ends_with("White offers a draw. Black, do you accept?"));
}

#[test]
fn none_is_carried_out_if_one_would_be_refused() {
    for line in [
        "play the computer with five minutes each",
        "save the game and play at level twelve",
        "speak faster and play e6",
    ] {
        let mut table = after(ITALIAN);
        let (before, voice) = (table.session.record(), table.session.delivery());
        let said = table.say(line);
        assert!(table.session.record() == before && table.session.delivery() == voice, "{line}: {said}");
        assert!(table.saves().is_empty() && table.question().is_empty() && !said.is_empty(), "{line}: {said}");
    }
}

#[test]
fn the_rest_of_a_sentence_waits_for_the_yes_that_its_first_part_needs() {
    for (answer, clock, history) in
        [("yes", "3+2", ""), ("no", "none", ITALIAN), ("d3", "none", &format!("{ITALIAN} d3"))]
    {
        let mut table = after(ITALIAN);
        table.say("new game with three plus two");
        assert_eq!(table.question(), "new-game");
        table.say(answer);
        assert_eq!((table.time_control().as_str(), table.history().as_str()), (clock, history));
    }
}

#[test]
fn a_slot_is_the_whole_number() {
    let mut table = after("e4");
    table.say("save game one thousand");
    assert_eq!(Vec::from_iter(table.saves().into_keys()), [1_000]);
}

#[test]
fn odds_are_of_every_piece_that_is_named() {
    for (line, rank) in
        [("play without your queen and rook", "1nb1kbnr/"), ("play without both your knights", "r1bqkb1r/")]
    {
        let mut table = after("");
        table.say(line);
        assert!(fen(&table).starts_with(rank), "{line}: {}", fen(&table));
    }
}

#[test]
fn a_position_is_dictated_in_whole_sentences() {
    let mut table = after("");
    for line in [
        "set up a position",
        "white king on e1 and black king on e8",
        "white pawns on a2 and b2",
        "white queen on d1, no, d2",
        "white rooks on a1 and h1, black rook on h7",
        "no, h8",
        "white cannot castle",
    ] {
        table.say(line);
    }
    let mut table = table.restart();
    table.say("black to move");
    assert_eq!(fen(&table), "4k2r/8/8/8/8/8/PP1Q4/R3K2R b k - 0 1");
}

#[test]
fn an_ending_that_has_only_been_offered_is_not_announced() {
    let mut table = after(ITALIAN);
    assert!(table.say("I resign and play d3").starts_with("That could end the game") && table.history() == ITALIAN);
    assert!(table.say("offer a draw and play d3").ends_with("White offers a draw. Black, do you accept?"));
    assert_eq!(table.history(), format!("{ITALIAN} d3"));
}
