//! Cats, dead reeds and first starts.

use cyberchess_game::io::{BoardEvent, Input, OrderFailure};
use cyberchess_game::logistics::Layout;
use cyberchess_game::session::Session;
use cyberchess_game::settings::Spelling;

use crate::harness::{START, Table, cell, configured, connected};
use crate::origins::typed;

#[test]
fn a_misplaced_piece_halts_the_game_until_it_is_put_back_and_gains_no_time() {
    let mut table = Table::with(START, "clock = '5+0'");
    let complaint = "That is not a legal move. The knight cannot reach b5. It jumps in an L shape. \
         The white knight is missing from b1. There should be no piece on b5. Put it right, or say \"fix it\".";
    assert_eq!(table.by_hand("-b1 +b5"), complaint);
    assert_eq!([table.lit("#ff0000 pulse"), table.lit("#ff0000 blink")], ["b1", "b5"]);
    assert_eq!(table.session.clock_faces(), ["4:55", "5:00"]);
    table.wait(60.0);
    assert_eq!(table.say("e4"), complaint);
    assert_eq!(table.session.clock_faces(), ["3:55", "5:00"]);
    assert_eq!(table.by_hand("-b5 +b1"), "Thank you. White to move.");
    assert_eq!(table.session.view().running, Some(shakmaty::Color::White));
}

#[test]
fn the_gantry_fixes_what_it_is_sure_of() {
    let mut table = Table::standard();
    table.by_hand("-b1 +b5 -h8 +h3");
    assert_eq!(table.say("fix it"), "I will put the pieces right.");
    assert!(table.shows_game() && table.question().is_empty());
}

#[test]
fn it_asks_which_piece_is_which_where_it_cannot_tell() {
    let mut table = Table::standard();
    table.by_hand("-b1 -h8 +c4 +f5");
    assert_eq!(table.say("fix it"), "I will put the pieces right. Is the piece on c4 a white knight?");
    assert_eq!(table.say("no"), "Is the piece on c4 a black rook?");
    table.say("yes");
    assert!(table.shows_game() && table.question().is_empty());
}

#[test]
fn a_dead_reed_can_be_ignored_for_good() {
    let mut table = Table::standard();
    table.dead = table.dead.with(cell("e2"));
    table.touch();
    assert!(table.after(6.0).contains("say \"ignore e2\""));
    table.say("ignore e2");
    table.play("e4 e5 Ne2 a6 Nf4");
    assert!(table.history() == "e4 e5 Ne2 a6 Nf4" && table.shows_game());
    assert_eq!(serde_json::to_value(table.session.record()).unwrap()["table"]["ignored"], serde_json::json!(["e2"]));
}

#[test]
fn the_game_goes_on_without_a_lost_piece() {
    let mut table = Table::standard();
    table.by_hand("-g1 off 3");
    assert_eq!(table.say("play on"), "We play on without it. White to move.");
    table.play("Nf3 e5 Nxe5 d6");
    assert_eq!((table.history().as_str(), table.on("e5"), table.question()), ("Nf3 e5 Nxe5 d6", None, ""));
}

#[test]
fn the_game_goes_on_without_the_gantry_which_catches_up_later() {
    let mut table = Table::standard();
    table.feed(typed("e4"));
    table.fail(OrderFailure::Failed("a motor driver reports a fault".into()));
    assert!(table.heard().contains("a motor driver reports a fault. Say \"play on\""));
    table.say("play on");
    table.play("d5 exd5");
    assert_eq!((table.history().as_str(), table.on("e2")), ("e4 d5 exd5", Some('P')));
    table.say("fix it");
    assert!(table.shows_game());
}

#[test]
fn nothing_moves_or_counts_while_a_player_feels_the_pieces() {
    let mut table = Table::standard();
    table.say("let me feel");
    assert_eq!(table.by_hand("-e2 +e4 10 -e4 +e2 -b1 +b5 10 -b5 +b1"), "");
    table.say("d4");
    assert_eq!((table.on("d2"), table.question()), (Some('P'), "done"));
    table.say("done");
    assert!(table.history() == "d4" && table.shows_game());
}

#[test]
fn a_first_start_has_the_starting_position_confirmed() {
    let mut table = Table::connect(configured(Session::default(), "clock = 'none'"), Layout::standard(), false);
    assert!(table.heard().ends_with("Are all the pieces in the starting position?"));
    table.say("e4");
    assert_eq!((table.history().as_str(), table.question()), ("", "position"));
    table.play("yes e4");
    assert!(table.history() == "e4" && table.shows_game());
}

#[test]
fn an_empty_table_is_filled_piece_by_piece() {
    let mut table = Table::connect(configured(Session::default(), "clock = 'none'"), Layout::EMPTY, false);
    for _ in 0..32 {
        let wanted = table.lit("#ff0000 pulse");
        let piece = Layout::standard().at(cell(&wanted)).unwrap();
        let request = format!("Please put a {} on {wanted},", cyberchess_game::english::names::piece(piece));
        assert!(table.heard().contains(&request), "{request}");
        table.hand(&format!("{} +{wanted} 2", piece.char()));
    }
    assert_eq!(table.heard(), "Thank you. White to move.");
    table.say("e4");
    assert!(table.history() == "e4" && table.shows_game());
}

#[test]
fn reeds_that_contradict_the_record_are_never_guessed_at() {
    let mut table = Table::standard();
    table.play("e4 d5 exd5 Qxd5 Nc3");
    table.pieces = Layout::standard();
    let mut table = table.restart();
    assert!(table.heard().ends_with("Are all the pieces in the starting position?"));
    assert!(table.say("yes").ends_with("Shall we resume it?"));
    table.say("yes");
    assert!(table.history() == "e4 d5 exd5 Qxd5 Nc3" && table.shows_game());
}

#[test]
fn the_game_waits_for_a_board_that_has_gone() {
    let mut table = Table::standard();
    table.feed(Input::Board(BoardEvent::Gone));
    assert!(table.say("e4").starts_with("I have lost the board."));
    table.feed(Input::Board(connected(true)));
    table.settle();
    assert!(table.history() == "e4" && table.shows_game());
}

#[test]
fn capture_cells_have_spoken_names() {
    let names = ["1,2", "11,7"].map(|name| Spelling::Letters.cell(cell(name)));
    assert_eq!(names, ["inner queenside 3", "outer kingside 8"]);
}

#[test]
fn a_hand_may_finish_what_it_interrupted() {
    let mut table = Table::standard();
    table.feed(typed("b4"));
    table.feed(typed("Nf6"));
    table.hand("-b2");
    table.fail(OrderFailure::Interrupted);
    assert!(table.by_hand("+b4 -g8 +f6").ends_with("Do the pieces stand as they do in the game?"));
    table.say("yes");
    assert!(table.shows_game() && table.question().is_empty());
}

#[test]
fn a_yes_that_ends_a_pause_does_not_lift_a_stop() {
    let mut table = Table::with(START, "clock = '10+0'");
    table.say("stop");
    table.after(400.0);
    table.say("time left");
    table.say("yes");
    table.say("e4");
    assert_eq!(table.history(), "e4");
    assert_eq!(table.on("e2"), Some('P'));
}

#[test]
fn a_new_build_that_may_not_move_says_so_before_it_asks_about_pieces() {
    let mut table = Table::unplugged(configured(Session::default(), "clock = 'none'"), Layout::standard());
    table.feed(Input::Start);
    table.feed(Input::Board(BoardEvent::Sensed(table.reeds().without(cell("f1")))));
    table.feed(Input::Board(connected(false)));
    table.fail(OrderFailure::Failed("the motors have not been tested".into()));
    table.wait(10.0);
    assert!(table.session.view().last_said.contains("the motors have not been tested"), "{}", table.heard());

    table.feed(Input::Board(BoardEvent::Sensed(table.reeds())));
    assert!(table.say("continue").ends_with("Are all the pieces in the starting position?"));
}
