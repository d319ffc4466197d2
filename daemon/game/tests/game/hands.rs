//! Moves by hand.

use crate::harness::{START, Table, cell};

const CASTLING: &str = "r3k2r/8/8/8/8/8/8/R3K2R w KQkq - 0 1";
const TWO_VICTIMS: &str = "4k3/8/8/3p1n2/4P3/8/8/4K3 w - - 0 1";

#[test]
fn a_move_is_read_however_the_hand_makes_it() {
    for (fen, verbs, moves) in [
        (START, "-e2 +e4", "e4"),
        (START, "-e2 +e2 -g1 2 +g1", ""),
        (START, "-e2 +e3 1 -e3 +e4", "e4"),
        (START, "-e2 +e2 -e2 +e4 -e4 +e4", "e4"),
        (START, "-e2 +e4 -e7 +e5", "e4 e5"),
        (START, "-e2 +e4 -d7 +d5 -d5 off -e4 +d5", "e4 d5 exd5"),
        (START, "-e2 -e7 +e5 +e4", "e4 e5"),
        (TWO_VICTIMS, "-d5 off -e4 +d5", "exd5"),
        (TWO_VICTIMS, "-e4 -f5 off +f5", "exf5"),
        (TWO_VICTIMS, "-d5 +d5 -e4 -f5 off +f5", "exf5"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2", "-e5 +d6 2 -d5 off", "exd6"),
        ("4k3/8/8/3pP3/8/8/8/4K3 w - d6 0 2", "-d5 off -e5 +d6", "exd6"),
        (CASTLING, "-e1 +g1 2 -h1 +f1", "O-O"),
        (CASTLING, "-h1 +f1 2 -e1 +g1", "O-O"),
        (CASTLING, "-e1 +d1 -d1 +c1 -a1 +d1", "O-O-O"),
        (CASTLING, "-h1 +f1", "Rf1"),
        (CASTLING, "-h1 +f1 -a8 +b8", "Rf1 Rb8"),
    ] {
        let mut table = Table::at(fen);
        table.by_hand(verbs);
        assert_eq!((table.history().as_str(), table.question()), (moves, ""), "{verbs}");
        assert!(table.shows_game(), "{verbs}");
    }
}

#[test]
fn voice_and_hand_mix_freely() {
    let mut table = Table::standard();
    table.hand("-e2 +e4");
    assert_eq!(table.say("d5"), "White pawn e2 to e4. Black pawn d7 to d5.");
    assert_eq!(table.by_hand("-d5 +11,0 -e4 +d5"), "White pawn e4 takes pawn on d5.");
    table.say("Qxd5");
    assert!(table.shows_game() && table.lit("#ffffff steady") == "d5 d8");
}

#[test]
fn a_promotion_by_hand_is_asked_about_and_the_gantry_fetches_the_piece() {
    let mut table = Table::at("8/P6k/8/8/8/8/8/K7 w - - 0 1");
    assert_eq!(table.by_hand("-a7 +a8"), "Promote to a queen, rook, bishop or knight?");
    assert_eq!(table.say("rook"), "White pawn a7 to a8, promoting to a rook.");
    assert!(table.shows_game());
}

#[test]
fn a_promoted_piece_that_a_hand_has_fetched_stays() {
    let mut table = Table::at("8/P6k/8/8/8/8/8/K7 w - - 0 1");
    let queen = table.pieces.spares(shakmaty::Color::White.queen()).next().unwrap();
    table.by_hand(&format!("-a7 off -{queen} +a8"));
    table.say("queen");
    assert!(table.shows_game() && table.question().is_empty());
}

#[test]
fn kings_in_the_centre_mean_a_result_and_are_left_alone_after_the_game() {
    let mut table = Table::standard();
    table.play("a3 a6");
    let asked = table.by_hand("-e1 +e4 -e8 +d5");
    assert_eq!(asked, "The kings are in the centre. Is the game over, and won by White?");
    assert_eq!(table.say("yes"), "Black resigns. White wins.");

    let mut table = Table::standard();
    table.play("f3 e6 g4 Qh4");
    assert_eq!(table.by_hand("-e1 +d4 -e8 +e5"), "");
    table.say("new game");
    table.play("yes no");
    assert!(table.session.view().fen == START && table.shows_game());
}

#[test]
fn hands_can_be_forbidden() {
    let mut table = Table::with(START, "hands = 'forbid'");
    assert!(table.by_hand("-e2 +e4").starts_with("The white pawn is missing from e2."));
    assert_eq!(table.by_hand("-e4 +e2"), "Thank you. White to move.");
}

#[test]
fn a_captured_piece_is_fetched_from_where_it_was_really_put() {
    let mut table = Table::standard();
    table.play("e4 d5");
    table.by_hand("-d5 +0,0 -e4 +d5");
    assert_eq!(table.session.view().pieces.get(&cell("0,0")), Some(&'p'));
    table.say("take back");
    table.say("yes");
    assert!(table.shows_game());
}

#[test]
fn a_piece_that_left_the_table_is_asked_for_by_name_or_done_without() {
    for (remedy, on_d5) in [(None, Some('p')), (Some("play on"), None)] {
        let mut table = Table::standard();
        table.play("e4 d5");
        table.by_hand("-d5 off -e4 +d5");
        table.say("take back");
        let asked = table.say("yes");
        assert!(asked.contains("Please put a black pawn on ") && asked.ends_with("to do without it."), "{asked}");
        let wanted = table.lit("#ff0000 pulse");
        match remedy {
            Some(words) => table.say(words),
            None => table.by_hand(&format!("p +{wanted}")),
        };
        assert_eq!((table.on("e4"), table.on("d5"), table.question()), (Some('P'), on_d5, ""));
        table.say("exd5");
        assert!(table.history() == "e4 d5 exd5" && table.shows_game());
    }
}

#[test]
fn a_move_by_hand_is_charged_up_to_the_instant_that_it_was_put_down() {
    let mut table = Table::with(START, "clock = '5+0'");
    table.hand("7.75 -e2 +e4 9.75");
    assert_eq!(table.session.clock_faces(), ["4:50", "4:50"]);
}

#[test]
fn a_takeback_that_a_hand_has_begun_is_finished_by_the_gantry() {
    for (moves, undone, rest) in [("e4", "-e4 +e2", 7.0), ("e4", "-e4 +e2", 0.0), ("e4 d5 exd5", "-d5 +e4", 7.0)] {
        let mut table = Table::standard();
        table.play(moves);
        table.hand(undone);
        table.wait(rest);
        table.say("take back");
        table.say("yes");
        table.after(10.0);
        assert!(table.question().is_empty() && table.shows_game(), "{moves}, {rest} s");
    }
}

#[test]
fn an_illegal_move_by_hand_hears_why() {
    for (fen, verbs, reason) in [
        (START, "-e2 +e5", "White's pawn on e2 cannot reach e5. A pawn goes two squares at most"),
        (START, "-f1 +c4", "The way is blocked by the pawn on e2."),
        (START, "-e7 +e5", "The piece on e7 is Black's, and it is White's turn."),
        ("4k3/4r3/8/3p4/4P3/8/8/4K3 w - - 0 1", "-d5 off -e4 +d5", "The pawn on e4 is pinned to your king from e7."),
        ("4kr2/8/8/8/8/8/8/4K2R w K - 0 1", "-e1 +g1 -h1 +f1", "Your king would be in check on f1 from f8."),
    ] {
        let mut table = Table::at(fen);
        let said = [table.by_hand(verbs), table.after(3.0)].concat();
        assert!(said.starts_with(&format!("That is not a legal move. {reason}")), "{said}");
        assert_eq!((table.history().as_str(), table.question()), ("", "fix"));
    }
    let mut table = Table::standard();
    assert!([table.by_hand("-e2 off"), table.after(3.0)].concat().starts_with("The white pawn is missing from e2."));
}
