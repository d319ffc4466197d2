//! Play by glove, by one switch, and from a picture of the game.

use cyberchess_game::command::Command;
use cyberchess_game::english::says;
use cyberchess_game::io::{BoardEvent, Call, Effect, Heard, Input};
use cyberchess_game::message::RefusalKind;
use cyberchess_game::words;
use cyberchess_table::Gesture::{Back, Forward, Left, Pinch, Right};
use shakmaty::Color::{self, Black, White};

use crate::harness::{START, Table};
use crate::origins::{call, heard, typed_at};

const CURSOR: &str = "#00ff00 steady";
const POSSIBLE: &str = "#00e6e6 steady";

impl Table {
    /// Returns the words for the last gesture.
    fn gesture(&mut self, side: Color, gestures: &[cyberchess_table::Gesture]) -> String {
        gestures.iter().fold(String::new(), |_, gesture| {
            self.feed(Input::Glove(side, *gesture));
            self.after(0.0)
        })
    }

    /// Lets a scan run up to an entry, and signals a moment later.
    fn take(&mut self, entry: &str) {
        for _ in 0..1_000 {
            if self.heard().ends_with(entry) {
                self.wait(0.6);
                return self.feed(Input::Switch);
            }
            self.wait(0.1);
        }
        panic!("\"{entry}\" is never offered");
    }
}

#[test]
fn each_glove_steers_as_its_wearer_sees_the_board_and_only_in_turn() {
    let mut table = Table::standard();
    assert_eq!(table.gesture(Black, &[Left]), "");
    assert_eq!(table.gesture(White, &[Back, Back, Right, Right]), "g1, white knight.");
    assert_eq!(table.gesture(White, &[Pinch]), "The white knight on g1 can go to f3 or h3.");
    assert_eq!((table.lit(CURSOR), table.lit(POSSIBLE)), ("g1".into(), "f3 h3".into()));
    table.gesture(White, &[Forward, Forward, Left, Pinch]);
    table.gesture(Black, &[Right, Pinch, Forward, Forward, Pinch]);
    assert_eq!((table.history(), table.lit(CURSOR)), ("Nf3 d5".into(), "f3".into()));
}

#[test]
fn a_refused_glove_move_says_why() {
    for (fen, gestures, why) in [
        (
            "4r2k/8/8/8/8/8/4R3/4K3 w - - 0 1",
            &[Pinch, Left, Pinch][..],
            "The rook on e2 is pinned to your king from e8.",
        ),
        (
            "7k/8/8/8/8/4P3/4R3/4K3 w - - 0 1",
            &[Pinch, Forward, Forward, Pinch],
            "The way is blocked by the pawn on e3.",
        ),
        ("7k/8/8/8/8/8/4R3/r3K3 w - - 0 1", &[Pinch, Forward, Pinch], "Your king is in check from a1."),
    ] {
        assert_eq!(Table::at(fen).gesture(White, gestures), format!("Illegal move. {why}"));
    }
}

#[test]
fn a_glove_promotes_and_offers_a_draw_that_only_the_other_can_accept() {
    let mut table = Table::at("7k/7p/8/8/8/8/4p3/K7 b - - 0 1");
    table.gesture(Black, &[&[Forward; 5][..], &[Pinch, Forward, Pinch]].concat());
    assert_eq!(table.gesture(Black, &[Right, Right]), "Rook?");
    table.gesture(Black, &[Pinch]);
    assert_eq!(table.history(), "e1=R+");
    assert_eq!(table.gesture(White, &[Pinch, Right, Right, Right, Right]), "Draw?");
    table.gesture(White, &[Pinch]);
    table.gesture(Black, &[Pinch, Pinch]);
    assert_eq!(table.session.view().result(), "1/2-1/2");
}

#[test]
fn a_scan_lights_and_says_the_pieces_then_their_squares_and_gives_up_after_two_rounds() {
    let mut table = Table::at("7k/8/8/8/8/1p6/P7/K7 w - - 0 1");
    table.feed(Input::Switch);
    assert_eq!((table.lit(CURSOR), table.lit(POSSIBLE)), ("a1".into(), "a2".into()));
    assert_eq!(table.after(60.0), format!("{0}{0}I will wait for your signal.", "King a1? Pawn a2? Commands? "));
    table.feed(Input::Switch);
    table.take("Pawn a2?");
    assert_eq!((table.lit(CURSOR), table.lit(POSSIBLE)), ("a3".into(), "b3 a4".into()));
    table.take("Takes b3?");
    assert_eq!((table.history(), table.lit(CURSOR)), ("axb3".into(), String::new()));
}

#[test]
fn a_signal_that_is_a_little_late_takes_the_entry_that_it_was_meant_for() {
    let mut table = Table::standard();
    table.feed(Input::Switch);
    table.wait((table.session.deadline().unwrap() - table.now).as_secs_f64() + 0.2);
    table.feed(Input::Switch);
    assert_eq!(table.heard(), "Pawn a2? Knight b1? To a3?");
    assert_eq!(table.lit("#00e6e6 pulse"), "a2");
}

#[test]
fn commands_and_their_questions_are_scanned_too() {
    let mut table = Table::standard();
    table.play("e4");
    table.feed(Input::Switch);
    for entry in ["Commands?", "New game?", "Yes?", "Per move?", "30 seconds?"] {
        table.take(entry);
    }
    assert_eq!((table.history(), table.time_control()), (String::new(), "30/move".into()));
    table.feed(Input::Switch);
    table.take("Stop?");
    assert!(table.effects.contains(&Effect::Stop));
}

#[test]
fn a_scan_ends_when_someone_else_moves_and_whistles_can_be_turned_off() {
    let whistle = || heard(None, Heard::Whistle);
    let mut table = Table::standard();
    table.feed(whistle());
    assert_eq!(table.say("e4"), "Pawn a2? White pawn e2 to e4.");
    assert_eq!(table.after(10.0), "");
    table.feed(Input::Board(BoardEvent::Lent));
    let mut deaf = Table::with(START, "whistle = false");
    for table in [&mut table, &mut deaf] {
        table.feed(whistle());
        assert_eq!(table.heard(), "");
    }
}

#[test]
fn every_listed_answer_is_taken() {
    for lines in [
        "new game,yes",
        "new game,yes,per player",
        "new game,yes,per move",
        "new game,yes,five minutes",
        "new game,yes,five minutes,delay",
        "save game,save game as",
        "save game,load game",
        "e4,resign",
        "let me feel",
        "switch off",
    ] {
        let asking = || {
            let mut table = Table::standard();
            lines.split(',').for_each(|line| _ = table.say(line));
            table
        };
        assert!(!asking().session.view().choices.is_empty(), "{lines}");
        for answer in asking().session.view().choices {
            let mut table = asking();
            // Its label and its code must both do what it does.
            let (command, label) = (answer.command(), says::label(answer));
            let coded = Command::from_code(&command.code().unwrap()).unwrap();
            assert_eq!((words::parse(&label), coded.code()), (Some(command), command.code()), "{lines}: {label}");
            table.feed(call(Call::Command { command: coded, fen: String::new() }));
            assert!(!table.effects.iter().any(|effect| matches!(effect, Effect::Refused { .. })), "{lines}: {label}");
        }
    }
}

#[test]
fn a_line_from_afar_needs_the_present_position_and_the_right_side() {
    let mut table = Table::standard();
    let mut refusal = |fen: &str, side, line: &str| {
        table.effects.clear();
        table.feed(typed_at(fen, side, line));
        table
            .effects
            .iter()
            .find_map(|effect| if let Effect::Refused { kind, .. } = effect { Some(*kind) } else { None })
    };
    assert_eq!(refusal(START, Some(Black), "e4"), Some(RefusalKind::NotNow));
    assert_eq!(refusal(START, Some(White), "e4"), None);
    assert_eq!(refusal(START, None, "e5"), Some(RefusalKind::Stale));
    assert_eq!(refusal("", Some(White), "draw"), None);
    assert_eq!(refusal("", Some(White), "yes"), Some(RefusalKind::NotNow));
    assert_eq!(refusal(START, Some(White), "stop"), None);
    assert_eq!(refusal("", Some(Black), "yes"), None);
    assert_eq!(table.session.view().result(), "1/2-1/2");
}
