//! The squares that a move touches.

use shakmaty::{File, Move, Square};

/// The two squares by which a move is named: where its piece starts and ends. In castling that piece is the king.
///
/// In Chess960 the king may stay, or go where a plain move would take it. So it is said to move onto its rook.
pub fn ends(chosen: Move) -> (Square, Square) {
    match (chosen, chosen.castling_side()) {
        (Move::Castle { king, rook }, Some(side)) if !is_unusual_castling(chosen) => {
            (king, Square::from_coords(side.king_to_file(), rook.rank()))
        }
        _ => (chosen.from().unwrap_or(chosen.to()), chosen.to()),
    }
}

/// Whether it is castling that only Chess960 has.
pub fn is_unusual_castling(chosen: Move) -> bool {
    let Move::Castle { king, rook } = chosen else { return false };
    king.file() != File::E || ![File::A, File::H].contains(&rook.file())
}

/// Where the piece stands that a move takes.
pub fn victim_square(chosen: Move) -> Option<Square> {
    match chosen {
        Move::EnPassant { from, to } => Some(Square::from_coords(to.file(), from.rank())),
        _ => chosen.is_capture().then(|| chosen.to()),
    }
}

/// Where each piece that a move shifts starts and ends: one, or in castling the king and then the rook. In Chess960
/// one of those may stay, or end where the other starts.
pub fn steps(chosen: Move) -> impl Iterator<Item = (Square, Square)> + Clone {
    let both = match (chosen, chosen.castling_side()) {
        (Move::Castle { king, rook }, Some(side)) => {
            let on = |file| Square::from_coords(file, rook.rank());
            [Some((king, on(side.king_to_file()))), Some((rook, on(side.rook_to_file())))]
        }
        _ => [Some(ends(chosen)), None],
    };
    both.into_iter().flatten().filter(|(from, to)| from != to)
}
