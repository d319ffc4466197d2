use cyberchess_game::logistics::{Bases, Carry, Costs, Layout, Speeds, Ways, owner_of, plan_move, plan_set_up};
use shakmaty::{Board, Chess, Position};

use crate::harness::{cell, position, random_game, speeds};

fn ways_at(speeds: Speeds) -> Ways {
    Ways::new(Costs::new(speeds, Default::default()), Bases([0.5; 6]))
}

fn ways() -> Ways {
    ways_at(speeds())
}

fn carry_out(layout: &mut Layout, carries: &[Carry]) {
    for carry in carries {
        assert!(layout.at(carry.from).is_some() && layout.at(carry.to).is_none(), "{carry:?}");
        layout.apply(*carry);
    }
}

fn assert_tidy(layout: &Layout, board: &Board) {
    assert!(layout.shows(board) && layout.pieces().count() == 32, "{board}");
    assert!(layout.pieces().all(|(cell, piece)| cell.is_square() || owner_of(cell) == Some(piece)));
}

#[test]
fn random_games_keep_every_piece_in_its_place() {
    let ways = ways();
    for seed in 0..100 {
        let (mut layout, mut carriage) = (Layout::standard(), cell("a1"));
        for (chosen, after) in random_game(seed, 200) {
            let carries = plan_move(&layout, chosen, after.board(), carriage, &ways);
            carry_out(&mut layout, &carries);
            assert_tidy(&layout, after.board());
            carriage = carries[carries.len() - 1].to;
        }
    }
}

#[test]
fn any_position_is_set_up_from_any_other() {
    let mut layout = Layout::standard();
    for seed in 0..40 {
        let (_, goal) = random_game(seed, 1 + 5 * seed as usize).pop().unwrap();
        let carries = plan_set_up(&layout, goal.board(), cell("e4"), &ways());
        carry_out(&mut layout, &carries);
        assert_tidy(&layout, goal.board());
        assert!(layout.stand_ins(goal.board()).all(|(_, part)| layout.spares(part).next().is_none()));
    }
}

#[test]
fn two_pieces_that_must_swap_take_three_carries() {
    let swapped = position("rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBKQBNR w - - 0 1");
    assert_eq!(plan_set_up(&Layout::standard(), swapped.board(), cell("a1"), &ways()).len(), 3);
    assert_eq!(plan_set_up(&Layout::standard(), Chess::default().board(), cell("a1"), &ways()), []);
}

#[test]
fn a_position_beyond_the_set_is_refused_by_name() {
    let refusal = cyberchess_game::rules::parse_fen("qqq1k3/ppppppp1/8/8/8/8/8/4K3 w - - 0 1").unwrap_err().to_string();
    assert!(refusal.contains("a set is too small for 7 black pawns and 3 black queens"), "{refusal}");
}

#[test]
fn captured_pieces_go_where_the_machine_at_hand_is_soonest_done() {
    // With an empty carriage that crawls, its way back matters more than the victim's way off the board.
    let crawling = ways_at(Speeds::from_millimetres(63.5, (200.0, 1_000.0), (20.0, 2_000.0), 0.25));
    let seconds_if_planned_for = |machine: &Ways| {
        let (mut layout, mut seconds) = (Layout::standard(), 0.0);
        for (chosen, after) in random_game(1, 100) {
            let carries = plan_move(&layout, chosen, after.board(), cell("e4"), machine);
            seconds += crawling.costs.plan(cell("e4"), &carries);
            carry_out(&mut layout, &carries);
        }
        seconds
    };
    assert!(seconds_if_planned_for(&crawling) < seconds_if_planned_for(&ways()));
}
