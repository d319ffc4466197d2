//! What the engine has been asked. Running it is someone else's business.

use std::time::Duration;

use shakmaty::{ByColor, Chess, Move, Position};

use crate::clock::Clock;
use crate::coach::{Analysis, Wanted};
use crate::io::{Effect, EngineQuery, Outbox};
use crate::rules::Game;
use crate::settings::{LEVELS, Name};

const USUAL_TIME: Duration = Duration::from_millis(400);
const TIME_AT_FULL_STRENGTH: Duration = Duration::from_secs(3);
/// On a clock it spends this share of what is left, at most.
const MOVES_TO_GO: u32 = 30;
const MOST_FAILURES: u8 = 3;

/// What an analysis is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Topic {
    /// A whole game. If it was played here, its mistakes become puzzles for these players.
    Review(Option<ByColor<Option<Name>>>),
    Standing,
    /// It is of the position with the other side to move.
    Threat,
    Hint,
    /// Whether this move, which has yet to be made, is a blunder.
    Caution(Move),
    /// Whether the last move is good enough for the activity that has asked.
    LastMove,
}

/// An analysis that the engine is working on.
#[derive(Clone)]
pub struct Study {
    pub topic: Topic,
    pub analysis: Analysis,
}

/// What the engine is asked as a player.
#[derive(Clone, Copy, PartialEq)]
pub enum Decision {
    Move,
    DrawOffer,
}

/// What an answer is wanted for.
#[derive(Clone)]
pub enum Errand {
    Decide(Decision),
    /// This search of this study.
    Study(Wanted, Box<Study>),
}

#[derive(Clone, Default)]
pub struct Engine {
    last_id: u64,
    game: u64,
    /// What the last query is for, and what then stood on the board, until it is answered.
    asked: Option<(Errand, Chess)>,
    failures: u8,
}

impl Engine {
    /// Only its own moves are weakened to `level`.
    pub fn decide(&mut self, decision: Decision, game: &Game, level: u16, clock: Option<&Clock>, out: &mut Outbox) {
        let strongest = *LEVELS.end();
        let (level, usual) = match decision {
            Decision::Move if level == strongest => (level, TIME_AT_FULL_STRENGTH),
            Decision::Move => (level, USUAL_TIME),
            Decision::DrawOffer => (strongest, USUAL_TIME),
        };
        let affordable = clock.map_or(usual, |clock| clock.left(game.position().turn()) / MOVES_TO_GO);
        let query = EngineQuery { level, time: usual.min(affordable), ..EngineQuery::after(game, game.played().len()) };
        self.ask(Errand::Decide(decision), query, game.position(), out);
    }

    /// Has it make a study's next search, while the board shows `position`. A study that needs none is handed back.
    pub fn pursue(&mut self, study: Box<Study>, position: &Chess, out: &mut Outbox) -> Option<Box<Study>> {
        let Some(&wanted) = study.analysis.wanted().first() else { return Some(study) };
        let query = EngineQuery::of_analysis(&study.analysis, wanted);
        self.ask(Errand::Study(wanted, study), query, position, out);
        None
    }

    fn ask(&mut self, errand: Errand, query: EngineQuery, position: &Chess, out: &mut Outbox) {
        self.last_id += 1;
        self.asked = Some((errand, position.clone()));
        out.push(Effect::AskEngine(Box::new(EngineQuery { id: self.last_id, game: self.game, ..query })));
    }

    /// Has it forget its searches, which would colour the next ones.
    pub fn start_afresh(&mut self) {
        self.game += 1;
        self.asked = None;
    }

    pub fn is_thinking(&self) -> bool {
        self.asked.is_some()
    }

    pub fn decision(&self) -> Option<Decision> {
        if let Some((Errand::Decide(decision), _)) = self.asked { Some(decision) } else { None }
    }

    pub fn study(&self) -> Option<&Study> {
        if let Some((Errand::Study(_, study), _)) = &self.asked { Some(study) } else { None }
    }

    /// The review that it is making.
    pub fn review(&self) -> Option<&Study> {
        self.study().filter(|study| matches!(study.topic, Topic::Review(_)))
    }

    pub fn is_cautioning(&self) -> bool {
        self.study().is_some_and(|study| matches!(study.topic, Topic::Caution(_)))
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
