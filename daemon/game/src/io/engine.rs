//! What a session and the engine tell each other.

use std::time::Duration;

use shakmaty::{Chess, Move};

use crate::settings::Name;

/// A position for the engine to think about.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct EngineQuery {
    /// What the answer must quote.
    pub id: u64,
    /// The same for all positions of one game.
    pub game: u64,
    pub start: Chess,
    pub moves: Vec<Move>,
    /// Where they lead.
    pub position: Chess,
    pub level: u16,
    pub time: Duration,
}

/// What it makes of it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EngineAnswer {
    /// A legal move.
    pub chosen: Move,
    /// How well the mover stands, in hundredths of a pawn.
    pub score: i32,
    /// What the engine calls itself.
    pub name: Option<Name>,
}
