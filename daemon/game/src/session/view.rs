use std::collections::BTreeMap;

use cyberchess_table::Cell;
use shakmaty::{Color, Position};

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
    /// `playing`, `reviewing`, `asleep`, `over`, `halted` or `no-board`.
    pub state: &'static str,
    /// What the board waits to be told, or nothing.
    pub question: &'static str,
    /// The moves that it proposes, in UCI.
    pub offers: Vec<String>,
    /// Phrases that answer it.
    pub answers: Vec<String>,
    /// Whether the gantry is arranging a position, and not making a move.
    pub setting_up: bool,
    /// The time control, as it is written.
    pub time_control: String,
    /// White's and Black's milliseconds, and `white`, `black` or nothing for the clock that runs.
    pub clocks: (u64, u64, &'static str),
    /// Who plays White and Black: `human`, `engine` or `online`.
    pub players: (&'static str, &'static str),
    /// The engine's level.
    pub level: u16,
    /// The physical pieces, by their letters in FEN, or `?`.
    pub pieces: BTreeMap<Cell, char>,
    /// What the board said last.
    pub last_said: String,
}

impl Session {
    /// What clients see.
    pub fn view(&self) -> View {
        let position = self.game.position();
        let legal_moves = position.legal_moves().into_iter().filter(|_| self.game.ending.is_none());
        let clock = self.timing.clock.as_ref();
        let [white, black] =
            [Color::White, Color::Black].map(|side| clock.map_or(0, |clock| clock.left(side).as_millis() as u64));
        let player = |side| match self.online.game {
            Some(_) => {
                if self.is_here(side) {
                    "human"
                } else {
                    "online"
                }
            }
            None => self.settings.player(side).into(),
        };
        View {
            fen: rules::fen(position),
            legal_moves: legal_moves.map(rules::uci).collect(),
            history: self.game.played().iter().map(|played| played.san.to_string()).collect(),
            result: self.game.ending.map_or("*", |ending| ending.result()),
            state: self.state(),
            question: self.question_name(),
            offers: self.question().iter().flat_map(|question| question.offers()).copied().map(rules::uci).collect(),
            answers: self.replies(),
            setting_up: self.gantry.is_working() && self.porter.goal().is_some_and(|goal| goal.by.is_none()),
            time_control: self.time_control().to_string(),
            clocks: (white, black, self.timing.running.map_or("", |side| side.fold_wb("white", "black"))),
            players: (player(Color::White), player(Color::Black)),
            level: self.settings.level(),
            pieces: self.porter.layout.clone().into(),
            last_said: self.last_said.clone(),
        }
    }

    fn question_name(&self) -> &'static str {
        let about_a_move = self.question().filter(|question| !question.offers().is_empty());
        let names = [
            about_a_move.map(Into::into),
            self.watch.feeling.then_some("done"),
            self.trouble.as_ref().map(Into::into),
            self.question().map(Into::into),
            self.gantry.is_halted().then_some("continue"),
        ];
        names.into_iter().flatten().next().unwrap_or_default()
    }

    fn state(&self) -> &'static str {
        let states = [
            (self.gantry.is_absent() && !self.gantry.given_up, "no-board"),
            (self.asleep, "asleep"),
            (self.gantry.is_halted() || self.trouble.is_some(), "halted"),
            (self.game.ending.is_some(), "over"),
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
        !self.gantry.is_working() && !self.is_thinking()
    }

    /// Whether an answer from the engine is awaited.
    pub fn is_thinking(&self) -> bool {
        self.engine.is_thinking()
    }
}
