//! An analysis that the engine is working on.

use shakmaty::Move;

use crate::coach::Analysis;

/// What an analysis is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// A game that was played here, whose mistakes become puzzles.
    OwnGame,
    RecordedGame,
    Standing,
    /// It is of the position with the other side to move.
    Threat,
    Hint,
    /// Whether this move, which has yet to be made, is a blunder.
    Caution(Move),
    /// Whether the solver's last move is good enough.
    Attempt,
}

pub struct Study {
    pub topic: Topic,
    pub analysis: Analysis,
}

impl Study {
    pub fn is_review(&self) -> bool {
        matches!(self.topic, Topic::OwnGame | Topic::RecordedGame)
    }
}
