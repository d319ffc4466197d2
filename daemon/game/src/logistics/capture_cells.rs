//! Which capture cell is set aside for which piece.
//!
//! Each colour has cells on both sides of the table, in its own half. So a captured piece has a short way off the
//! board, and a short way home afterwards.

use cyberchess_table::Cell;
use shakmaty::{Color, Piece, Role};

/// From a colour's back rank towards the middle: the column beside the board, and the outer one.
const KINDS: [[Role; 2]; 4] =
    [[Role::Pawn, Role::Rook], [Role::Pawn, Role::Knight], [Role::Pawn, Role::Bishop], [Role::Pawn, Role::Queen]];

/// The kind of piece that belongs in `cell`, or `None` for a square.
pub fn owner_of(cell: Cell) -> Option<Piece> {
    let color = Color::from_white(cell.row() < Cell::ROWS / 2);
    let depth = color.fold_wb(cell.row(), Cell::ROWS - 1 - cell.row());
    let outer = cell.column() == 0 || cell.column() == Cell::COLUMNS - 1;
    (!cell.is_square()).then(|| Piece { color, role: KINDS[usize::from(depth)][usize::from(outer)] })
}

/// The capture cells of one kind of piece.
pub fn cells_for(piece: Piece) -> impl Iterator<Item = Cell> + Clone {
    Cell::all().filter(move |cell| owner_of(*cell) == Some(piece))
}
