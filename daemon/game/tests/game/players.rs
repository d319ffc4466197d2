//! Each player has their own rating, level, manner and games.

use cyberchess_game::settings::{Name, Pace, WakeWord};

use crate::harness::{START, Table};

fn untimed() -> Table {
    Table::with(START, "clock = 'none'")
}

impl Table {
    fn titles(&self) -> String {
        let pgn = self.archive().pop().unwrap();
        let tag = |name: &str| pgn.split(&format!("[{name} \"")).nth(1).unwrap().split('"').next().unwrap().to_owned();
        format!("{} - {}", tag("White"), tag("Black"))
    }
}

#[test]
fn each_player_has_a_rating_and_the_first_takes_over_the_boards() {
    let mut table = untimed();
    table.tell("puzzle fool;Qh4");
    assert_eq!(table.tell("this is Sam;what is my rating"), "Sam, your puzzle rating is 1314, from 1 puzzle.");
    assert_eq!(table.tell("this is Kim;what is my rating"), "Kim, your puzzle rating is 1200, from 0 puzzles.");
    assert!(table.tell("puzzle M1;Rd8").contains("Your rating is now 1248."));
    let mut table = table.restart();
    assert_eq!(table.tell("this is sam;what is my rating"), "Sam, your puzzle rating is 1314, from 1 puzzle.");
    assert_eq!(table.tell("I am a guest;what is my rating"), "Your puzzle rating is 1200, from 0 puzzles.");
}

#[test]
fn each_player_has_a_level_a_spelling_and_a_pace() {
    let mut table = untimed();
    table.tell("this is Sam;play the computer level seven;use nato words;speak faster");
    table.say("this is Kim");
    assert_eq!((table.session.view().level, table.session.delivery().rate), (3, 175));
    assert_eq!(table.say("what is on e2"), "There is a white pawn on e2.");
    let mut table = table.restart();
    table.say("this is Sam");
    assert_eq!((table.session.view().level, table.session.delivery().rate), (7, 200));
    assert_eq!(table.say("what is on e2"), "There is a white pawn on echo 2.");
}

#[test]
fn a_move_is_announced_as_the_player_who_must_answer_it_likes() {
    let mut table = untimed();
    table.tell("this is Sam;use nato words;Kim plays black");
    assert_eq!([table.say("e4"), table.say("e5")], ["White pawn e2 to e4.", "Black pawn echo 7 to echo 5."]);
}

#[test]
fn moves_stay_to_the_credit_of_whoever_made_them() {
    for (lines, titles) in [
        ("this is Sam;e4;e5;my name is Kim;Nf3", "Sam:Kim - ?"),
        ("this is Sam;Kim plays black;e4;e5;swap sides;resign;yes", "Sam:Kim - Kim:Sam"),
        ("this is Sam;Kim plays black;e4;e5;swap sides;Nf3;Nc6", "Sam:Kim - Kim:Sam"),
        ("this is Sam;e4;e5;swap sides;Nf3;Nc6", "Sam:Guest - Guest:Sam"),
        ("this is Sam;Kim plays black;e4;e5;computer plays black;Nf3", "Sam - Kim"),
        ("e4;e5;my name is Sam;Nf3", "Sam - ?"),
    ] {
        let mut table = untimed();
        table.tell(lines);
        assert_eq!(table.titles(), titles, "{lines}");
    }
}

#[test]
fn nobody_plays_themselves() {
    for lines in ["swap sides", "Sam plays black", "rematch;yes"] {
        let mut table = Table::with(START, "clock = 'none'\nwhite_name = 'Sam'");
        table.tell(lines);
        table.play("e4 e5");
        assert_eq!(table.titles(), "? - Sam", "{lines}");
    }
}

#[test]
fn a_loaded_games_players_and_level_are_its_own() {
    let mut table = untimed();
    table.tell("this is Sam;play the computer level seven;e4;save game;new game;yes;this is Kim;level two;load game 1");
    let seated =
        |table: &Table| (table.session.view().names.white.unwrap().as_str().to_owned(), table.session.view().level);
    assert_eq!(seated(&table), ("Sam".into(), 7));
    table.tell("new game;yes");
    assert_eq!(seated(&table), ("Kim".into(), 2));
}

#[test]
fn a_player_keeps_their_name_on_changing_sides_with_the_computer() {
    let mut table = untimed();
    table.tell("this is Sam;computer plays white");
    assert_eq!(table.say("who is playing"), "The computer plays White, at level 3. Sam plays Black.");
}

#[test]
fn a_result_counts_for_whoever_has_the_side_even_before_they_have_moved_for_it() {
    let mut table = untimed();
    for line in "this is Sam;Kim plays black;e4;e5;Nf3;swap sides;Nc6;white resigns;yes".split(';') {
        table.say(line);
    }
    assert!(table.archive()[0].contains("[White \"Sam:Kim\"]\n[Black \"Kim:Sam\"]"), "{:?}", table.archive());
    assert!(table.say("list all games").contains(" Sam won, in 2 moves."));
}

#[test]
fn between_two_players_it_asks_whom_the_computer_replaces() {
    let mut table = untimed();
    for line in "Sam plays white;Kim plays black;e4;e5".split(';') {
        table.say(line);
    }
    assert_eq!(table.say("play the computer"), "White asks for the computer to play Black. Black, do you agree?");
}

#[test]
fn a_slow_speaker_is_waited_for_on_their_own_turn_and_remembered() {
    let mut table = untimed();
    table.tell("Sam plays white;Kim plays black;e4;I speak slowly;e5");
    let mut table = table.restart();
    table.say("yes");
    assert_eq!(table.session.expectation().pace, Pace::Usual);
    table.play("Nf3");
    assert_eq!(table.session.expectation().pace, Pace::Slow);
    table.say("I speak normally");
    assert_eq!(table.session.expectation().pace, Pace::Usual);
}

#[test]
fn a_wake_word_is_one_that_can_be_heard_and_is_kept() {
    let mut table = untimed();
    assert!(table.say("set the wake word to board").starts_with("My wake word can be computer, "));
    table.say("your wake word is Jarvis");
    let mut table = table.restart();
    assert_eq!(table.session.expectation().wake_word, Name::new("Jarvis").map(WakeWord::Word));
    table.say("no wake word");
    assert_eq!(table.session.expectation().wake_word, Some(WakeWord::Nothing));
}
