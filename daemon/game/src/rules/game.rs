use serde::{Deserialize, Serialize};
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, Move, Position};

/// A move that has been made.
#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    /// The move.
    pub chosen: Move,
    /// How it is written.
    pub san: SanPlus,
    /// The position that it led to.
    pub after: Chess,
}

/// Why a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "these are the terms of the Laws of Chess")]
pub enum Reason {
    Checkmate,
    Stalemate,
    Resignation,
    Agreement,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// `None` is a draw.
    pub winner: Option<Color>,
    /// Why.
    pub reason: Reason,
}

impl Ending {
    /// As in PGN.
    pub fn result(self) -> &'static str {
        self.winner.map_or("1/2-1/2", |winner| winner.fold_wb("1-0", "0-1"))
    }
}

/// The course of one game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Game {
    start: Chess,
    played: Vec<Played>,
    /// Set once it is over.
    pub ending: Option<Ending>,
}

impl Game {
    /// A game that begins at `start`.
    pub fn starting_at(start: Chess) -> Self {
        Self { start, ..Self::default() }
    }

    /// The position before the first move.
    pub fn start(&self) -> &Chess {
        &self.start
    }

    /// The position now.
    pub fn position(&self) -> &Chess {
        self.played.last().map_or(&self.start, |played| &played.after)
    }

    /// The moves so far.
    pub fn played(&self) -> &[Played] {
        &self.played
    }

    /// Whether there is play that a new game would cut short.
    pub fn is_under_way(&self) -> bool {
        self.ending.is_none() && !self.played.is_empty()
    }

    /// Makes a move, which must be legal.
    pub fn play(&mut self, chosen: Move) -> &Played {
        let mut after = self.position().clone();
        let san = SanPlus::from_move_and_play_unchecked(&mut after, chosen);
        self.played.push_mut(Played { chosen, san, after })
    }

    /// Undoes the last plies, and any ending with them.
    pub fn take_back(&mut self, plies: usize) {
        self.played.truncate(self.played.len().saturating_sub(plies));
        self.ending = None;
    }

    /// The ending that the position brings about by itself, if it does.
    pub fn forced_ending(&self) -> Option<Ending> {
        let position = self.position();
        if position.is_checkmate() {
            Some(Ending { winner: Some(!position.turn()), reason: Reason::Checkmate })
        } else {
            position.is_stalemate().then_some(Ending { winner: None, reason: Reason::Stalemate })
        }
    }
}
