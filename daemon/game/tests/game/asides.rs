//! A puzzle, an opening or a dictation lies on top of the game, and each comes back as what it was.

use shakmaty::Color::Black;

use crate::harness::{START, Table};

#[test]
fn a_game_comes_back_whole_with_its_clocks_also_after_a_restart() {
    for aside in ["give me a puzzle;yes", "puzzle R2;yes;Re8", "set up a position;yes;white king e1"] {
        for restarts in [false, true] {
            let mut table = Table::with(START, "clock = '5+0'");
            table.tell("this is Sam;Kim plays black;e4");
            table.wait(30.0);
            let (before, faces) = (table.session.view(), table.session.clock_faces());
            table.tell(aside);
            table.wait(100.0);
            if restarts {
                table = table.restart();
            }
            let said = table.say("back to the game");
            assert!(said.split(" Setting up").next().unwrap().ends_with("The game goes on. Black to move."), "{said}");
            let after = table.session.view();
            assert_eq!(
                (after.history, after.names, table.session.clock_faces()),
                (before.history, before.names, faces)
            );
            assert!(after.running == Some(Black) && table.shows_game() && table.saves().is_empty(), "{aside}");
        }
    }
}

#[test]
fn an_opening_is_still_an_opening_after_a_restart() {
    let mut table = Table::standard();
    table.session.set_openings(cyberchess_game::coach::Openings::new("B20\tSicilian Defense\t1. e4 c5\n".into()));
    table.say("show me the Sicilian");
    table.after(2.0);
    let mut table = table.restart();
    assert!(table.heard().contains("Sicilian Defense is on the board."));
    assert_eq!((table.session.view().activity, table.say("next")), ("recorded", "Black pawn c7 to c5.".into()));
    assert!(table.archive().is_empty());
}

#[test]
fn a_name_that_two_openings_share_shows_neither_until_one_is_named() {
    let book = "C02\tFrench Defense: Advance Variation\t1. e4 e6 2. d4 d5 3. e5\n\
        B12\tCaro-Kann Defense: Advance Variation\t1. e4 c6 2. d4 d5 3. e5\n";
    let mut table = Table::standard();
    table.session.set_openings(cyberchess_game::coach::Openings::new(book.into()));
    let answer = table.say("show me the Advance Variation");
    assert!(answer.ends_with("Say \"show me the Caro-Kann Advance\" or \"show me the French Advance\"."), "{answer}");
    assert_eq!(table.session.view().activity, "");
    assert!(table.say("show me the French Advance").starts_with("Here is French Defense: Advance Variation"));
}

#[test]
fn a_dictated_position_outlasts_a_restart_and_a_bare_no() {
    let mut table = Table::standard();
    table.tell("set up a position;white king e1;rook h1;no");
    let mut table = table.restart();
    assert!(table.heard().contains("White has a king on e1; a rook on h1."));
    table.tell("black king e8;white to move");
    assert_eq!(table.session.view().fen, "4k3/8/8/8/8/8/8/4K2R w K - 0 1");
}

#[test]
fn activities_are_left_one_at_a_time_and_a_puzzle_replaces_the_last() {
    let mut table = Table::standard();
    table.tell("e4;puzzle fool;puzzle M1;set up a position;yes");
    let left = [(); 2].map(|()| (table.say("back to the game"), table.session.view().activity).1);
    assert_eq!((left, table.history()), (["puzzle", ""], "e4".into()));
}

#[test]
fn a_hint_counts_whatever_is_said_after_it() {
    for after_hint in ["wrong", "wrong;wrong", "rook d7;wrong;wrong"] {
        let mut table = Table::standard();
        table.tell("puzzle M1;hint");
        table.tell(after_hint);
        assert!(table.say("Rd8").contains("It will come back later. Your rating is now 1048."), "{after_hint}");
    }
}

#[test]
fn a_puzzle_in_a_game_is_for_whoever_asked() {
    let mut table = Table::standard();
    table.tell("this is Sam;Kim plays black;e4;give me a puzzle;yes;Qh4");
    assert_eq!(table.say("what is my rating"), "Kim, your puzzle rating is 1314, from 1 puzzle.");
}
