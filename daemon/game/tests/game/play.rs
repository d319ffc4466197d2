use cyberchess_game::io::{Heard, OrderFailure};
use cyberchess_game::rules;

use crate::harness::{Table, position};
use crate::origins::{heard, typed};

#[test]
fn castling_and_en_passant_move_both_pieces() {
    let mut table = Table::standard();
    assert_eq!(table.play("e4 a6 e5 d5 exd6"), "White pawn e5 takes pawn on d6 en passant.");
    assert_eq!((table.on("d6"), table.on("d5"), table.captured()), (Some('P'), None, "p".into()));
    assert_eq!(table.play("a5 Nf3 a4 Be2 a3 O-O"), "White castles kingside.");
    assert_eq!(["e1", "f1", "g1", "h1"].map(|square| table.on(square)), [None, Some('R'), Some('K'), None]);
}

#[test]
fn a_promotion_is_asked_for_and_fetched_from_its_capture_cell() {
    let mut table = Table::at("8/P6k/8/8/8/8/8/K7 w - - 0 1");
    assert_eq!(table.say("a8"), "Promote to a queen, rook, bishop or knight?");
    assert_eq!(table.question(), "promotion");
    assert_eq!(table.say("rook"), "White pawn a7 to a8, promoting to a rook.");
    assert_eq!((table.on("a8"), table.captured().matches('P').count()), (Some('R'), 8));
}

#[test]
fn a_pawn_stands_in_until_the_real_piece_is_free() {
    let mut table = Table::at("8/P7/8/7k/8/8/6r1/K5Q1 w - - 0 1");
    assert!(table.say("a8=Q").ends_with("There is no spare queen, so the pawn on a8 stands in for it."));
    assert_eq!(table.on("a8"), Some('P'));
    table.say("Rxg1");
    assert_eq!(table.on("a8"), Some('Q'));
}

#[test]
fn check_mate_and_stalemate_are_announced() {
    let mut table = Table::standard();
    assert_eq!(table.play("e4 f5 Qh5"), "White queen d1 to h5. Check.");
    assert_eq!(
        ["h5", "g6", "e8"].map(|square| table.light(square)),
        ["#ff8c00 pulse", "#ff8c00 steady", "#ff8c00 steady"]
    );
    assert_eq!(Table::standard().play("f3 e5 g4 Qh4"), "Black queen d8 to h4. Checkmate. Black wins.");
    let mut table = Table::at("7k/8/8/5Q2/8/8/8/K7 w - - 0 1");
    assert_eq!(table.say("Qf7"), "White queen f5 to f7. Stalemate. The game is a draw.");
    assert!(table.say("Kg8").starts_with("The game is over."));
}

#[test]
fn an_illegal_move_shows_red_for_a_while_and_changes_nothing() {
    let mut table = Table::standard();
    let before = table.session.record();
    assert_eq!(table.say("bishop c4"), "Illegal move. The way is blocked by the pawn on e2.");
    assert_eq!([table.light("e2"), table.light("c4")], ["#ff0000 blink"; 2]);
    table.wait(3.0);
    assert!(!table.light("e2").starts_with("#ff0000") && table.session.record() == before);
}

#[test]
fn an_unsure_move_waits_for_its_answer() {
    let start = position("4k3/8/8/8/8/8/3PP3/4K3 w - - 0 1");
    let offers = ["d2d4", "e2e4"].map(|uci| rules::parse_uci(uci, &start).unwrap()).to_vec();
    for (answer, history) in [("yes", vec!["d4"]), ("the second one", vec!["e4"]), ("no", vec![]), ("Kd1", vec!["Kd1"])]
    {
        let mut table = Table::at(&rules::fen(&start));
        table.feed(heard(None, Heard::Unsure(offers.clone())));
        assert_eq!(
            table.heard(),
            "Did you mean pawn delta 2 to delta 4, or pawn echo 2 to echo 4? Say first, second or no."
        );
        table.say(answer);
        assert_eq!(table.session.view().history, history);
        assert_eq!(table.question(), "");
    }
}

#[test]
fn moves_called_while_the_gantry_works_are_shown_in_order() {
    let mut table = Table::standard();
    ["e4", "d5", "exd5", "Qxd5"].into_iter().for_each(|line| table.feed(typed(line)));
    assert_eq!(table.orders.len(), 1);
    table.settle();
    assert_eq!((table.on("d5"), table.captured()), (Some('q'), "Pp".into()));
}

#[test]
fn a_halted_carry_is_finished_on_continue() {
    let mut table = Table::standard();
    table.feed(typed("e4"));
    table.feed(typed("stop"));
    table.fail(OrderFailure::Stopped);
    assert!(table.heard().ends_with("Stopped. Say \"continue\" to go on."));
    assert_eq!((table.state(), table.on("e4")), ("halted", None));
    table.say("continue");
    assert_eq!(table.on("e4"), Some('P'));
}

#[test]
fn a_restored_session_finishes_the_move_that_was_announced() {
    let mut table = Table::standard();
    table.play("e4 d5");
    table.feed(typed("exd5"));
    let table = table.restart();
    assert_eq!((table.on("d5"), table.on("e4"), table.captured()), (Some('P'), None, "p".into()));
}
