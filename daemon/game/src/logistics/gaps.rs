//! What only a hand can bring: the pieces that are in the bin, or have been taken off the table.

use cyberchess_table::Cell;
use itertools::Itertools;
use shakmaty::{Board, Piece, Role};

use super::{Layout, cell_of};

/// A square that lacks its piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gap {
    /// The square.
    pub cell: Cell,
    /// The physical piece to bring.
    pub piece: Piece,
    /// Whether a pawn stands in there, and must go.
    pub has_stand_in: bool,
}

/// The squares of `board` that the pieces off the table could fill.
pub fn gaps(layout: &Layout, board: &Board) -> Vec<Gap> {
    let mut to_be_had = layout.missing();
    let mut gaps = Vec::new();
    // A pawn stands in for another piece only if no pawn's square needs it.
    for (square, part) in board.iter().sorted_by_key(|(_, part)| part.role != Role::Pawn) {
        let cell = cell_of(square);
        let would_do = match layout.at(cell) {
            Some(piece) if piece == part => vec![],
            None if part.role != Role::King => vec![part, part.color.pawn()],
            _ => vec![part],
        };
        if let Some(place) = would_do.iter().find_map(|piece| to_be_had.iter().position(|spare| spare == piece)) {
            gaps.push(Gap { cell, piece: to_be_had.remove(place), has_stand_in: layout.at(cell).is_some() });
        }
    }
    gaps
}
