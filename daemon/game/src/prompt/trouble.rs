use std::collections::BTreeMap;

use cyberchess_table::{Cell, CellSet};
use shakmaty::{Bitboard, Board, Color, Move, Piece};

use crate::logistics::{Gap, cell_of};
use crate::rules::{Ending, Illegal};

/// What is wrong with the table. Any of this halts the game and its clocks.
#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum Trouble {
    /// Pieces are `missing` from some cells, and the `extra` cells should hold none. If that looks like a move, it is
    /// `illegal` for this reason.
    #[strum(serialize = "fix")]
    Disorder { missing: Vec<(Cell, Option<Piece>)>, extra: CellSet, illegal: Option<Illegal> },
    /// The reeds fit this position, which someone must confirm.
    Position(Board),
    /// The kings stand in the centre, to say that the game has ended so.
    Result(Ending),
    /// The pieces stand as they did so many `plies` ago, before the move that was then `undone`.
    #[strum(serialize = "take-back")]
    Undone { plies: usize, undone: (Color, Move) },
    /// Is it this `piece` in that `cell`?
    Identify { cell: Cell, piece: Piece },
    /// There is no telling what this is, so it must go.
    Remove(Cell),
    /// This `piece` is needed in that `cell`.
    Put { cell: Cell, piece: Piece },
    /// A hand must fill these `gaps` with pieces from off the table. The position `is_start` or another, and the table
    /// `has_bin` or not.
    Fetch { gaps: Vec<Gap>, is_start: bool, has_bin: bool },
}

impl Trouble {
    /// Whether it is one step of getting the pieces into place.
    pub(crate) fn is_chore(&self) -> bool {
        matches!(self, Self::Identify { .. } | Self::Remove(_) | Self::Put { .. } | Self::Fetch { .. })
    }

    /// Whether it is answered with yes or no.
    pub(crate) fn is_guess(&self) -> bool {
        matches!(self, Self::Position(_) | Self::Result(_) | Self::Undone { .. } | Self::Identify { .. })
    }

    /// The pieces that a hand is asked to bring, by their cells.
    pub fn wanted(&self) -> BTreeMap<Cell, Piece> {
        match self {
            Self::Put { cell, piece } => [(*cell, *piece)].into(),
            Self::Fetch { gaps, .. } => gaps.iter().map(|gap| (gap.cell, gap.piece)).collect(),
            _ => BTreeMap::new(),
        }
    }

    /// The cells that it is about.
    pub(crate) fn cells(&self) -> CellSet {
        match self {
            Self::Disorder { missing, extra, .. } => {
                missing.iter().map(|(cell, _)| *cell).collect::<CellSet>() | *extra
            }
            Self::Position(_) | Self::Undone { .. } => CellSet::SQUARES,
            Self::Result(_) => Bitboard::CENTER.into_iter().map(cell_of).collect(),
            Self::Fetch { .. } => self.wanted().into_keys().collect(),
            Self::Identify { cell, .. } | Self::Remove(cell) | Self::Put { cell, .. } => CellSet::EMPTY.with(*cell),
        }
    }
}
