//! Squares as cells of the table.

use cyberchess_table::Cell;
use shakmaty::{File, Rank, Square};

/// The cell of a square.
pub fn cell_of(square: Square) -> Cell {
    Cell::of_square(square.file().into(), square.rank().into()).expect("the table has all 64 squares")
}

/// The square of a cell, unless it is a capture cell.
pub fn square_of(cell: Cell) -> Option<Square> {
    Some(Square::from_coords(File::new(cell.file()?.into()), Rank::new(cell.row().into())))
}
