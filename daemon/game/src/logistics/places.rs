//! Squares as cells of the table, and a piece's way from one cell to another.

use cyberchess_table::Cell;
use serde::{Deserialize, Serialize};
use shakmaty::{File, Rank, Square};

/// The cell of a square.
pub fn cell_of(square: Square) -> Cell {
    Cell::of_square(square.file().into(), square.rank().into()).expect("the table has all 64 squares")
}

/// The square of a cell, unless it is a capture cell.
pub fn square_of(cell: Cell) -> Option<Square> {
    Some(Square::from_coords(File::new(cell.file()?.into()), Rank::new(cell.row().into())))
}

/// One piece's journey.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Carry {
    /// Where it stands.
    pub from: Cell,
    /// A free cell.
    pub to: Cell,
}

impl From<(Square, Square)> for Carry {
    fn from((from, to): (Square, Square)) -> Self {
        Self { from: cell_of(from), to: cell_of(to) }
    }
}
