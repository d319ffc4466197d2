//! Nothing that was played is lost, and all of it can be found by voice.

use cyberchess_game::io::Call;
use jiff::civil::date;
use shakmaty::Chess;

use crate::harness::{START, Table, position};
use crate::origins::call;

impl Table {
    /// Says each of some lines with a semicolon between them, and returns the words for the last.
    pub fn tell(&mut self, lines: &str) -> String {
        lines.split(';').fold(String::new(), |_, line| self.say(line))
    }

    fn stored(&self) -> Vec<String> {
        let written =
            |line: crate::harness::Line| format!("{} {}", line.moves.join(" "), line.result.unwrap_or("*".into()));
        self.lines().into_iter().map(written).collect()
    }

    fn saved(&self, slot: u32) -> String {
        self.saves()[&slot].join(" ")
    }
}

fn untimed() -> Table {
    Table::with(START, "clock = 'none'")
}

/// Sam loses to Kim on the last day of 2026, and beats Kim as Black and then Lee on the next.
fn club() -> Table {
    let mut table = untimed();
    table.session.set_today(date(2026, 12, 31));
    table.tell("this is Sam;Kim plays black;f3;e5;g4;Qh4");
    table.session.set_today(date(2027, 1, 1));
    table.tell("rematch;yes;e4;white resigns;yes;new game;yes;Lee plays white;d4;d5;resign;yes;new game;yes");
    table
}

#[test]
fn a_mate_that_is_taken_back_keeps_its_result_beside_the_later_one() {
    let mut table = untimed();
    table.tell("f3;e5;g4;Qh4;take back;yes;d5;resign;yes");
    assert_eq!(table.stored(), ["f3 e5 g4 Qh4# 0-1", "f3 e5 g4 d5 0-1"]);
    assert_eq!(table.archive().len(), 1);
}

#[test]
fn a_save_stays_as_it_was_saved() {
    let mut table = untimed();
    table.tell("e4;e5;Nf3;Nc6;save game;take back three moves;yes;give me a puzzle;yes;new game;yes");
    assert_eq!(table.saved(1), "e4 e5 Nf3 Nc6");

    let mut table = untimed();
    table.tell("e4;save game;take back;yes;d4");
    let mut table = table.restart();
    assert!(table.say("no").contains("The old game is saved in slot 2."));
    assert_eq!([table.saved(1), table.saved(2)], ["e4", "d4"]);
}

#[test]
fn a_games_own_slot_is_not_its_own_once_another_is_there() {
    let mut table = untimed();
    table.tell("e4;save game;delete slot one;yes");
    let mut other = untimed();
    other.session.seed(9);
    other.library = table.library.clone();
    other.tell("c4;save game");
    assert_eq!(table.tell("e5;save game"), "The game is saved in slot 2.");
    assert_eq!(table.saved(1), "c4");
}

#[test]
fn moves_that_are_all_taken_back_are_kept() {
    let mut table = untimed();
    table.tell("e4;e5;Nf3;Nc6;Bb5;take back five moves;yes;new game;yes");
    assert_eq!(table.stored(), ["e4 e5 Nf3 Nc6 Bb5 *"]);
}

#[test]
fn a_game_that_is_loaded_again_and_again_is_one_game() {
    let mut table = untimed();
    table.tell("e4;e5;save game;new game;yes;load game 1;new game;yes;load game 1;new game;yes");
    assert_eq!(table.stored(), ["e4 e5 *"]);
}

#[test]
fn a_game_that_a_program_cuts_short_is_resumed_with_its_clocks() {
    let endgame = || position("4k3/8/8/8/8/8/4P3/4K3 w - - 0 1");
    for cut in [Call::Begin(Chess::default()), Call::Begin(endgame()), Call::Load(1)] {
        let mut table = Table::with(START, "clock = '5+0'");
        table.tell("d4;save game;new game;yes;e4");
        table.wait(20.0);
        let faces = table.session.clock_faces();
        table.feed(call(cut));
        table.settle();
        let asks = !table.history().is_empty();
        table.tell(if asks { "resume my last game;yes" } else { "resume my last game" });
        assert_eq!((table.history().as_str(), table.session.clock_faces()), ("e4", faces));
        assert!(table.shows_game());
    }
}

#[test]
fn loading_an_earlier_save_leaves_the_game_to_be_resumed_where_it_stood() {
    let mut table = untimed();
    table.tell("e4;save game;e5;Nf3;load game 1;yes;new game;yes;resume game one");
    assert_eq!(table.history(), "e4 e5 Nf3");
}

#[test]
fn a_game_that_was_ended_without_a_result_can_go_on() {
    let mut table = untimed();
    table.tell("e4;end game;yes;new game;yes;resume my last game");
    assert_eq!(table.say("e5"), "Black pawn e7 to e5.");
}

#[test]
fn games_are_found_by_player_side_result_and_day() {
    let mut table = club();
    let mate = "Game 1: Sam against Kim, yesterday. Kim won, in 2 moves.";
    let rematch = "Game 2: Kim against Sam, today. Sam won, in 1 move.";
    for (words, found) in [
        ("my last game against Kim", rematch),
        ("yesterday's game", mate),
        ("the games I lost as White", mate),
        ("Lee's games", "Game 3: Lee against Sam, today. Sam won, in 1 move."),
        ("my score against Kim", "Sam against Kim: 1 won, 1 lost, 0 drawn."),
        ("my games against Kim", &format!("I found 2 games of Sam against Kim. {rematch} {mate}")),
        ("the games I lost as Black", "I found no such game of Sam."),
    ] {
        let said = table.say(words);
        assert!(said.starts_with(found), "{words}: {said}");
    }
}

#[test]
fn a_game_that_is_found_is_replayed_and_left() {
    let mut table = club();
    table.tell("yesterday's game;replay it");
    let shown = [(); 4].map(|()| table.after(2.0)).join(" ");
    assert!(shown.ends_with("Black queen d8 to h4. Checkmate. Black wins."), "{shown}");
    table.say("back to the game");
    assert!(table.history().is_empty() && table.shows_game() && table.archive().len() == 3);
}

#[test]
fn only_its_players_delete_a_game_and_only_after_a_yes() {
    let mut table = club();
    table.tell("delete game one;no");
    assert_eq!(table.archive().len(), 3);
    assert_eq!(table.tell("delete game one;yes"), "Game 1 is deleted.");
    table.tell("Max plays white;this is Ann;Max plays black");
    assert!(table.say("delete game two").ends_with("That is Kim's. Only Kim can replace or delete it."));
    assert_eq!(table.archive().len(), 2);
}

#[test]
fn a_player_cannot_save_over_anothers_save() {
    let mut table = untimed();
    table.tell("this is Sam;e4;save game;new game;yes;this is Kim;d4");
    assert_eq!(table.say("save game 1"), "That is Sam's. Only Sam can replace or delete it.");
    assert_eq!(table.saved(1), "e4");
}

#[test]
fn a_rematch_is_the_same_kind_of_game() {
    for (start, again) in [
        ("play chess960 position 0", "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1"),
        ("white plays without the queen", "rnb1kbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1"),
        ("set up a position;white king e1;rook a1;black king e8;white to move", "4k3/8/8/8/8/8/8/R3K3 w Q - 0 1"),
    ] {
        let mut table = untimed();
        table.tell(start);
        table.tell("resign;yes;rematch;yes");
        assert!(table.session.view().fen == again && table.shows_game(), "{start}: {}", table.session.view().fen);
    }
}

#[test]
fn a_game_whose_mate_was_taken_back_is_the_last_to_be_resumed() {
    let mut table = untimed();
    for line in "d4;new game;yes;f3;e5;g4;Qh4;take back;yes;new game;yes;resume my last game".split(';') {
        table.say(line);
    }
    assert_eq!(table.history(), "f3 e5 g4");
}

#[test]
fn words_that_fit_several_games_delete_none() {
    let mut table = untimed();
    for line in "d4;new game;yes;e4;new game;yes".split(';') {
        table.say(line);
    }
    assert!(table.say("delete all my games").starts_with("That fits 2 games"));
    assert_eq!(table.question(), "");
}
