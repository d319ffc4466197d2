//! Sentences as people really say them.

use cyberchess_game::command::Command;
use cyberchess_game::english::guide;
use cyberchess_game::words::{Expectation, Understanding, parse, understand};
use itertools::Itertools;
use shakmaty::Chess;

use crate::harness::{START, Table};

const ITALIAN: &str = "e4 e5 Nf3 Nc6 Bc4 Bc5";
const PROMOTING: &str = "8/4P1k1/8/8/8/8/8/4K3 w - - 0 1";

fn after(moves: &str) -> Table {
    let mut table = if moves.contains('/') { Table::at(moves) } else { Table::with(START, "clock = 'none'") };
    table.play(if moves.contains('/') { "" } else { moves });
    table
}

#[test]
fn a_move_is_played_however_it_is_put() {
    for (moves, played, lines) in [
        ("", "e4", "erm, I guess I'll go for e4|king's pawn up two|push my e pawn two squares|d4, sorry, e4"),
        ("", "a3", "Anna three|white plays a3|Anna two to Anna three|nudge the a pawn forward one"),
        ("", "Nf3", "would you bring my horse out to f3|kingside knight to Felix three|knight c3, no, knight f3"),
        (ITALIAN, "Nxe5", "knight eats the pawn|grab e5 with the knight|my knight captures his pawn"),
        (ITALIAN, "O-O", "I'd like to castle now|castle on the short side, thanks"),
        ("e4 d5 exd5", "Qxd5", "takes|takes back|recapture|I'll have that pawn"),
        ("e4 a6 e5 d5", "exd6", "en passant|I'll take that in passing"),
        ("e4 d6 Bb5+", "Bd7", "block it with my bishop"),
        (PROMOTING, "e8=N+", "promote to a knight|e8 and make it a horse"),
        (PROMOTING, "e8=Q", "queen the pawn|turn my pawn into a queen"),
    ] {
        for line in lines.split('|') {
            let mut table = after(moves);
            let before = table.session.view().history;
            let said = table.say(line);
            assert_eq!(table.session.view().history, [before, vec![played.into()]].concat(), "{line}: {said}");
        }
    }
}

#[test]
fn talk_about_a_move_or_a_command_does_nothing() {
    for line in [
        "don't castle",
        "should I castle",
        "not d4",
        "what if I play d4",
        "d4 would be a mistake",
        "my father always played d4",
        "I won't resign",
        "no need to start a new game",
        "d4, no wait",
        "I'll castle next move",
        "nice castle",
        "check h3",
        "black castles",
        "black knight to g5",
        "am I playing black",
        "is the computer playing white",
    ] {
        let mut table = after(ITALIAN);
        let said = table.speak(line);
        assert_eq!((table.history().as_str(), table.question()), (ITALIAN, ""), "{line}: {said}");
    }
}

#[test]
fn where_two_moves_fit_it_asks() {
    let mut table = after("4k3/8/8/8/8/8/4K3/R6R w - - 0 1");
    table.say("put a rook on d1");
    assert_eq!((table.history().as_str(), table.question()), ("", "move"));
    table.say("the kingside one");
    assert_eq!(table.history(), "Rhd1");
}

#[test]
fn what_is_about_the_game_gets_a_reply_and_other_talk_none() {
    let mut table = after("e4");
    assert_eq!(table.speak("should I castle"), "I did not get that. You could say \"hint\".");
    assert_eq!(
        table.speak("the bishop over yonder"),
        "I do not understand \"yonder\". Say a move such as \"knight b8 to c6\", or \"help\"."
    );
    assert_eq!(table.speak("is the kettle on"), "");
}

#[test]
fn a_refusal_suggests_a_move_that_is_legal_here() {
    let mut table = after("8/8/8/8/8/1k6/7r/K7 w - - 0 1");
    assert_eq!(
        table.say("gibberish"),
        "I do not understand \"gibberish\". Say a move such as \"king a1 to b1\", or \"help\"."
    );
}

#[test]
fn help_and_a_misunderstanding_repeat_the_open_question() {
    let mut table = after(PROMOTING);
    let question = table.say("e8");
    assert!(table.say("help").ends_with(&question) && table.say("gibberish").ends_with(&question));
}

#[test]
fn a_name_is_kept_as_it_is_written() {
    for (line, reply) in [
        ("my name is Will", "Will plays White."),
        ("My name's Zoë O'Brien-Smith.", "Zoë O'Brien-Smith plays White."),
        ("hi, I'm McDonald", "McDonald plays White."),
        ("black is Jean-Luc", "Jean-Luc plays Black."),
        ("kim plays black", "Kim plays Black."),
    ] {
        assert_eq!(after("").say(line), reply);
    }
    for line in ["I'm tired", "call me later", "who plays white", "I'm White", "Black is Winning?", "it is white"] {
        assert!(!matches!(parse(line), Some(Command::Name(..))), "{line}");
    }
}

#[test]
fn a_move_wakes_the_board_and_is_confirmed() {
    let mut table = after("e4 e5");
    table.say("pause");
    table.say("yes");
    assert_eq!((table.speak("whose turn is it"), table.state()), (String::new(), "asleep"));
    assert_eq!(table.speak("knight to f3"), "I am awake. Did you mean knight golf 1 to foxtrot 3?");
    table.say("yes");
    assert_eq!(table.history(), "e4 e5 Nf3");
}

#[test]
fn whatever_the_manual_quotes_is_understood() {
    let states = Expectation::all_in(Chess::default()).collect_vec();
    for phrase in guide::table().into_iter().flat_map(|(_, phrases)| phrases) {
        assert!(states.iter().any(|state| matches!(understand(phrase, state), Understanding::Sure(_))), "{phrase}");
    }
}
