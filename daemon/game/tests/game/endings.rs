use shakmaty::Color::{Black, White};

use crate::harness::Table;

const SHUFFLE: &str = "Nf3 Nf6 Ng1 Ng8";

#[test]
fn the_rules_end_a_game_by_themselves_each_with_its_lights() {
    for (fen, last, words, result, square, light) in [
        ("7k/8/6K1/8/8/8/8/R7 w - - 0 1", "Ra8", "Checkmate. White wins.", "1-0", "h8", "#ff0000 blink"),
        ("7k/8/8/5Q2/8/8/8/K7 w - - 0 1", "Qf7", "Stalemate.", "1/2-1/2", "h8", "#ff8c00 pulse"),
        ("7k/8/8/8/8/8/1r6/KN6 w - - 0 1", "Kxb2", "enough material", "1/2-1/2", "b1", "#00e6e6 steady"),
        ("7k/8/8/8/8/8/8/KR6 w - - 149 90", "Rb2", "75 moves", "1/2-1/2", "h8", "#00e6e6 steady"),
        ("7k/8/6K1/8/8/8/8/R7 w - - 149 90", "Ra8", "Checkmate.", "1-0", "c2", "#ffe600 ripple"),
    ] {
        let mut table = Table::at(fen);
        let said = table.say(last);
        assert!(said.starts_with("White ") && said.contains(words), "{said}");
        assert_eq!((table.session.view().result(), table.light(square).as_str()), (result, light), "{fen}");
        assert!(table.shows_game() && table.archive()[0].trim_end().ends_with(result));
    }
}

#[test]
fn threefold_repetition_is_offered_and_fivefold_ends_the_game() {
    let mut table = Table::standard();
    table.play(SHUFFLE);
    assert!(table.play(SHUFFLE).ends_with("This position has stood three times. Does either of you claim a draw?"));
    assert_eq!(table.say("no"), "The game goes on.");
    table.play(SHUFFLE);
    assert!(table.play(SHUFFLE).ends_with("five times. The game is a draw by repetition."));
    assert_eq!((table.session.view().result(), table.light("a4")), ("1/2-1/2", "#ffffff pulse".into()));
}

#[test]
fn fifty_moves_are_offered_once_and_can_be_claimed_later() {
    let mut table = Table::at("7k/8/8/8/8/8/8/KR6 w - - 99 90");
    assert!(table.say("Rb2").ends_with("Does either of you claim a draw?"));
    assert_eq!(table.say("Kg8"), "Black king h8 to g8.");
    table.say_as(White, "draw");
    assert_eq!(table.say_as(White, "yes"), "The game is drawn by the fifty-move rule.");
}

#[test]
fn the_opponent_is_asked_about_all_but_resigning() {
    for (command, question, asked) in [
        ("draw", "White offers a draw. Black, do you accept?", Black),
        ("pause game", "White asks for a pause. Black, do you agree?", Black),
        ("end game", "White asks to end this game unfinished, with no result. Black, do you agree?", Black),
        ("new game", "White asks for a new game, in the place of this one. Black, do you agree?", Black),
        ("take back", "White asks to take back a move. Black, do you agree?", Black),
        ("resign", "White, do you really resign?", White),
    ] {
        let mut table = Table::standard();
        table.play("e4 e5");
        assert_eq!(table.say_as(White, command), question);
        assert!(table.say_as(!asked, "yes").starts_with("That is for"));
        assert_eq!(table.say_as(asked, "no"), "The game goes on.");
        assert_eq!((table.history().as_str(), table.state()), ("e4 e5", "playing"));
    }
}

#[test]
fn one_person_may_hold_both_sides() {
    for (command, words, result, square, light) in [
        ("draw", "The game is drawn by agreement.", "1/2-1/2", "a4", "#ffffff pulse"),
        ("resign", "White resigns. Black wins.", "0-1", "e1", "#ff0000 pulse"),
        ("end game", "The game is ended without a result.", "*", "a1", "#ffffff fade"),
    ] {
        let mut table = Table::standard();
        table.play("e4 e5");
        table.say(command);
        assert_eq!(table.say("yes"), words);
        assert_eq!(
            (table.state(), table.session.view().result(), table.light(square).as_str()),
            ("over", result, light)
        );
    }
}

#[test]
fn an_unanswered_question_is_repeated_once_and_then_counts_as_no() {
    let mut table = Table::standard();
    let question = table.say("resign");
    assert_eq!(table.after(20.0), question);
    assert_eq!(table.after(20.0), "The game goes on.");
    assert_eq!((table.after(100.0), table.question(), table.session.view().result()), (String::new(), "", "*"));
}

#[test]
fn a_takeback_fetches_the_captured_piece_even_after_mate() {
    let mut table = Table::standard();
    table.play("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7");
    table.say("take back");
    assert_eq!(table.say("yes"), "Taken back: white queen h5 takes pawn on f7. White to move.");
    assert!(table.shows_game() && table.on("f7") == Some('p') && table.session.view().result() == "*");
}
