//! What a learner asks: the rules, the words of chess, and what holds in the position.

use cyberchess_game::rules::features::{self, PawnKind, Stuck};
use itertools::Itertools;
use shakmaty::{Bitboard, Board, Chess, Color, Position, Role, Square, attacks};

use crate::harness::{START, Table, random_game};

fn answers(fen: &str, questions: &[(&str, &str)]) {
    let mut table = Table::with(fen, "clock = 'none'");
    let before = table.session.record();
    for (question, wanted) in questions {
        let said = table.say(question);
        assert!(said.contains(wanted), "{question}: {said}");
    }
    assert_eq!(table.session.record(), before);
}

#[test]
fn rules_and_terms_are_explained_without_a_change_to_the_game() {
    answers(
        START,
        &[
            ("how does the horse move?", "L shape"),
            ("can pawns move backwards", "never back"),
            ("can a bishop jump over pieces?", "cannot jump"),
            ("what is a rook worth", "five pawns"),
            ("what's a fork?", "two or more enemy pieces"),
            ("what does en passant mean", "very next move"),
            ("explain castling", "two squares towards a rook"),
            ("how do I castle", "two squares towards a rook"),
            ("how does promotion work", "becomes a queen"),
            ("what is check", "when an enemy piece attacks him"),
            ("what is a draw", "nobody wins"),
            ("what does resign mean", "give the game up"),
            ("what is the fifty move rule", "no capture and no pawn move"),
            ("how do I win", "checkmate"),
            ("can I castle out of check", "may not be in check"),
            ("how do I get out of check", "White is not in check."),
            ("can my king move two squares", "Only in castling"),
            ("is a rook better than a knight", "a rook five"),
            ("why can't I castle", "The way is blocked"),
            ("why can't the knight go to d5", "cannot reach d5"),
            (
                "where is c2",
                "C2 is a light square. From White's side it is the third from the left, in the second row.",
            ),
            ("why can't my queen move", "The white queen on d1 cannot move: its own pieces are in the way."),
            ("is anything pinned", "Nothing is pinned."),
        ],
    );
}

#[test]
fn pins_pawns_and_stuck_pieces_are_told() {
    answers(
        "3qk3/7p/2n2n1p/1B4BP/P7/8/8/4K3 b - - 0 1",
        &[
            (
                "are there any pins",
                "The black knight on f6 is pinned to the black queen on d8 by the white bishop on g5.",
            ),
            ("is the knight on c6 pinned", "pinned to the black king on e8 by the white bishop on b5."),
            ("is my queen pinned", "No, it is not pinned."),
            ("why can't the knight on c6 move", "cannot move: that would put its own king in check."),
            ("why can't I move the pawn on h7", "a piece stands in front of it"),
            ("why can't the knight on f6 move", "e4"),
            ("are there any passed pawns", "White has a passed pawn on a4. Black has no passed pawns."),
            ("do I have doubled pawns", "Black has doubled pawns on h6 and h7."),
            ("does white have any isolated pawns", "White has isolated pawns on a4 and h5."),
            (
                "what colour is h8",
                "H8 is a dark square. From Black's side it is the first from the left, in the first row.",
            ),
        ],
    );
}

fn positions() -> impl Iterator<Item = Chess> {
    (0..).flat_map(|seed| random_game(seed, 120)).map(|(_, position)| position).take(10_000)
}

/// The pieces that would attack the one on `target` if that on `lifted` were gone, and do not now.
fn uncovered(board: &Board, lifted: Square, target: Square) -> Bitboard {
    let enemy = !board.color_at(target).unwrap();
    board.attacks_to(target, enemy, board.occupied().without(lifted))
        & !board.attacks_to(target, enemy, board.occupied())
}

#[test]
fn every_pin_uncovers_its_piece_and_no_pin_to_a_king_is_missed() {
    let mut count = 0;
    for position in positions() {
        let (board, pins) = (position.board(), features::pins(position.board()));
        assert!(pins.iter().all(|pin| uncovered(board, pin.pinned.0, pin.shielded.0) == pin.by.0.into()), "{board}");
        let shields_its_king =
            |square: &Square| uncovered(board, *square, board.king_of(board.color_at(*square).unwrap()).unwrap()).any();
        let to_kings = pins.iter().filter(|pin| pin.shielded.1.role == Role::King).map(|pin| pin.pinned.0);
        assert_eq!(Bitboard::from_iter(to_kings), board.occupied().into_iter().filter(shields_its_king).collect());
        count += pins.len();
    }
    assert!(count > 1_000, "{count}");
}

#[test]
fn a_pawn_is_passed_if_no_pawn_can_block_or_capture_it_on_its_way() {
    for (position, side) in positions().cartesian_product(Color::ALL) {
        let (board, step) = (position.board(), side.fold_wb(8, -8));
        let is_passed = |pawn: &Square| {
            let mut way = std::iter::successors(Some(*pawn), |square| square.offset(step));
            way.all(|at| (attacks::pawn_attacks(side, at).with(at) & board.by_piece(side.other().pawn())).is_empty())
        };
        let passed: Bitboard = board.by_piece(side.pawn()).into_iter().filter(is_passed).collect();
        assert_eq!(Bitboard::from_iter(features::pawns(board, side, PawnKind::Passed)), passed, "{board}");
    }
}

#[test]
fn the_reason_that_a_piece_is_stuck_holds() {
    let mut reasons = Vec::new();
    for position in positions() {
        let (board, king) = (position.board(), position.board().king_of(position.turn()).unwrap());
        for square in position.us() {
            let (reason, open) = (features::stuck(&position, square), board.attacks_from(square) & !position.us());
            assert_eq!(reason.is_none(), position.legal_moves().iter().any(|legal| legal.from() == Some(square)));
            let is_attacked = |at| board.attacks_to(at, !position.turn(), board.occupied().without(king)).any();
            let holds = match reason {
                None => true,
                Some(Stuck::HemmedIn) => open.is_empty(),
                Some(Stuck::Blocked) => (open & position.them()).is_empty() && board.pawns().contains(square),
                Some(Stuck::NoSafeSquare) => open.any() && open.into_iter().all(is_attacked),
                Some(Stuck::InCheck) => position.is_check(),
                Some(Stuck::Pinned) => uncovered(board, square, king).any() || position.maybe_ep_square().is_some(),
            };
            assert!(holds, "{reason:?} for {square} in {board}");
            reasons.extend(reason.filter(|reason| !reasons.contains(reason)));
        }
    }
    assert_eq!(reasons.len(), 5, "{reasons:?}");
}
