use shakmaty::Color::{Black, White};

use crate::harness::{START, Table};

#[test]
fn only_the_mover_moves_and_only_the_one_who_is_asked_answers() {
    let mut table = Table::standard();
    assert_eq!(table.say_as(Black, "e4"), "");
    assert_eq!(table.say_as(White, "e4"), "White pawn e2 to e4.");
    assert_eq!(table.say_as(White, "draw"), "White offers a draw. Black, do you accept?");
    assert_eq!(table.say_as(White, "yes"), "That is for Black to answer.");
    assert_eq!(table.say_as(Black, "yes"), "The game is drawn by agreement.");
}

#[test]
fn resigning_a_new_game_and_a_takeback_wait_for_a_yes() {
    let cases = [("resign", Black, 2, "1-0"), ("new game", White, 0, "*"), ("take back", White, 1, "*")];
    for (command, asked, plies, result) in cases {
        let mut table = Table::with(START, "clock = 'none'");
        table.say_as(White, "e4");
        table.say_as(Black, "e5");
        let before = table.session.record();
        table.say_as(Black, command);
        table.say_as(asked, "no");
        assert_eq!((table.session.record(), table.question()), (before, ""));
        table.say_as(Black, command);
        table.say_as(asked, "yes");
        assert_eq!((table.session.view().history.len(), table.session.view().result()), (plies, result));
        assert_eq!(table.on("e5").is_some(), plies == 2);
    }
}

#[test]
fn a_yes_that_answers_nothing_is_table_talk() {
    assert_eq!(Table::standard().say_as(White, "yes"), "");
}

#[test]
fn confirming_always_is_chosen_by_voice_and_remembered() {
    let mut table = Table::standard();
    assert_eq!(table.say_as(White, "always confirm"), "I will ask about every spoken move.");
    let mut table = table.restart();
    table.heard();
    assert_eq!(table.say_as(White, "a4"), "Did you mean pawn a2 to a4?");
    table.say_as(White, "yes");
    table.say_as(Black, "confirm when unsure");
    assert_eq!(table.say_as(Black, "a5"), "Black pawn a7 to a5.");
}
