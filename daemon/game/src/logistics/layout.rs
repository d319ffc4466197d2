use std::collections::BTreeMap;

use cyberchess_table::{Cell, CellSet};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shakmaty::{Board, Piece, Role, Square};

use super::{Carry, Crowd, Kind, capture_cells, cell_of};
use crate::english::names;

const PIECES_IN_A_SET: usize = 32;
/// How a stranger is written.
const STRANGER: char = '?';

/// Which physical piece stands in which cell. A pawn that stands in for a queen is a pawn here.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "BTreeMap<Cell, char>", into = "BTreeMap<Cell, char>")]
pub struct Layout {
    known: [Option<Piece>; Cell::COUNT],
    /// The cells that hold something which hands have put there, and which could be more than one kind of piece.
    strangers: CellSet,
}

/// The pieces that a position needs and the table lacks, even with pawns standing in.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the set is short of {}", names::list(.0.iter().map(|piece| format!("a {}", names::piece(*piece))), "and"))]
pub struct Shortage(pub Vec<Piece>);

impl Layout {
    /// No pieces at all.
    pub const EMPTY: Self = Self { known: [None; Cell::COUNT], strangers: CellSet::EMPTY };

    /// The 32 pieces on their first squares.
    pub fn standard() -> Self {
        Board::new().iter().map(|(square, piece)| (cell_of(square), piece)).collect()
    }

    /// The whole set showing `board`, with the other pieces in their capture cells.
    pub fn showing(board: &Board) -> Result<Self, Shortage> {
        let set = Self::standard();
        let (mut layout, lacking) = set.cast(board);
        if !lacking.is_empty() {
            return Err(Shortage(lacking));
        }
        for (_, piece) in set.pieces() {
            if layout.count(piece) < set.count(piece)
                && let Some(cell) = layout.free_capture_cells(piece).first()
            {
                layout.put(*cell, Some(piece));
            }
        }
        Ok(layout)
    }

    /// The pieces of a set that are not known to be on the table.
    pub fn missing(&self) -> Vec<Piece> {
        let set = Self::standard();
        let kinds = set.pieces().map(|(_, piece)| piece).unique();
        kinds.flat_map(|kind| std::iter::repeat_n(kind, set.count(kind).saturating_sub(self.count(kind)))).collect()
    }

    /// The kinds of piece that a whole set would use for `board`, and of which the table has too few.
    pub fn lacking_for(&self, board: &Board) -> Vec<Piece> {
        let (wanted, _) = Self::standard().cast(board);
        wanted
            .pieces()
            .map(|(_, piece)| piece)
            .unique()
            .filter(|kind| self.count(*kind) < wanted.count(*kind))
            .collect()
    }

    /// Which of these pieces would play which part on `board`, and the parts that are left over. Where a kind runs
    /// out, spare pawns stand in.
    pub(super) fn cast(&self, board: &Board) -> (Self, Vec<Piece>) {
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
        (cast, lacking)
    }

    /// The piece in a cell.
    pub fn at(&self, cell: Cell) -> Option<Piece> {
        self.known[cell.index()]
    }

    /// Sets or clears a cell.
    pub fn put(&mut self, cell: Cell, piece: Option<Piece>) {
        self.known[cell.index()] = piece;
        self.strangers = self.strangers.without(cell);
    }

    /// Notes that a cell holds a piece of unknown kind.
    pub fn put_stranger(&mut self, cell: Cell) {
        self.known[cell.index()] = None;
        self.strangers = self.strangers.with(cell);
    }

    /// The cells that hold such a piece.
    pub fn strangers(&self) -> CellSet {
        self.strangers
    }

    /// Moves a piece.
    pub fn apply(&mut self, Carry { from, to }: Carry) {
        if let Some(piece) = self.at(from) {
            self.put(to, Some(piece));
        } else if self.strangers.contains(from) {
            self.put_stranger(to);
        }
        self.put(from, None);
    }

    /// Moves some pieces from square to square all at once, so that two may change places.
    pub fn shift(&mut self, steps: impl Iterator<Item = (Square, Square)> + Clone) {
        let before = self.clone();
        steps.clone().for_each(|(from, _)| self.put(cell_of(from), None));
        for (from, to) in steps.map(|(from, to)| (cell_of(from), cell_of(to))) {
            if let Some(piece) = before.at(from) {
                self.put(to, Some(piece));
            } else if before.strangers.contains(from) {
                self.put_stranger(to);
            }
        }
    }

    /// How many pieces must be carried, at least, before the squares show `board`.
    pub fn carries_to(&self, board: &Board) -> usize {
        let of_kind = |kind: Piece| {
            let wanted: CellSet = board.by_piece(kind).into_iter().map(cell_of).collect();
            let standing: CellSet = self.pieces().filter(|(_, piece)| *piece == kind).map(|(cell, _)| cell).collect();
            (wanted - standing).len().max(((standing & CellSet::SQUARES) - wanted).len())
        };
        Board::new().iter().map(|(_, piece)| piece).unique().map(of_kind).sum()
    }

    /// Forgets whatever is outside `cells`.
    pub fn keep_only(&mut self, cells: CellSet) {
        (!cells).iter().for_each(|cell| self.put(cell, None));
    }

    /// Every known piece with its cell.
    pub fn pieces(&self) -> impl Iterator<Item = (Cell, Piece)> + Clone {
        Cell::all().filter_map(|cell| Some((cell, self.at(cell)?)))
    }

    /// The cells that hold a piece.
    pub fn occupied(&self) -> CellSet {
        self.pieces().map(|(cell, _)| cell).collect::<CellSet>() | self.strangers
    }

    /// The pieces, as far as they take up room.
    pub fn crowd(&self) -> Crowd {
        let known: Crowd = self.pieces().map(|(cell, piece)| (cell, Kind::of_letter(piece.char()))).collect();
        known.on(self.occupied())
    }

    /// How many of one kind are on the table.
    pub fn count(&self, kind: Piece) -> usize {
        self.known.iter().filter(|piece| **piece == Some(kind)).count()
    }

    /// Whether the 64 squares show `board`, with or without stand-ins. A square whose piece is lost may be empty.
    pub fn shows(&self, board: &Board) -> bool {
        let is_lost = |part: Piece| {
            let on_squares = self.pieces().filter(|(cell, piece)| cell.is_square() && *piece == part).count();
            on_squares < board.by_piece(part).count() && self.pieces().count() < PIECES_IN_A_SET
        };
        (self.strangers & CellSet::SQUARES).is_empty()
            && Square::ALL.into_iter().all(|square| match (board.piece_at(square), self.at(cell_of(square))) {
                (Some(part), Some(piece)) => piece == part || (piece == part.color.pawn() && part.role != Role::King),
                (part, piece) => part == piece || part.is_some_and(is_lost),
            })
    }

    /// The squares of `board` on which a pawn stands in, each with the piece that it stands for.
    pub fn stand_ins<'a>(&'a self, board: &'a Board) -> impl Iterator<Item = (Square, Piece)> + 'a {
        board
            .iter()
            .filter(|(square, part)| part.role != Role::Pawn && self.at(cell_of(*square)) == Some(part.color.pawn()))
    }

    /// Where a captured piece can go: its own free cells, or any free capture cell if hands have filled those.
    pub fn free_capture_cells(&self, piece: Piece) -> Vec<Cell> {
        let free = !self.occupied() - CellSet::SQUARES;
        let own: Vec<Cell> = capture_cells::cells_for(piece).filter(|cell| free.contains(*cell)).collect();
        if own.is_empty() { free.iter().collect() } else { own }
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
        let strangers = layout.strangers.iter().map(|cell| (cell, STRANGER));
        layout.pieces().map(|(cell, piece)| (cell, piece.char())).chain(strangers).collect()
    }
}

impl TryFrom<BTreeMap<Cell, char>> for Layout {
    type Error = String;

    fn try_from(letters: BTreeMap<Cell, char>) -> Result<Self, String> {
        let mut layout = Self::EMPTY;
        for (cell, letter) in letters {
            match Piece::from_char(letter) {
                None if letter == STRANGER => layout.put_stranger(cell),
                piece => layout.put(cell, Some(piece.ok_or(format!("{letter:?} is not a piece"))?)),
            }
        }
        let set = Self::standard();
        let surplus = layout.pieces().find(|(_, piece)| layout.count(*piece) > set.count(*piece));
        match surplus {
            Some((_, piece)) => Err(format!("it has one {} more than a set", names::piece(piece))),
            None => Ok(layout),
        }
    }
}
