//! A position with a move to find.

use std::fmt;

use arrayvec::ArrayString;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shakmaty::{Color, Move, Position};

use super::Judged;
use crate::rules::{self, BadFen, Game};

/// No puzzle is longer, and no better line is worth showing further.
const MOST_PLIES: usize = 60;
const PLIES_SHOWN: usize = 5;
const RATINGS: std::ops::RangeInclusive<u16> = 1..=9_999;

/// What a puzzle is asked for by: up to 16 letters and digits, in which capitals count. A spreadsheet may have
/// made a number such as 6E+087 of one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct PuzzleId(ArrayString<16>);

impl PuzzleId {
    /// The text, if it is one.
    pub fn new(text: &str) -> Option<Self> {
        let is_plain =
            !text.is_empty() && text.chars().all(|letter| letter.is_ascii_alphanumeric() || "-_+.".contains(letter));
        ArrayString::from(text).ok().filter(|_| is_plain).map(Self)
    }

    /// As it is written.
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

impl fmt::Display for PuzzleId {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(formatter)
    }
}

impl TryFrom<String> for PuzzleId {
    type Error = BadPuzzle;

    fn try_from(text: String) -> Result<Self, BadPuzzle> {
        Self::new(&text).ok_or(BadPuzzle::Id)
    }
}

impl From<PuzzleId> for String {
    fn from(id: PuzzleId) -> Self {
        id.to_string()
    }
}

/// Where a puzzle comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum Origin {
    /// A collection, in which it has an `id` and a `rating`. Only its solution will do, or a mate.
    Collection { id: PuzzleId, rating: u16 },
    /// A game that was played here. Any move will do that the engine finds no fault with.
    OwnGame,
}

/// A puzzle, whose moves are all legal.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Stored", into = "Stored")]
pub struct Puzzle {
    origin: Origin,
    /// Up to the solver's first move: a position, and mostly the opponent's move in it.
    opening: Game,
    solution: Vec<Move>,
}

/// Why some text is no puzzle.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum BadPuzzle {
    #[error("its id must be 1 to 16 letters and digits")]
    Id,
    #[error("its rating must be a whole number from 1 to 9999")]
    Rating,
    #[error(transparent)]
    Fen(#[from] BadFen),
    #[error("its move {0} is not a legal move in UCI")]
    Move(usize),
    #[error(
        "it needs the opponent's move and then the solution, which ends with the solver's, in up to {MOST_PLIES} moves"
    )]
    Length,
}

impl Puzzle {
    /// From the fields of Lichess's format, in which the first of the `moves` is the opponent's.
    pub fn from_fields(id: &str, fen: &str, moves: &str, rating: &str) -> Result<Self, BadPuzzle> {
        let id = PuzzleId::new(id).ok_or(BadPuzzle::Id)?;
        let rating = rating.parse().ok().filter(|rating| RATINGS.contains(rating)).ok_or(BadPuzzle::Rating)?;
        Self::read(Origin::Collection { id, rating }, fen, moves, 1)
    }

    fn read(origin: Origin, fen: &str, moves: &str, lead: usize) -> Result<Self, BadPuzzle> {
        let mut opening = Game::starting_at(rules::parse_fen(fen)?);
        let written = moves.split_whitespace().count();
        if written > MOST_PLIES || written.saturating_sub(lead).is_multiple_of(2) {
            return Err(BadPuzzle::Length);
        }
        let mut solution = rules::parse_line(moves.split_whitespace(), opening.start());
        if solution.len() < written {
            return Err(BadPuzzle::Move(solution.len() + 1));
        }
        for chosen in solution.drain(..lead) {
            opening.play(chosen, None);
        }
        Ok(Self { origin, opening, solution })
    }

    /// The position in which a move of `game` went wrong.
    pub(crate) fn from_mistake(judged: &Judged, game: &Game) -> Self {
        let first = judged.ply.saturating_sub(1);
        let mut opening = Game::starting_at(game.position_after(first).clone());
        for played in &game.played()[first..judged.ply] {
            opening.play(played.chosen, None);
        }
        let mut solution = judged.before.line.iter().copied().take(PLIES_SHOWN).collect_vec();
        if solution.len().is_multiple_of(2) {
            solution.pop();
        }
        Self { origin: Origin::OwnGame, opening, solution }
    }

    /// Where it comes from.
    pub fn origin(&self) -> Origin {
        self.origin
    }

    /// The game up to the solver's first move.
    pub fn opening(&self) -> &Game {
        &self.opening
    }

    /// The solver's moves, and the replies between them.
    pub fn solution(&self) -> &[Move] {
        &self.solution
    }

    pub(crate) fn solver(&self) -> Color {
        self.opening.position().turn()
    }

    /// Its rating, if it has one.
    pub fn rating(&self) -> Option<u16> {
        if let Origin::Collection { rating, .. } = self.origin { Some(rating) } else { None }
    }

    /// Its id, if it has one.
    pub fn id(&self) -> Option<PuzzleId> {
        if let Origin::Collection { id, .. } = self.origin { Some(id) } else { None }
    }

    /// In how many moves the solution mates, if it does.
    pub(crate) fn mate_in(&self) -> Option<u32> {
        let end = self
            .solution
            .iter()
            .try_fold(self.opening.position().clone(), |position, next| position.play(*next).ok())?;
        end.is_checkmate().then_some(self.solution.len().div_ceil(2) as u32)
    }

    /// All its moves in UCI, the opponent's first.
    pub fn moves(&self) -> String {
        let lead = self.opening.played().iter().map(|played| played.chosen);
        lead.chain(self.solution.iter().copied()).map(rules::uci).join(" ")
    }
}

#[derive(Serialize, Deserialize)]
struct Stored {
    origin: Origin,
    fen: String,
    moves: String,
}

impl From<Puzzle> for Stored {
    fn from(puzzle: Puzzle) -> Self {
        Self { origin: puzzle.origin, fen: rules::fen(puzzle.opening.start()), moves: puzzle.moves() }
    }
}

impl TryFrom<Stored> for Puzzle {
    type Error = BadPuzzle;

    /// A solution has an odd number of plies, so the count tells whether the opponent's move comes first.
    fn try_from(Stored { origin, fen, moves }: Stored) -> Result<Self, BadPuzzle> {
        let lead = usize::from(moves.split_whitespace().count().is_multiple_of(2));
        Self::read(origin, &fen, &moves, lead)
    }
}
