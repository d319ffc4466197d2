//! What a look at a position shows.

use shakmaty::{Bitboard, Board, ByColor, Chess, Color, Move, Piece, Position, Role, Square};

use super::Game;

/// The pieces on some squares.
pub fn pieces_on(board: &Board, squares: Bitboard) -> Vec<(Square, Piece)> {
    let mut pieces: Vec<_> = board.iter().filter(|(square, _)| squares.contains(*square)).collect();
    pieces.sort_by_key(|(square, _)| square.coords());
    pieces
}

/// That side's pieces that bear on a square, pinned or not.
pub fn bearing_on(board: &Board, square: Square, side: Color) -> Vec<(Square, Piece)> {
    pieces_on(board, board.attacks_to(square, side, board.occupied()))
}

/// The position as it would be if that side had the move. There is none while the other side is in check.
pub fn with_mover(position: &Chess, side: Color) -> Option<Chess> {
    if position.turn() == side { Some(position.clone()) } else { position.clone().swap_turn().ok() }
}

/// Each capture that can be made, once however its pawn may be promoted.
pub fn captures(position: &Chess) -> Vec<Move> {
    let mut captures = position.capture_moves().to_vec();
    captures.retain(|capture| capture.promotion().is_none_or(|role| role == Role::Queen));
    captures.sort_by_key(|capture| (capture.to().coords(), capture.role()));
    captures
}

/// By the usual count of pawns.
pub fn worth(role: Role) -> u32 {
    [1, 3, 3, 5, 9, 0][usize::from(role) - 1]
}

/// Each side's material, by that count.
pub fn points(board: &Board) -> ByColor<u32> {
    ByColor::new_with(|side| pieces_on(board, board.by_color(side)).iter().map(|(_, piece)| worth(piece.role)).sum())
}

/// The pieces that a side has lost, or never had in this game, the greatest first.
pub fn losses(game: &Game, side: Color) -> Vec<Role> {
    let count = |board: &Board, role: Role| board.by_piece(role.of(side)).count();
    let never_had = |role| count(&Board::new(), role).saturating_sub(count(game.start().board(), role));
    let mut losses: Vec<Role> = Role::ALL.into_iter().flat_map(|role| vec![role; never_had(role)]).collect();
    let by_opponent = game.played().iter().filter(|played| played.after.turn() == side);
    losses.extend(by_opponent.filter_map(|played| played.chosen.capture()));
    losses.sort_by_key(|role| std::cmp::Reverse(*role));
    losses
}
