//! Sentences that come in parts, and corrections.

use shakmaty::Color::{Black, White};

use super::{after, last_move};

#[test]
fn the_next_words_are_joined_to_a_beginning() {
    for (parts, played) in [
        ("knight to;c3", "Nc3"),
        ("move my knight;c3", "Nc3"),
        ("knight;to c3", "Nc3"),
        ("put the knight on g1;on f3", "Nf3"),
        ("knight to f;three", "Nf3"),
        ("knight to;hang on;zorp;c3", "Nc3"),
        ("knight two;f3", "Nf3"),
        ("knight out;f3", "Nf3"),
        ("e4, no, the knight;f3", "Nf3"),
        ("knight to;what time is it;f3", "Nf3"),
        ("knight forward;f3", "Nf3"),
        ("nice knight;f3", "f3"),
        ("queen;knight f3", "Nf3"),
        ("what about e4;d4", "d4"),
        ("knight to;pawn to c3", "c3"),
        ("knight to;never mind;c3", "c3"),
        ("knight to;e4", ""),
        ("what is on;e4", ""),
        ("knight to c3, wait", ""),
        ("knight to c3, hang on;a3", "Na3"),
        ("knight to c3, wait;yes", "Nc3"),
        ("knight to c3, wait, what is on e4", ""),
    ] {
        let mut table = after("");
        let said: Vec<String> = parts.split(';').map(|part| table.say(part)).collect();
        assert_eq!(last_move(&table), played, "{parts}: {said:?}");
    }
}

#[test]
fn the_board_waits_then_asks_for_what_is_missing_and_in_the_end_lets_it_go() {
    let mut table = after("");
    assert_eq!([table.speak("knight to"), table.after(2.0), table.after(1.0)], ["", "", "Knight to where?"]);
    table.speak("c3");
    assert_eq!(table.history(), "Nc3");

    table.settle();
    table.heard();
    assert_eq!([table.say("save the game in slot"), table.after(3.0)], ["", "Save the game in slot what?"]);
    assert_eq!(table.say("three"), "The game is saved in slot 3.");

    table.say("knight to");
    table.after(40.0);
    table.say("c6");
    assert_eq!(table.history(), "Nc3 c6");
}

#[test]
fn a_correction_is_of_the_piece_that_has_just_moved() {
    for correction in ["make that b5", "no, b5", "sorry, I meant b5", "no, bishop b5"] {
        let mut typed = after("e4 e5 Bc4");
        typed.say(correction);
        let mut spoken = after("e4 e5");
        spoken.speak("bishop c4");
        spoken.speak(correction);
        spoken.settle();
        assert_eq!([typed.history(), spoken.history()], ["e4 e5 Bb5"; 2], "{correction}");
        assert!(typed.shows_game() && spoken.shows_game());
    }
}

#[test]
fn a_correction_that_has_been_answered_needs_consent_and_is_then_played() {
    for (answer, history) in [("yes", "e4 e5 Bb5"), ("no", "e4 e5 Bc4 Nf6")] {
        let mut table = after("");
        for (side, line) in [(White, "e4"), (Black, "e5"), (White, "Bc4"), (Black, "Nf6"), (White, "I meant b5")] {
            table.say_as(side, line);
        }
        assert_eq!(table.question(), "take-back");
        table.say_as(Black, answer);
        assert_eq!(table.history(), history);
    }
}

#[test]
fn a_change_of_mind_declines_a_question_or_takes_a_move_back() {
    let mut table = after("e4 e5");
    table.say("resign");
    assert_eq!(table.say("I changed my mind"), "The game goes on.");
    table.say("I changed my mind");
    assert_eq!(table.question(), "take-back");
}

#[test]
fn a_square_picks_one_of_the_moves_that_were_offered() {
    for (moves, line, square, played) in
        [("e4 e5 Bc4 Nf6", "bishop back", "b3", "Bb3"), ("", "left knight forward", "c3", "Nc3")]
    {
        let mut table = after(moves);
        table.say(line);
        let said = table.say(square);
        assert_eq!(last_move(&table), played, "{line}: {said}");
    }
}
