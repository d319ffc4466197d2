use std::collections::BTreeMap;

use cyberchess_table::{Cell, CellSet};
use serde::{Deserialize, Serialize};
use shakmaty::{Board, File, Piece, Rank, Role, Square};

use super::{Carry, capture_cells};
use crate::wording;

/// The cell of a square.
pub fn cell_of(square: Square) -> Cell {
    Cell::of_square(square.file().into(), square.rank().into()).expect("the table has all 64 squares")
}

/// The square of a cell, unless it is a capture cell.
pub fn square_of(cell: Cell) -> Option<Square> {
    Some(Square::from_coords(File::new(cell.file()?.into()), Rank::new(cell.row().into())))
}

/// Which physical piece stands in which cell. A pawn that stands in for a queen is a pawn here.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<Cell, char>", into = "BTreeMap<Cell, char>")]
pub struct Layout([Option<Piece>; Cell::COUNT]);

/// The pieces that a position needs and the table lacks, even with pawns standing in.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the set is short of {}", wording::list(.0.iter().map(|piece| format!("a {}", wording::piece(*piece))), "and"))]
pub struct Shortage(pub Vec<Piece>);

impl Layout {
    /// No pieces at all.
    pub const EMPTY: Self = Self([None; Cell::COUNT]);

    /// The 32 pieces on their first squares.
    pub fn standard() -> Self {
        Board::new().iter().map(|(square, piece)| (cell_of(square), piece)).collect()
    }

    /// The whole set showing `board`, with the other pieces in their capture cells.
    pub fn showing(board: &Board) -> Result<Self, Shortage> {
        let set = Self::standard();
        let mut layout = set.cast(board)?;
        for (_, piece) in set.pieces() {
            if layout.count(piece) < set.count(piece)
                && let Some(cell) = layout.free_capture_cells(piece).first()
            {
                layout.put(*cell, Some(piece));
            }
        }
        Ok(layout)
    }

    /// Fails if these pieces are too few for `board`.
    pub fn can_show(&self, board: &Board) -> Result<(), Shortage> {
        self.cast(board).map(drop)
    }

    /// Which of these pieces would play which part on `board`. Where a kind runs out, spare pawns stand in.
    pub(super) fn cast(&self, board: &Board) -> Result<Self, Shortage> {
        // Pawns take their own parts first. Then come the pieces that are in place, and last the places of stand-ins.
        let mut parts: Vec<(Cell, Piece)> = board.iter().map(|(square, piece)| (cell_of(square), piece)).collect();
        parts.sort_by_key(|(cell, piece)| {
            (piece.role != Role::Pawn, self.at(*cell) != Some(*piece), self.at(*cell) == Some(piece.color.pawn()))
        });
        let (mut cast, mut lacking) = (Self::EMPTY, Vec::new());
        for (cell, part) in parts {
            let understudy = (part.role != Role::King).then_some(part.color.pawn());
            match [part].into_iter().chain(understudy).find(|piece| cast.count(*piece) < self.count(*piece)) {
                Some(piece) => cast.put(cell, Some(piece)),
                None => lacking.push(part),
            }
        }
        if lacking.is_empty() { Ok(cast) } else { Err(Shortage(lacking)) }
    }

    /// The piece in a cell.
    pub fn at(&self, cell: Cell) -> Option<Piece> {
        self.0[cell.index()]
    }

    /// Sets or clears a cell.
    pub fn put(&mut self, cell: Cell, piece: Option<Piece>) {
        self.0[cell.index()] = piece;
    }

    /// Moves a piece.
    pub fn apply(&mut self, Carry { from, to }: Carry) {
        self.0[to.index()] = self.0[from.index()].take();
    }

    /// Every piece with its cell.
    pub fn pieces(&self) -> impl Iterator<Item = (Cell, Piece)> + Clone {
        Cell::all().filter_map(|cell| Some((cell, self.at(cell)?)))
    }

    /// The cells that hold a piece.
    pub fn occupied(&self) -> CellSet {
        self.pieces().map(|(cell, _)| cell).collect()
    }

    /// How many of one kind are on the table.
    pub fn count(&self, kind: Piece) -> usize {
        self.0.iter().filter(|piece| **piece == Some(kind)).count()
    }

    /// Whether the 64 squares show `board`, with or without stand-ins.
    pub fn shows(&self, board: &Board) -> bool {
        Square::ALL.into_iter().all(|square| match (board.piece_at(square), self.at(cell_of(square))) {
            (Some(part), Some(piece)) => piece == part || (piece == part.color.pawn() && part.role != Role::King),
            (part, piece) => part == piece,
        })
    }

    /// The squares of `board` on which a pawn stands in, each with the piece that it stands for.
    pub fn stand_ins<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = (Square, Piece)> + 'a {
        board
            .iter()
            .filter(|(square, part)| part.role != Role::Pawn && self.at(cell_of(*square)) == Some(part.color.pawn()))
    }

    /// Where a captured piece can go: its own free cells, or any free capture cell if hands have filled those.
    pub(super) fn free_capture_cells(&self, piece: Piece) -> Vec<Cell> {
        let own: Vec<Cell> = capture_cells::cells_for(piece).filter(|cell| self.at(*cell).is_none()).collect();
        if own.is_empty() {
            Cell::all().filter(|cell| !cell.is_square() && self.at(*cell).is_none()).collect()
        } else {
            own
        }
    }

    /// The capture cells that hold a piece of this kind.
    pub fn spares(&self, kind: Piece) -> impl Iterator<Item = Cell> + Clone {
        self.pieces().filter(move |(cell, piece)| *piece == kind && !cell.is_square()).map(|(cell, _)| cell)
    }
}

impl FromIterator<(Cell, Piece)> for Layout {
    fn from_iter<I: IntoIterator<Item = (Cell, Piece)>>(pieces: I) -> Self {
        let mut layout = Self::EMPTY;
        pieces.into_iter().for_each(|(cell, piece)| layout.put(cell, Some(piece)));
        layout
    }
}

impl From<Layout> for BTreeMap<Cell, char> {
    fn from(layout: Layout) -> Self {
        layout.pieces().map(|(cell, piece)| (cell, piece.char())).collect()
    }
}

impl TryFrom<BTreeMap<Cell, char>> for Layout {
    type Error = String;

    fn try_from(letters: BTreeMap<Cell, char>) -> Result<Self, String> {
        let read = |(cell, letter)| Ok((cell, Piece::from_char(letter).ok_or(format!("{letter:?} is not a piece"))?));
        let layout: Self = letters.into_iter().map(read).collect::<Result<_, String>>()?;
        let set = Self::standard();
        let surplus = layout.pieces().find(|(_, piece)| layout.count(*piece) > set.count(*piece));
        match surplus {
            Some((_, piece)) => Err(format!("it has one {} more than a set", wording::piece(piece))),
            None => Ok(layout),
        }
    }
}
