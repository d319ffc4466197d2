//! Whether a side could still mate by any series of legal moves, as the Laws ask in articles 5.1.2, 5.2.2 and 6.9.
//!
//! The answer is "no" only where that has been proved.

use std::collections::HashSet;

use shakmaty::attacks::{attacks, pawn_attacks};
use shakmaty::{Bitboard, Board, ByColor, Chess, Color, EnPassantMode, File, Position, Role, Square};

/// Enough to follow forced lines to their end.
const MOST_POSITIONS: usize = 1_000;

/// Whether neither side can, whatever is played. A forced line is left to be played out, as it soon ends by itself.
pub fn is_dead(position: &Chess) -> bool {
    Color::ALL.into_iter().all(|side| is_harmless(position, side))
}

fn is_harmless(position: &Chess, side: Color) -> bool {
    position.has_insufficient_material(side) || is_walled_off(position, side)
}

pub fn may_mate(start: &Chess, side: Color) -> bool {
    let mut seen = HashSet::new();
    let mut open = vec![start.clone()];
    while let Some(position) = open.pop() {
        if position.turn() != side && position.is_checkmate() {
            return true;
        }
        if is_harmless(&position, side) {
            continue;
        }
        let moves = position.legal_moves();
        if seen.len() + open.len() + moves.len() > MOST_POSITIONS {
            return true;
        }
        if seen.insert(position.clone()) {
            open.extend(moves.into_iter().filter_map(|legal| position.clone().play(legal).ok()));
        }
    }
    false
}

/// Whether a side's material could win against a defence that does not help it. Where in doubt, it could.
pub fn can_force_a_win(position: &Chess, side: Color) -> bool {
    let board = position.board();
    let own = board.by_color(side) & !board.kings();
    let is_one_minor_piece = own.count() == 1 && own.is_subset(board.knights() | board.bishops());
    let faces_a_bare_king = board.by_color(!side).count() == 1;
    let is_two_knights = own.count() == 2 && own.is_subset(board.knights());
    let is_a_book_draw = faces_a_bare_king && (is_two_knights || has_the_wrong_corner(board, side));
    !is_one_minor_piece && !is_a_book_draw && !is_harmless(position, side)
}

/// Whether it has only pawns on one edge and bishops that miss their last square, which the other king guards.
fn has_the_wrong_corner(board: &Board, side: Color) -> bool {
    [File::A, File::H].into_iter().any(|file| {
        let corner = Square::from_coords(file, (!side).backrank());
        let other_colour = if corner.is_light() { Bitboard::DARK_SQUARES } else { Bitboard::LIGHT_SQUARES };
        let useless = board.kings() | (board.pawns() & Bitboard::from_file(file)) | (board.bishops() & other_colour);
        board.by_color(side).is_subset(useless) && board.king_of(!side).is_some_and(|king| king.distance(corner) <= 1)
    })
}

/// Whether no pawn can ever move or be taken, and `side` can never get at the other king past them.
fn is_walled_off(position: &Chess, side: Color) -> bool {
    let board = position.board();
    let pawns = ByColor::new_with(|owner| board.by_piece(owner.pawn()));
    let is_blocked = |owner: Color| pawns[owner].shift(owner.fold_wb(8, -8)).is_subset(board.pawns());
    if !Color::ALL.into_iter().all(is_blocked) {
        return false;
    }
    let guarded = ByColor::new_with(|owner| all_of(pawns[owner], |pawn| pawn_attacks(owner, pawn)));
    let can_capture = guarded.white.intersects(pawns.black) || position.ep_square(EnPassantMode::Legal).is_some();
    if can_capture || position.is_check() {
        return false;
    }

    let mut kings_room = Bitboard::EMPTY;
    let mut checks = Bitboard::EMPTY;
    for (square, piece) in board.iter().filter(|(_, piece)| piece.role != Role::Pawn) {
        let is_king = piece.role == Role::King;
        let (their_pawns, their_guard) = (pawns[!piece.color], guarded[!piece.color]);
        let (room, reach) = range(board, square, if is_king { their_guard } else { Bitboard::EMPTY });
        if reach.intersects(their_pawns) || room.intersects(their_guard) {
            return false;
        }
        match (piece.color == side, is_king) {
            (true, false) => checks |= reach,
            (false, true) => kings_room = room,
            _ => {}
        }
    }
    !checks.intersects(kings_room)
}

/// Where a piece could ever stand and what it could ever attack, with only the pawns in its way.
fn range(board: &Board, start: Square, forbidden: Bitboard) -> (Bitboard, Bitboard) {
    let mut room = Bitboard::from(start);
    let Some(piece) = board.piece_at(start) else { return (room, Bitboard::EMPTY) };
    loop {
        let reach = all_of(room, |from| attacks(from, piece, board.pawns())) & !forbidden;
        let wider = room | (reach & !board.pawns());
        if wider == room {
            return (room, reach);
        }
        room = wider;
    }
}

fn all_of(squares: Bitboard, from_one: impl Fn(Square) -> Bitboard) -> Bitboard {
    squares.into_iter().fold(Bitboard::EMPTY, |all, square| all | from_one(square))
}
