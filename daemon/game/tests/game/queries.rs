//! What a player who cannot see is told, and what one who cannot hear is shown.

use cyberchess_game::io::Effect;
use cyberchess_game::message::Importance;

use crate::harness::Table;

#[test]
fn possible_moves_are_said_and_lit_for_either_side() {
    let mut table = Table::at("4k3/8/8/3p4/8/3Q4/P7/4K3 w - - 0 1");
    let queen = table.say("show possible moves for Q D3");
    assert!(queen.starts_with("The white queen on d3 can go to a3, a6, b1,") && queen.ends_with("and take on d5."));
    assert_eq!(table.say("D3 possible moves"), queen);
    assert_eq!(table.say("P A2"), "The white pawn on a2 can go to a3 or a4.");
    assert_eq!([table.lit("#00e6e6 pulse"), table.lit("#00e6e6 steady")], ["a2", "a3 a4"]);
    assert_eq!(table.say("show d5"), "The black pawn on d5 can go to d4.");
    assert_eq!(table.say("show h4"), "There is no piece on h4.");
    assert_eq!(table.history(), "");
}

#[test]
fn the_board_can_be_read_with_eyes_shut() {
    let mut table = Table::at("4k3/8/8/3p4/4P3/8/8/1N2K1N1 w - - 0 1");
    assert_eq!(table.say("what is on e4"), "There is a white pawn on e4.");
    assert_eq!(table.say("where are my knights"), "White has knights on b1 and g1.");
    assert_eq!(table.lit("#00e6e6 pulse"), "b1 g1");
    let all = "White has a king on e1; knights on b1 and g1; a pawn on e4. Black has a king on e8; a pawn on d5.";
    assert_eq!(table.say("read the board"), format!("{all} White to move."));
    table.play("exd5 Kd7");
    let moves = "White pawn e4 takes pawn on d5. Black king e8 to d7.";
    assert_eq!([table.say("last moves"), table.say("repeat")], [moves; 2]);
    assert_eq!(table.say("time left"), "There is no clock in this game.");
    assert!(table.say("help").starts_with("Say a move"));
}

#[test]
fn the_voice_can_be_changed_and_moves_are_never_dropped() {
    let mut table = Table::standard();
    assert_eq!((table.say("speak faster"), table.session.delivery().rate), ("Faster: 200 words a minute.".into(), 200));
    table.say("use NATO words");
    assert_eq!(table.say("Nf3"), "White knight golf 1 to foxtrot 3.");
    let last =
        table.effects.iter().rev().find_map(|effect| if let Effect::Say(line) = effect { Some(line) } else { None });
    assert_eq!(last.unwrap().importance, Importance::Essential);
}

#[test]
fn the_movers_half_and_the_last_move_are_lit() {
    let mut table = Table::standard();
    assert_eq!((table.lit(&table.light("a1")).split(' ').count(), table.light("a5")), (32, "dark".into()));
    let whites = table.light("a1");
    table.say("e4");
    assert_eq!([table.lit("#ffffff steady"), table.light("a1")], ["e2 e4", "dark"]);
    assert!(table.light("a5") != whites && table.light("a5") == table.light("h8") && table.light("a5") != "dark");
}
