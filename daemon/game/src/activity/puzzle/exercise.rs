//! How far a puzzle has got, and what is made of each move in it.

use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move, Position};

use crate::coach::{Origin, Puzzle};
use crate::rules::Game;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stage {
    Solving,
    /// The board is playing the solution.
    Showing,
    Solved,
}

/// What its outcome counts for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Stake {
    /// The rating, and whether it comes back.
    Rating,
    /// Only whether it comes back, as the player has seen it before.
    Return,
    /// Nothing any more.
    Practice,
}

/// What is made of the solver's move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Judgement {
    Solves,
    /// It is right, and this is the reply.
    GoesOn(Move),
    Wrong,
    /// Only the engine can tell.
    Open,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Exercise {
    pub puzzle: Puzzle,
    pub stage: Stage,
    /// Whether it is a moment of a review, so that "next" means the next of those.
    pub is_from_review: bool,
    /// The wrong moves and the hints.
    pub slips: u32,
    pub stake: Stake,
}

impl Exercise {
    pub fn of(puzzle: Puzzle, stake: Stake) -> Self {
        Self { puzzle, stage: Stage::Solving, is_from_review: false, slips: 0, stake }
    }

    /// How many plies of `game` have come since the solver was first to move.
    pub fn plies_in(&self, game: &Game) -> usize {
        game.played().len().saturating_sub(self.puzzle.opening().played().len())
    }

    /// The solution's next move in `game`, unless that has left it.
    pub fn next_in(&self, game: &Game) -> Option<Move> {
        self.puzzle.solution().get(self.plies_in(game)).copied().filter(|next| game.position().is_legal(*next))
    }

    /// Of a move that would come next in `game`.
    pub fn judge_next(&self, game: &Game, chosen: Move) -> Judgement {
        self.judge(self.plies_in(game), game.position(), chosen)
    }

    /// Of the last move of `game`, if that is the solver's and still stands to be judged.
    pub fn judge_last(&self, game: &Game) -> Option<Judgement> {
        let is_awaited = self.stage == Stage::Solving && game.position().turn() != self.puzzle.solver();
        let ply = self.plies_in(game).checked_sub(1).filter(|_| is_awaited)?;
        Some(self.judge(ply, game.position_before(1)?, game.played().last()?.chosen))
    }

    fn judge(&self, ply: usize, position: &Chess, chosen: Move) -> Judgement {
        let solution = self.puzzle.solution();
        let is_expected = solution.get(ply) == Some(&chosen);
        match self.puzzle.origin() {
            _ if position.clone().play(chosen).is_ok_and(|after| after.is_checkmate()) => Judgement::Solves,
            Origin::OwnGame if is_expected => Judgement::Solves,
            Origin::OwnGame => Judgement::Open,
            Origin::Collection { .. } if is_expected => {
                solution.get(ply + 1).copied().map_or(Judgement::Solves, Judgement::GoesOn)
            }
            Origin::Collection { .. } => Judgement::Wrong,
        }
    }
}
