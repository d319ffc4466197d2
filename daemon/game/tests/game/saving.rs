use crate::harness::{START, Table};

#[test]
fn a_loaded_game_brings_its_clocks_its_settings_and_its_pieces() {
    let mut table = Table::with(START, "clock = '5+3'");
    table.say("use NATO words");
    table.play("e4 d5 exd5");
    assert_eq!(table.say("save game 700"), "The game is saved in slot 700.");

    let mut other = Table::standard();
    other.library = table.library.clone();
    other.session.seed(1);
    assert_eq!(
        other.say("load game"),
        "Slot 700: move 2, Black to play. Which slot? Say its number or its lit square."
    );
    assert_eq!(other.say("700"), "Slot 700 is loaded. Black to move.");
    assert_eq!((other.history(), other.session.clock_faces()), (table.history(), table.session.clock_faces()));
    assert!(other.shows_game());
    assert_eq!(other.say("a6"), "Black pawn alpha 7 to alpha 6.");
}

#[test]
fn a_slot_is_chosen_by_its_lit_square_spoken_or_touched() {
    let mut table = Table::standard();
    table.say("e4");
    assert_eq!([table.say("save game"), table.say("save game")], ["The game is saved in slot 1."; 2]);
    table.say("save game as");
    assert_eq!([table.lit("#00e6e6 steady"), table.lit("#00e6e6 pulse")], ["a1", "b1"]);
    assert_eq!(table.say("b1"), "The game is saved in slot 2.");
    table.say("save game as");
    assert_eq!(table.by_hand("-c1 +c1"), "The game is saved in slot 3.");
}

#[test]
fn nothing_is_replaced_or_discarded_unasked() {
    let mut table = Table::standard();
    table.say("e4");
    table.say("save game 1");
    table.say("e5");
    table.say("save game 2");
    let kept = table.saves();
    assert_eq!(table.say("save game 1"), "Slot 1 holds another game. Shall I replace it?");
    table.say("no");
    assert_eq!(table.saves(), kept);
    assert_eq!(
        table.say("load game 1"),
        "White asks to load the game in slot 1, in the place of this one. Black, do you agree?"
    );
    table.say("yes");
    assert!(table.history() == "e4" && table.shows_game() && table.archive()[0].contains("1. e4 e5 *"));
}

#[test]
fn the_archive_has_the_clock_times() {
    let mut table = Table::with(START, "clock = '5+3'");
    table.play("f3 e5 g4 Qh4");
    let pgn = table.archive()[0].replace('\n', " ");
    assert!(pgn.contains("[TimeControl \"300+3\"]") && pgn.contains("[Result \"0-1\"]"), "{pgn}");
    assert!(pgn.contains("1. f3 {[%clk 0:05:01]} 1... e5 {[%clk 0:05:03]}"), "{pgn}");
}

#[test]
fn a_finished_game_that_is_loaded_and_played_on_replaces_no_other_in_the_archive() {
    let mut table = Table::with(START, "clock = 'none'");
    for line in "f3;e5;g4;Qh4;save game;new game;yes;e4;e5;Nf3;load game;slot one;yes;take back;yes;Qh4".split(';') {
        table.say(line);
    }
    assert!(
        table.archive()[0].contains("Qh4#") && table.archive()[1].contains("1. e4 e5 2. Nf3 *"),
        "{:?}",
        table.archive()
    );
}

#[test]
fn a_game_that_is_announced_as_new_does_not_replace_one_that_was_taken_back() {
    let mut table = Table::standard();
    table.play("e4 resign yes undo yes");
    assert!(table.say("no clock").starts_with("New game, with no clock."));
    table.play("d4 resign yes undo yes");
    let mut table = table.restart();
    table.play("c4 resign yes");
    assert_eq!(table.archive().len(), 3, "{:?}", table.archive());
}
