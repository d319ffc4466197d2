//! Questions about the position, which are a blind player's eyes.

use cyberchess_game::io::Input;

use crate::harness::{START, Table};

fn after(moves: &str) -> Table {
    let mut table = Table::with(START, "clock = 'none'");
    table.play(moves);
    table
}

#[test]
fn each_question_gets_its_answer_and_changes_nothing() {
    let mut table = after("e4 e5 Nf3 d6 Nxe5 dxe5 Bb5+");
    let before = table.session.record();
    for (question, answer) in [
        ("whose go is it", "Black to move."),
        ("am I in check", "Yes, Black is in check from the white bishop on b5."),
        ("what's attacking my king", "The black king on e8 is attacked by the white bishop on b5."),
        ("is e5 defended", "Nothing defends the black pawn on e5."),
        ("what attacks h4", "H4 is attacked by the black queen on d8."),
        ("what does the bishop on b5 attack", "The white bishop on b5 attacks the black king on e8."),
        ("is anything of mine attacked", "The black king on e8 is attacked by the white bishop on b5."),
        ("can I take anything", "Black can capture nothing."),
        ("what has been captured", "White has lost a knight. Black has lost a pawn."),
        ("who's ahead", "Black is ahead of White in material, by 2 points."),
        ("what's on the fifth rank", "Rank 5 has a white bishop on b5 and a black pawn on e5."),
        ("read the d file", "The d file has a white queen on d1, a white pawn on d2 and a black queen on d8."),
        ("can I play c6", "Yes, that is legal. Black can play pawn c7 to c6."),
        ("is knight f6 legal", "No, that is not legal. Your king is in check from b5."),
        ("what did white just do", "White bishop f1 to b5."),
        ("last move", "White bishop f1 to b5."),
        ("what was black's last move", "Black pawn d6 takes knight on e5."),
        ("what was the second move", "Move 2. White knight g1 to f3. Black pawn d7 to d6."),
        ("what was move nine", "This game has no move 9."),
        ("am I white", "White is played here. Black is played here."),
        (
            "is a6 safe",
            "A6 is attacked by the white bishop on b5. A6 is defended by the black pawn on b7 and the black knight on b8.",
        ),
        ("what move are we on", "This is move 4. Black to move."),
    ] {
        assert_eq!(table.say(question), answer, "{question}");
    }
    assert_eq!(table.session.record(), before);
}

#[test]
fn a_long_answer_can_be_broken_off_and_continued() {
    let mut table = after("Nf3 Nf6 Ng1 Ng8");
    table.play("a3 a6 b3 b6 c3 c6 d3 d6 e3 e6 f3 f6 g3 g6 h3 h6 a4 a5 b4 b5 c4 c5 d4 d5");
    let first = table.say("read the whole game");
    assert!(first.starts_with("Move 1. White knight g1 to f3. Black knight g8 to f6. Move 2."), "{first}");
    assert!(first.contains("Move 12.") && !first.contains("Move 13.") && first.contains("continue"), "{first}");
    table.feed(Input::Interrupted("Move 11. White pawn a3 to a4. Black pawn a6 to a5.".into()));
    let rest = table.say("continue");
    assert!(rest.starts_with("Move 11.") && rest.ends_with("Black pawn d6 to d5."), "{rest}");
}

#[test]
fn more_help_comes_in_portions_that_a_small_terminal_can_show() {
    let mut table = after("e4");
    let mut portions = vec![table.say("more help")];
    while portions.last().unwrap().ends_with("Say \"continue\" for more.") {
        portions.push(table.say("continue"));
    }
    assert!(portions.iter().all(|portion| portion.len() <= 750), "{portions:?}");
    assert!(portions.concat().contains("Puzzles: ") && portions.last().unwrap().contains("The lights: "));
}

#[test]
fn of_many_pawns_only_the_one_in_question_is_told_of() {
    for (moves, question, answer) in [
        (
            "e4 d5",
            "is my pawn safe",
            "The white pawn on e4 is attacked by the black pawn on d5. Nothing defends the white pawn on e4.",
        ),
        ("e4 d5", "what attacks my pawn", "The white pawn on e4 is attacked by the black pawn on d5."),
        ("e4 d5", "what does my pawn attack", "The white pawn on e4 attacks the black pawn on d5."),
        ("e4 e5", "is my pawn safe", "None of White's pawns is attacked."),
        ("d4 d5", "what defends my pawn", "The white pawn on d4 is defended by the white queen on d1."),
    ] {
        assert_eq!(after(moves).say(question), answer, "{question}");
    }
}
