//! What a session and the state folder tell each other. Each [`Filing`] gets one [`Filed`], in order, before any other
//! input.

use serde::{Deserialize, Serialize};

use crate::coach::{Puzzle, PuzzleId};
use crate::prompt::Purpose;
use crate::rules::{Game, Summary};
use crate::saved::SavedGame;
use crate::wording::FileTask;
use crate::words::Recorded;

/// Work on the files.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum Filing {
    /// Put the present `game` in a `slot`, or in the first free one. One that is in use needs `replace`.
    Save { slot: Option<u32>, replace: bool, game: Box<SavedGame> },
    /// Keep a game that has ended, or is leaving the board.
    Keep(Place, Box<SavedGame>),
    /// List the slots.
    List(Purpose),
    /// Read one.
    Load(u32),
    /// Store the session's record, and say how that went, as the board is about to rest.
    Secure(Rest),
    /// Read a game that is to be reviewed.
    Recall(Recorded),
    /// Find the puzzle with this id.
    Puzzle(PuzzleId),
    /// Find some puzzles that are as near to a `rating` as can be, and that have not been `seen`.
    Puzzles { rating: u16, seen: Vec<PuzzleId> },
}

/// Where a game is kept: under this number, or under a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Place {
    Archive(Option<u32>),
    Slot(Option<u32>),
}

/// How the board is to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Rest {
    Pause,
    /// The same, for a game that has just been saved in a slot.
    Adjournment,
    PowerOff,
}

/// Whether something is on the disk.
#[derive(Clone, Debug, PartialEq)]
pub enum Storage<T = ()> {
    /// It is.
    Stored(T),
    /// It is not, for this cause.
    Failed(String),
    /// There is no state folder, so nothing ever is.
    Absent,
}

/// What has come of a [`Filing`].
#[derive(Clone, Debug, PartialEq)]
pub enum Filed {
    /// The game is in this slot.
    Saved(u32),
    /// This slot holds another game.
    Taken(u32),
    /// The game that was to be kept has this number.
    Kept(Storage<u32>),
    /// The slots that are in use, each with its game unless that is unreadable.
    Listed(Purpose, Vec<(u32, Option<Summary>)>),
    /// This slot holds this.
    Loaded(u32, Box<SavedGame>),
    /// The game that is to be reviewed.
    Recalled(Box<Game>),
    /// The puzzles that were found.
    Puzzles(Vec<Puzzle>),
    /// Saving or loading has failed, for this cause.
    Failed(FileTask, String),
    /// How the record has fared.
    Secured(Rest, Storage),
}
