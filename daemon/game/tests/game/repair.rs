//! Putting right a move that was misheard, and taking several back.

use cyberchess_game::io::{Effect, OrderFailure};
use shakmaty::Color::{Black, White};

use crate::harness::{START, Table};

fn table() -> Table {
    Table::with(START, "clock = 'none'")
}

#[test]
fn no_stops_the_gantry_undoes_the_move_and_asks_again() {
    for objection in ["no", "wrong", "that's not what I said"] {
        let mut table = table();
        table.speak("b4");
        assert_eq!(table.speak(objection), "Taken back: white pawn b2 to b4. White to move. What is your move?");
        assert!(table.effects.contains(&Effect::Stop));
        table.fail(OrderFailure::Stopped);
        table.say("d4");
        assert!(table.history() == "d4" && table.shows_game());
    }
}

#[test]
fn a_piece_that_has_been_carried_is_brought_back() {
    let mut table = table();
    table.say_as(White, "b4");
    table.say_as(White, "no, d4");
    assert!(table.history() == "d4" && table.shows_game());
}

#[test]
fn once_the_opponent_has_replied_it_takes_their_consent() {
    let mut table = table();
    table.say_as(White, "b4");
    table.say_as(Black, "e5");
    assert_eq!(table.say_as(White, "wrong"), "White asks to take back a move. Black, do you agree?");
    assert_eq!(table.history(), "b4 e5");
}

#[test]
fn a_typed_correction_is_never_played_as_the_next_move() {
    for (correction, history, question) in [("no, d4", "d4", ""), ("I meant e5", "e4", "move")] {
        let mut table = table();
        table.say("e4");
        table.say(correction);
        assert_eq!((table.history().as_str(), table.question()), (history, question));
    }
}

#[test]
fn the_opponent_cannot_object_and_a_late_no_is_talk() {
    let mut table = table();
    table.say_as(White, "b4");
    assert_eq!(table.say_as(Black, "no"), "");
    table.wait(11.0);
    assert_eq!((table.say_as(White, "no"), table.history()), (String::new(), "b4".into()));
}

#[test]
fn several_moves_are_taken_back_by_voice() {
    let mut table = table();
    table.play("e4 e5 Nf3 Nc6 Bc4");
    assert_eq!(table.say("take back two moves"), "White asks to take back 2 moves. Black, do you agree?");
    assert_eq!(table.say("yes"), "Taken back: white bishop f1 to c4, and black knight b8 to c6. Black to move.");
    assert!(table.history() == "e4 e5 Nf3" && table.shows_game());
}

#[test]
fn a_player_with_a_side_counts_only_their_own_moves() {
    let mut table = table();
    table.play("e4 e5 Nf3 Nc6 Bc4");
    table.say_as(White, "take back two moves");
    assert_eq!(table.say_as(Black, "yes"), "Taken back: white knight g1 to f3, and all since. White to move.");
}

#[test]
fn several_moves_are_taken_back_by_hand() {
    let mut table = table();
    table.play("e4 e5 Nf3 Nc6");
    table.hand("-c6 +b8 -f3 +g1 -e5 +e7");
    assert_eq!(
        table.after(6.0),
        "The pieces stand as before black pawn e7 to e5. Shall I take that back, and all since?"
    );
    table.say("yes");
    assert!(table.history() == "e4" && table.shows_game());
}
