//! What a player can ask of the coach.

use shakmaty::{ByRole, CastlingSide, Color, Role, Square};

use super::Whose;
use crate::coach::PuzzleId;
use crate::settings::Name;

/// Something that needs the whole board, so that a game must make way for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Activity {
    /// The puzzle with this id, or one that suits the player.
    Puzzle(Option<PuzzleId>),
    /// A mistake from one of the player's games.
    OwnPuzzle,
    /// The next moment of the last review.
    NextMistake,
    /// The moves of the opening that is called so.
    ShowOpening(Name),
    /// A game in which that side lacks so many pieces of each kind.
    Odds(Whose, ByRole<u8>),
    /// A game of Chess960, from the position with this number or from any.
    Chess960(Option<u16>),
}

/// A question that only the coach can answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Advice {
    /// Who is winning.
    Standing,
    /// What the side that has just moved would do if it could move again.
    Threat,
    /// What the opening is called.
    Opening,
    /// How the player does at puzzles.
    Rating,
}

/// A game to review.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Recorded {
    /// The one on the board, or else the last in the archive.
    Latest,
    /// The one with this number in the archive.
    Archived(u32),
    /// The one in this slot.
    Slot(u32),
}

/// A step in naming a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum Dictated {
    /// Begin with an empty board.
    #[strum(serialize = "dictate")]
    Start,
    /// Put a piece of this side, or of the last one's, on a square.
    Place(Option<Color>, Role, Square),
    /// Take the piece off this square, or the last one.
    Clear(Option<Square>),
    /// The last piece was meant for this square.
    #[strum(serialize = "place")]
    Amend(Square),
    /// That `side`, or either, may castle on that `wing`, or on either. Or it may not.
    #[expect(missing_docs, reason = "the fields are described with their variant")]
    Castling { side: Option<Color>, wing: Option<CastlingSide>, is_allowed: bool },
    /// That is all, and this side has the move.
    ToMove(Color),
}
