//! Answers to a player's questions, and settings that have been changed.

use itertools::Itertools;
use shakmaty::{Board, ByColor, Color, File, Move, Piece, Rank, Role, Square};

use crate::clock::Clock;
use crate::command::Preference;
use crate::command::Term;
use crate::people::Occupant;
use crate::rules::features::{PawnKind, Pin, Stuck};
use crate::rules::{Game, Illegal, Summary, Turn};
use crate::settings::{Delivery, Name};

const LAST_PLIES: usize = 4;

pub enum Report<'a> {
    MovesOf(Piece, Square, &'a [Move]),
    PieceOn(Square, Option<Piece>),
    PlacesOf(Piece, &'a Board),
    AllPieces(Color, &'a Board),
    LastMoves(Vec<(Color, Move)>),
    TimeLeft(Option<&'a Clock>),
    /// What was said before.
    Again(&'a str),
    ThereIsMore,
    /// With a move that is legal here.
    Help(Option<Move>),
    Topic(&'a str, &'a [&'a str]),
}

impl Report<'_> {
    pub fn last_moves_of(game: &Game) -> Self {
        Self::LastMoves(game.plies().tail(LAST_PLIES).collect())
    }
}

pub enum SettingMessage {
    /// With how the voice now sounds, and the player whose own setting it is.
    Changed(Preference, Delivery, Option<Name>),
    NotListening,
    Listening,
    WakeWords,
    Flipped,
}

/// Pieces, each on its square.
pub type Placed = Vec<(Square, Piece)>;

pub enum Teaching {
    Term(Term),
    HowItMoves(Role),
    /// Where it is, as that side sees it.
    Square(Square, Color),
    Pin(Pin),
    NotInCheck(Color),
    NoPins,
    NotPinned,
    Pawns(Color, PawnKind, Vec<Square>),
    Stuck(Square, Piece, Stuck),
}

pub enum Survey {
    /// With the mover's name, if it is known.
    Turn(Turn, Option<Name>),
    /// With the level of the computer.
    Players(ByColor<(Occupant, Option<Name>)>, u16),
    MoveNumber(Summary),
    /// That side's king, and what gives it check.
    Check(Color, Placed),
    Legal(Color, Vec<Move>),
    NotLegal(Illegal),

    /// A square, what stands on it, and the pieces that bear on it.
    Attackers(Square, Option<Piece>, Placed),
    Defenders(Square, Option<Piece>, Placed),
    Targets(Square, Piece, Placed),
    Wards(Square, Piece, Placed),
    NothingThreatened(Color),
    /// None of the several pieces of that kind is attacked.
    NoneAttacked(Piece),
    Undefended(Color, Placed),
    LegalMoves(Color, Vec<Move>),
    Diagonal(Square, Square, Placed),
    Captures(Color, Vec<Move>),

    Losses(Color, Vec<Role>),
    Material(ByColor<u32>),
    Rank(Rank, Placed),
    File(File, Placed),
    /// A move's number, and its one or two plies.
    FullMove(u32, Vec<(Color, Move)>),
    NoSuchMove(u32),
}
