//! What a session and the engine tell each other.

use std::time::Duration;

use shakmaty::{Chess, Move};

use crate::coach::{Analysis, Evaluation, Wanted};
use crate::rules::Game;
use crate::settings::{LEVELS, Name};

/// A slow computer stops a search of an analysis after this long, however few positions it has seen.
const MOST_TIME: Duration = Duration::from_secs(20);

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
    /// How many positions it may search, if that is limited too.
    pub nodes: Option<u32>,
}

impl EngineQuery {
    /// At full strength, about the position after so many plies of a game.
    pub fn after(game: &Game, plies: usize) -> Self {
        Self {
            id: 0,
            game: 0,
            start: game.start().clone(),
            moves: game.plies().take(plies).map(|(_, chosen)| chosen).collect(),
            position: game.position_after(plies).clone(),
            level: *LEVELS.end(),
            time: MOST_TIME,
            nodes: None,
        }
    }

    /// One search of an analysis.
    pub fn of_analysis(analysis: &Analysis, Wanted { plies, nodes }: Wanted) -> Self {
        Self { nodes: Some(nodes), ..Self::after(analysis.game(), plies) }
    }
}

/// What it makes of it.
#[derive(Clone, Debug, PartialEq)]
pub struct EngineAnswer {
    /// A legal move.
    pub chosen: Move,
    /// How the mover stands.
    pub evaluation: Evaluation,
    /// What the engine calls itself.
    pub name: Option<Name>,
}
