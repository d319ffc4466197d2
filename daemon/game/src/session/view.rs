use std::collections::BTreeMap;

use cyberchess_table::Cell;
use shakmaty::Position;

use super::Session;
use crate::rules;

/// The state of a session, as clients see it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct View {
    /// The position.
    pub fen: String,
    /// The moves that can be made, in UCI.
    pub legal_moves: Vec<String>,
    /// The moves so far, in SAN.
    pub history: Vec<String>,
    /// As in PGN: `*` while the game goes on.
    pub result: &'static str,
    /// `playing`, `reviewing`, `paused`, `over`, `halted` or `no-board`.
    pub state: &'static str,
    /// What the board waits to be told, or nothing.
    pub question: &'static str,
    /// The moves that it proposes, in UCI.
    pub offers: Vec<String>,
    /// The physical pieces, by their letters in FEN.
    pub pieces: BTreeMap<Cell, char>,
    /// What the board said last.
    pub last_said: String,
}

impl Session {
    /// What clients see.
    pub fn view(&self) -> View {
        let position = self.game.position();
        let legal_moves = position.legal_moves().into_iter().filter(|_| self.game.ending.is_none());
        let standing_question = if self.gantry.is_halted() { "continue" } else { "" };
        View {
            fen: rules::fen(position),
            legal_moves: legal_moves.map(rules::uci).collect(),
            history: self.game.played().iter().map(|played| played.san.to_string()).collect(),
            result: self.game.ending.map_or("*", |ending| ending.result()),
            state: self.state(),
            question: self.question.as_ref().map_or(standing_question, Into::into),
            offers: self.question.iter().flat_map(|question| question.offers()).copied().map(rules::uci).collect(),
            pieces: self.porter.layout.clone().into(),
            last_said: self.last_said.clone(),
        }
    }

    fn state(&self) -> &'static str {
        let states = [
            (self.gantry.is_absent(), "no-board"),
            (self.gantry.is_halted(), "halted"),
            (self.game.ending.is_some(), "over"),
            (self.paused, "paused"),
            (self.review.is_some(), "reviewing"),
        ];
        states.into_iter().find(|(holds, _)| *holds).map_or("playing", |(_, state)| state)
    }

    /// Whether the magnet has let go of the last piece that is due, or cannot get to it.
    pub fn has_carried_all(&self) -> bool {
        self.porter.is_done() || self.is_at_rest()
    }

    /// Whether nothing more will move until someone acts.
    pub fn is_at_rest(&self) -> bool {
        !self.gantry.is_working()
    }
}
