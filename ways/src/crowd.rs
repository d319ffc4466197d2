//! The pieces, as far as they take up room.

use std::collections::HashMap;

use cyberchess_table::{Cell, CellSet};
use serde::{Deserialize, Serialize};

/// One piece's journey.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Carry {
    /// Where it stands.
    pub from: Cell,
    /// A free cell.
    pub to: Cell,
}

impl Carry {
    /// The carry that undoes this one.
    #[must_use]
    pub fn back(self) -> Self {
        Self { from: self.to, to: self.from }
    }
}

/// What decides a piece's width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "these are the pieces' names")]
pub enum Kind {
    Pawn,
    Knight,
    Bishop,
    Rook,
    Queen,
    King,
    /// It is taken to be the widest.
    Unknown,
}

impl Kind {
    /// Those that a set has, in the order of [`Bases`].
    pub const KNOWN: [Self; 6] = [Self::Pawn, Self::Knight, Self::Bishop, Self::Rook, Self::Queen, Self::King];

    /// White's letter in FEN, or a question mark.
    pub fn letter(self) -> char {
        ['P', 'N', 'B', 'R', 'Q', 'K', '?'][self as usize]
    }

    /// Reads either side's letter.
    pub fn of_letter(letter: char) -> Self {
        Self::KNOWN.into_iter().find(|kind| kind.letter().eq_ignore_ascii_case(&letter)).unwrap_or(Self::Unknown)
    }
}

/// The widths of the bases of a set, from the pawn to the king.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bases(pub [f64; 6]);

impl Bases {
    /// From the width for each letter, and the side of a cell, all in millimetres. Kinds that are left out get half a cell.
    pub fn from_millimetres(widths: &HashMap<String, f64>, pitch: f64) -> Self {
        Self(Kind::KNOWN.map(|kind| widths.get(&kind.letter().to_string()).map_or(0.5, |width| width / pitch)))
    }

    /// The width of one kind.
    pub fn of(self, kind: Kind) -> f64 {
        self.0.get(kind as usize).copied().unwrap_or_else(|| self.widest())
    }

    /// The greatest of them.
    pub fn widest(self) -> f64 {
        self.0.into_iter().fold(0.0, f64::max)
    }

    /// How far apart the centres of two pieces are when they touch.
    pub fn between(self, one: Kind, other: Kind) -> f64 {
        f64::midpoint(self.of(one), self.of(other))
    }

    /// How far a piece keeps from the middle of the bin, lest it fall in.
    pub fn off_the_bin(self, kind: Kind) -> f64 {
        self.of(kind).min(0.5)
    }
}

/// Which kind of piece stands in which cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Crowd([Option<Kind>; Cell::COUNT]);

impl Crowd {
    /// No pieces at all.
    pub const EMPTY: Self = Self([None; Cell::COUNT]);

    /// The piece in a cell.
    pub fn at(&self, cell: Cell) -> Option<Kind> {
        self.0[cell.index()]
    }

    /// Every piece with its cell.
    pub fn pieces(&self) -> impl Iterator<Item = (Cell, Kind)> {
        Cell::all().filter_map(|cell| Some((cell, self.at(cell)?)))
    }

    /// Each piece's letter, by the name of its cell.
    pub fn letters(&self) -> HashMap<String, String> {
        self.pieces().map(|(cell, kind)| (cell.to_string(), kind.letter().to_string())).collect()
    }

    /// The pieces on exactly these cells. One that this crowd lacks is of unknown kind.
    #[must_use]
    pub fn on(&self, cells: CellSet) -> Self {
        cells.iter().map(|cell| (cell, self.at(cell).unwrap_or(Kind::Unknown))).collect()
    }

    /// Empties a cell, and returns what stood there.
    pub fn lift(&mut self, cell: Cell) -> Kind {
        self.0[cell.index()].take().unwrap_or(Kind::Unknown)
    }

    /// Fills a cell.
    pub fn put(&mut self, cell: Cell, kind: Kind) {
        self.0[cell.index()] = Some(kind);
    }

    /// Moves a piece.
    pub fn apply(&mut self, Carry { from, to }: Carry) {
        let kind = self.lift(from);
        self.put(to, kind);
    }
}

impl FromIterator<(Cell, Kind)> for Crowd {
    fn from_iter<I: IntoIterator<Item = (Cell, Kind)>>(pieces: I) -> Self {
        let mut crowd = Self::EMPTY;
        pieces.into_iter().for_each(|(cell, kind)| crowd.put(cell, kind));
        crowd
    }
}
