use std::time::Duration;

use serde::{Deserialize, Serialize};
use shakmaty::san::SanPlus;
use shakmaty::{Chess, Color, Move, Position};

use super::mating::{is_dead, may_mate};
use super::{Heading, MoveRequest, Past, Resolution};

/// A move that has been made.
#[derive(Clone, Debug, PartialEq)]
pub struct Played {
    /// The move.
    pub chosen: Move,
    /// How it is written.
    pub san: SanPlus,
    /// The position that it led to.
    pub after: Chess,
    /// What the mover's clock showed after it.
    pub clock: Option<Duration>,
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
    InsufficientMaterial,
    DeadPosition,
    ThreefoldRepetition,
    FivefoldRepetition,
    FiftyMoves,
    SeventyFiveMoves,
    Timeout,
    /// A player has left an online game.
    Forfeit,
    /// It was broken off, and has no result.
    Abandoned,
}

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// `None` is a draw, unless the game was abandoned.
    pub winner: Option<Color>,
    /// Why.
    pub reason: Reason,
}

impl Ending {
    /// As in PGN.
    pub fn result(self) -> &'static str {
        let undecided = if self.reason == Reason::Abandoned { "*" } else { "1/2-1/2" };
        self.winner.map_or(undecided, |winner| winner.fold_wb("1-0", "0-1"))
    }

    /// An ending that nobody wins.
    pub fn without_winner(reason: Reason) -> Self {
        Self { winner: None, reason }
    }
}

/// How far a game has got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Summary {
    /// The number of the move.
    pub number: u32,
    /// Whose it is, or how the game ended.
    pub turn: Turn,
}

/// Whose move it is, if anyone's.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Turn {
    Of(Color),
    Over(Ending),
}

/// The course of one game.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Game {
    start: Chess,
    played: Vec<Played>,
    /// Set once it is over.
    pub ending: Option<Ending>,
    /// When and where it is played, and by whom.
    pub heading: Heading,
}

impl Game {
    /// A game that begins at `start`.
    pub fn starting_at(start: Chess) -> Self {
        Self { start, ..Self::default() }
    }

    /// The same with these moves made, which must be legal.
    pub fn of_moves(start: Chess, moves: &[Move]) -> Self {
        let mut game = Self::starting_at(start);
        for chosen in moves {
            game.play(*chosen, None);
        }
        game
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

    /// Each move so far, with its side.
    pub fn plies(&self) -> impl DoubleEndedIterator<Item = (Color, Move)> {
        self.played.iter().map(|played| (!played.after.turn(), played.chosen))
    }

    /// The position before the last so many plies, if there are as many.
    pub fn position_before(&self, plies: usize) -> Option<&Chess> {
        let kept = &self.played[..self.played.len().checked_sub(plies)?];
        Some(kept.last().map_or(&self.start, |played| &played.after))
    }

    /// The position after the first so many plies, or after all.
    pub fn position_after(&self, plies: usize) -> &Chess {
        self.played.iter().take(plies).next_back().map_or(&self.start, |played| &played.after)
    }

    /// Whose move it is, or how the game ended.
    pub fn turn(&self) -> Turn {
        self.ending.map_or(Turn::Of(self.position().turn()), Turn::Over)
    }

    /// Enough for a player to know it again.
    pub fn summary(&self) -> Summary {
        Summary { number: self.position().fullmoves().get(), turn: self.turn() }
    }

    /// Whether there is play that a new game would cut short.
    pub fn is_under_way(&self) -> bool {
        self.ending.is_none() && !self.played.is_empty()
    }

    /// What a request comes to as the next move. It may refer to the last, as "takes back" does.
    pub fn resolve(&self, request: MoveRequest) -> Resolution {
        request.after(&self.past(), self.position()).resolve(self.position())
    }

    /// What a request for the next move can refer to.
    pub fn past(&self) -> Past {
        Past::of(self.played.iter().map(|played| played.chosen))
    }

    /// Makes a move, which must be legal.
    pub fn play(&mut self, chosen: Move, clock: Option<Duration>) -> &Played {
        let mut after = self.position().clone();
        let san = SanPlus::from_move_and_play_unchecked(&mut after, chosen);
        self.played.push_mut(Played { chosen, san, after, clock })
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
            return Some(Ending { winner: Some(!position.turn()), reason: Reason::Checkmate });
        }
        first_that_holds([
            (position.is_stalemate(), Reason::Stalemate),
            (position.is_insufficient_material(), Reason::InsufficientMaterial),
            (is_dead(position), Reason::DeadPosition),
            (self.occurrences() >= 5, Reason::FivefoldRepetition),
            (position.halfmoves() >= 150, Reason::SeventyFiveMoves),
        ])
        .map(Ending::without_winner)
    }

    /// The ground on which either player could have a draw now.
    pub fn claimable_draw(&self) -> Option<Reason> {
        first_that_holds([
            (self.occurrences() >= 3, Reason::ThreefoldRepetition),
            (self.position().halfmoves() >= 100, Reason::FiftyMoves),
        ])
    }

    /// The ending when a side resigns, or its flag falls. It is a draw if the opponent could never have mated.
    pub fn lost_by(&self, loser: Color, reason: Reason) -> Ending {
        Ending { winner: may_mate(self.position(), !loser).then_some(!loser), reason }
    }

    /// How often the position has stood, with the same side to move and the same rights.
    fn occurrences(&self) -> usize {
        let now = self.position();
        let earlier = self.played.iter().rev().map(|played| &played.after).chain([&self.start]);
        // shakmaty compares positions as the rule on repetition does.
        earlier.take(now.halfmoves() as usize + 1).filter(|position| *position == now).count()
    }
}

fn first_that_holds<const N: usize>(grounds: [(bool, Reason); N]) -> Option<Reason> {
    grounds.into_iter().find_map(|(holds, reason)| holds.then_some(reason))
}
