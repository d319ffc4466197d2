//! Decides what the engine must be asked about a game. Every position gets a glance, and a move that looks bad a
//! longer look, as that is where a wrong verdict would sting.

use shakmaty::{Chess, Move, Position};

use super::judging::verdict;
use super::{Score, Verdict};
use crate::rules::{Game, can_force_a_win};

// In positions searched, which makes a review the same on any computer.
const GLANCE: u32 = 30_000;
const LONG_LOOK: u32 = 150_000;

/// What the engine makes of a position.
#[derive(Clone, Debug, PartialEq)]
pub struct Evaluation {
    /// For the side to move. An engine gives none for a move from its book.
    pub score: Option<Score>,
    /// The best play for both sides. Its moves are legal, and there is one unless the game is over.
    pub line: Vec<Move>,
}

/// A search that an analysis needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wanted {
    /// It is of the position after so many of the game's plies.
    pub plies: usize,
    /// How many positions to search from there.
    pub nodes: u32,
}

/// The evaluations of a game's positions, as far as they have come.
#[derive(Clone, Debug)]
pub struct Analysis {
    game: Game,
    /// The plies before the first position that matters.
    skipped: usize,
    /// For each position from there on, with the size of its search.
    found: Vec<Option<(Evaluation, u32)>>,
    glance: u32,
    long_look: u32,
}

impl Analysis {
    /// Of a whole game, with `effort` times the usual search.
    pub fn of_game(game: Game, effort: u32) -> Self {
        Self::new(game, 0, GLANCE.saturating_mul(effort), LONG_LOOK.saturating_mul(effort))
    }

    pub(crate) fn of_last_move(game: Game) -> Self {
        let skipped = game.played().len().saturating_sub(1);
        Self::new(game, skipped, GLANCE, LONG_LOOK)
    }

    pub(crate) fn of_position(game: Game) -> Self {
        let skipped = game.played().len();
        Self::new(game, skipped, LONG_LOOK, LONG_LOOK)
    }

    fn new(game: Game, skipped: usize, glance: u32, long_look: u32) -> Self {
        let found =
            (skipped..=game.played().len()).map(|plies| Some((self_evident(game.position_after(plies))?, u32::MAX)));
        Self { found: found.collect(), game, skipped, glance, long_look }
    }

    /// The game that it is of.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The searches to make next, and none once it is done. They run backwards, as the engine remembers what it has
    /// seen of the later positions.
    pub fn wanted(&self) -> Vec<Wanted> {
        let places = (0..self.found.len()).rev();
        let wanted = |nodes| move |place| Wanted { plies: self.skipped + place, nodes };
        let unseen: Vec<_> =
            places.clone().filter(|place| self.found[*place].is_none()).map(wanted(self.glance)).collect();
        if !unseen.is_empty() {
            return unseen;
        }
        let was_glanced_at =
            |place: usize| self.found[place].as_ref().is_some_and(|(_, nodes)| *nodes < self.long_look);
        let looks_bad = |place: usize| self.verdict(self.skipped + place) >= Some(Verdict::Mistake);
        let is_in_doubt = |place: &usize| looks_bad(*place) || place.checked_sub(1).is_some_and(looks_bad);
        places.filter(is_in_doubt).filter(|place| was_glanced_at(*place)).map(wanted(self.long_look)).collect()
    }

    /// Takes the outcome of one of those.
    pub fn take(&mut self, wanted: Wanted, Evaluation { score, line }: Evaluation) {
        let score = score.map(|score| within_the_material(score, self.game.position_after(wanted.plies)));
        self.found[wanted.plies - self.skipped] = Some((Evaluation { score, line }, wanted.nodes));
    }

    /// How far it has got, in per cent. It never goes back.
    pub fn progress(&self) -> u8 {
        /// The share of the time that the glances usually take.
        const GLANCES: usize = 70;
        let (seen, left) = (self.found.iter().flatten().count(), self.wanted().len());
        if left == 0 { 100 } else { (GLANCES * seen / self.found.len()) as u8 }
    }

    pub(crate) fn evaluation(&self, plies: usize) -> Option<&Evaluation> {
        Some(&self.found.get(plies.checked_sub(self.skipped)?)?.as_ref()?.0)
    }

    /// The plies that it judges, counted from 0.
    pub(super) fn plies(&self) -> std::ops::Range<usize> {
        self.skipped..self.game.played().len()
    }

    /// The engine's own choice is never faulted, whatever it thinks one ply later.
    pub(super) fn verdict(&self, ply: usize) -> Option<Verdict> {
        let (before, after) = self.evaluation(ply).zip(self.evaluation(ply + 1))?;
        let is_best = before.line.first() == Some(&self.game.played()[ply].chosen);
        verdict(before.score?, after.score?.flipped()).filter(|_| !is_best)
    }
}

/// An engine can count a lead in pieces that could never win. A mate that it has found is another matter.
fn within_the_material(score: Score, position: &Chess) -> Score {
    let leader = if score.lead() > 0 { position.turn() } else { !position.turn() };
    if matches!(score, Score::Lead(_)) && !can_force_a_win(position, leader) { Score::Lead(0) } else { score }
}

/// An engine has no move to give where the game is over.
fn self_evident(position: &Chess) -> Option<Evaluation> {
    let score = if position.is_check() { Score::IsMated(0) } else { Score::Lead(0) };
    position.legal_moves().is_empty().then(|| Evaluation { score: Some(score), line: Vec::new() })
}
