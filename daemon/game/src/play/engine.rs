//! What the engine has been asked. Running it is someone else's business.

use std::time::Duration;

use shakmaty::{Chess, Position};

use super::Study;
use crate::clock::Clock;
use crate::coach::Wanted;
use crate::io::EngineQuery;
use crate::rules::{Game, Heading};
use crate::settings::{LEVELS, Name};

const USUAL_TIME: Duration = Duration::from_millis(400);
const TIME_AT_FULL_STRENGTH: Duration = Duration::from_secs(3);
/// On a clock it spends this share of what is left, at most.
const MOVES_TO_GO: u32 = 30;
const MOST_FAILURES: u8 = 3;

/// What an answer is wanted for.
pub enum Errand {
    Move,
    DrawOffer,
    /// This search of this study.
    Study(Wanted, Box<Study>),
}

#[derive(Default)]
pub struct Engine {
    last_id: u64,
    game: u64,
    name: Option<Name>,
    /// What the last query is for, and what then stood on the board, until it is answered.
    asked: Option<(Errand, Chess)>,
    failures: u8,
}

impl Engine {
    /// Only its own moves are weakened to `level`.
    pub fn ask(&mut self, errand: Errand, game: &Game, level: u16, clock: Option<&Clock>) -> EngineQuery {
        let position = game.position().clone();
        let strongest = *LEVELS.end();
        let (level, usual) = match &errand {
            Errand::Move if level == strongest => (level, TIME_AT_FULL_STRENGTH),
            Errand::Move => (level, USUAL_TIME),
            Errand::DrawOffer | Errand::Study(..) => (strongest, USUAL_TIME),
        };
        let affordable = clock.map_or(usual, |clock| clock.left(position.turn()) / MOVES_TO_GO);
        self.last_id += 1;
        let query = match &errand {
            Errand::Study(wanted, study) => EngineQuery::of_analysis(&study.analysis, *wanted),
            Errand::Move | Errand::DrawOffer => {
                EngineQuery { level, time: usual.min(affordable), ..EngineQuery::after(game, game.played().len()) }
            }
        };
        self.asked = Some((errand, position));
        EngineQuery { id: self.last_id, game: self.game, ..query }
    }

    pub fn start_game(&mut self) {
        self.game += 1;
    }

    pub fn set_name(&mut self, name: Option<Name>) {
        self.name = name;
    }

    /// How it is named among a game's players.
    pub fn title(&self, level: u16) -> String {
        Heading::engines_title(self.name.as_ref().map_or("Computer", Name::as_str), level)
    }

    /// The errand whose answer is awaited.
    pub fn errand(&self) -> Option<&Errand> {
        self.asked.as_ref().map(|(errand, _)| errand)
    }

    pub fn is_about(&self, position: &Chess) -> bool {
        self.asked.as_ref().is_some_and(|(_, about)| about == position)
    }

    pub fn call_off(&mut self) {
        self.asked = None;
    }

    /// Takes delivery of an answer, and returns what it was for unless it is stale.
    pub fn collect(&mut self, id: u64, position: &Chess) -> Option<Errand> {
        let is_awaited = id == self.last_id && self.is_about(position);
        self.asked.take_if(|_| is_awaited).map(|(errand, _)| errand)
    }

    pub fn note_failure(&mut self) {
        self.failures += 1;
    }

    /// Whether it has failed so often that it is left alone until someone says so.
    pub fn is_given_up(&self) -> bool {
        self.failures >= MOST_FAILURES
    }

    pub fn forgive(&mut self) {
        self.failures = 0;
    }
}
