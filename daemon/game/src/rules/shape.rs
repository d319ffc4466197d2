//! The squares that a move touches.

use shakmaty::uci::UciMove;
use shakmaty::{CastlingSide, Move, Square};

/// Where the moving piece starts and ends. In castling that piece is the king.
pub fn ends(chosen: Move) -> (Square, Square) {
    match UciMove::from_standard(chosen) {
        UciMove::Normal { from, to, .. } => (from, to),
        _ => (chosen.to(), chosen.to()),
    }
}

/// Where the piece stands that a move takes.
pub fn victim_square(chosen: Move) -> Option<Square> {
    match chosen {
        Move::EnPassant { from, to } => Some(Square::from_coords(to.file(), from.rank())),
        _ => chosen.is_capture().then(|| chosen.to()),
    }
}

/// Where each piece that a move shifts starts and ends: one, or two in castling.
pub fn steps(chosen: Move) -> impl Iterator<Item = (Square, Square)> + Clone {
    let rook = |side: CastlingSide| (chosen.to(), Square::from_coords(side.rook_to_file(), chosen.to().rank()));
    [ends(chosen)].into_iter().chain(chosen.castling_side().map(rook))
}
