//! What a session and the state folder tell each other. Each [`Filing`] gets one [`Filed`], in order, before any other
//! input.

use crate::catalogue::{Entry, Findings, Mark, Search, Unfiled};
use crate::coach::{Puzzle, PuzzleId};
use crate::command::Intent;
use crate::message::FileTask;
use crate::prompt::Purpose;
use crate::rules::Summary;
use crate::saved::SavedGame;

/// Work on the files.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum Filing {
    /// Use the library of games.
    Library(LibraryTask),
    /// Store the session's record, and say how that went, as the board is about to rest.
    Secure(Rest),
    /// Find the puzzle with this id.
    Puzzle(PuzzleId),
    /// Find some puzzles that are as near to a `rating` as can be, and that have not been `seen`.
    Puzzles { rating: u16, seen: Vec<PuzzleId> },
}

/// Work on the library of games.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum LibraryTask {
    /// Add these lines to their games.
    Keep(Vec<Unfiled>),
    /// Mark the end of the `game` with a `slot`, or else with its `own` or the first free one. A slot that is in use
    /// needs `replace`, unless it is the game's own.
    Save { slot: Option<u32>, own: Option<u32>, replace: bool, game: Box<SavedGame> },
    /// List the slots.
    List(Purpose),
    /// Make a `search` for some `intent`, and list the latest games that fit, at `most` so many.
    Find { intent: Intent, search: Search, most: usize },
    /// Read one.
    Fetch(Intent, Mark),
    /// Remove a game or a slot.
    Delete(Mark),
}

/// How the board is to rest.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Rest {
    Pause,
    /// A pause, for a game that has just been saved in a slot.
    Adjournment,
    PowerOff,
}

/// Whether the record is on the disk.
#[derive(Clone, Debug, PartialEq)]
pub enum Storage {
    /// It is.
    Stored,
    /// It is not, for this cause.
    Failed(String),
    /// There is no state folder, so nothing ever is.
    Absent,
}

/// What has come of a [`Filing`].
#[derive(Clone, Debug, PartialEq)]
pub enum Filed {
    /// The lines are stored, and those that wanted a slot have these. Or none is stored, for this cause.
    Kept(Result<Vec<u32>, String>),
    /// The game is in this slot.
    Saved(u32),
    /// This slot holds another game, of the players with these names.
    Taken(u32, Vec<String>),
    /// The slots that are in use.
    Listed(Purpose, Vec<(u32, Summary, Entry)>),
    /// What that search has found.
    Found(Intent, Search, Findings),
    /// The line that was asked for.
    Fetched(Intent, Mark, Box<SavedGame>),
    /// That is gone.
    Deleted(Mark),
    /// The puzzles that were found.
    Puzzles(Vec<Puzzle>),
    /// The task has failed, for this cause.
    Failed(FileTask, String),
    /// How the record has fared.
    Secured(Rest, Storage),
}
