//! The player's puzzle rating, and the puzzles that are to come back.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Origin, Puzzle, PuzzleId};

const FIRST_RATING: u16 = 1_200;
const LOWEST_RATING: f32 = 100.0;
/// The most that one puzzle moves the rating: much while little is known of the player, and then less.
const FIRST_STEP: f32 = 200.0;
const LAST_STEP: f32 = 30.0;
/// A failed puzzle comes back after so many others.
const INTERVAL: u32 = 3;
const MOST_WAITING: usize = 100;
const MOST_REMEMBERED: usize = 2_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Waiting {
    /// It is due once so many puzzles have been set.
    due: u32,
    puzzle: Puzzle,
}

/// What the coach remembers of its player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Progress {
    rating: u16,
    /// How many puzzles it is from.
    rated: u32,
    /// How many have been set, repeats among them.
    set: u32,
    /// The latest last.
    seen: VecDeque<PuzzleId>,
    /// Those that were failed, and mistakes from games. The soonest is first.
    waiting: Vec<Waiting>,
}

impl Default for Progress {
    fn default() -> Self {
        Self { rating: FIRST_RATING, rated: 0, set: 0, seen: VecDeque::new(), waiting: Vec::new() }
    }
}

impl Progress {
    pub(crate) fn rating(&self) -> u16 {
        self.rating
    }

    pub(crate) fn rated(&self) -> u32 {
        self.rated
    }

    pub(crate) fn seen(&self) -> Vec<PuzzleId> {
        self.seen.iter().copied().collect()
    }

    /// The puzzle whose time has come, if there is one.
    pub(crate) fn due(&self) -> Option<&Puzzle> {
        self.waiting.first().filter(|first| first.due <= self.set).map(|first| &first.puzzle)
    }

    /// The next mistake from the player's games, whether it is due or not.
    pub(crate) fn own_mistake(&self) -> Option<&Puzzle> {
        self.waiting.iter().map(|waiting| &waiting.puzzle).find(|puzzle| puzzle.origin() == Origin::OwnGame)
    }

    /// Keeps a puzzle for later, with a new one between any two that come back.
    pub(crate) fn keep(&mut self, puzzle: Puzzle) {
        self.forget(&puzzle);
        let is_free = |due: &u32| self.waiting.iter().all(|waiting| waiting.due.abs_diff(*due) > 1);
        let due = (self.set.saturating_add(INTERVAL)..=u32::MAX).find(is_free).unwrap_or(u32::MAX);
        self.waiting.push(Waiting { due, puzzle });
        self.waiting.sort_by_key(|waiting| waiting.due);
        self.waiting.truncate(MOST_WAITING);
    }

    /// Returns whether it was waiting.
    fn forget(&mut self, puzzle: &Puzzle) -> bool {
        let place = self.waiting.iter().position(|waiting| waiting.puzzle.opening() == puzzle.opening());
        place.map(|place| self.waiting.remove(place)).is_some()
    }

    /// Takes note that a puzzle is put on the board. Returns whether it is new to the player.
    pub(crate) fn note_set(&mut self, puzzle: &Puzzle) -> bool {
        self.set = self.set.saturating_add(1);
        // One that is passed over stays in line.
        if self.forget(puzzle) {
            self.keep(puzzle.clone());
            return false;
        }
        let Some(id) = puzzle.id().filter(|id| !self.seen.contains(id)) else { return false };
        self.seen.push_back(id);
        self.seen.drain(..self.seen.len().saturating_sub(MOST_REMEMBERED));
        true
    }

    /// Takes note of how a puzzle has gone.
    pub(crate) fn note_outcome(&mut self, puzzle: &Puzzle, is_solved: bool) {
        if is_solved {
            self.forget(puzzle);
        } else {
            self.keep(puzzle.clone());
        }
    }

    /// Moves the rating as Elo's formula does after a game against a puzzle that is rated so.
    pub(crate) fn rate(&mut self, against: u16, is_solved: bool) {
        let own = f32::from(self.rating);
        let expected = 1.0 / (1.0 + 10f32.powf((f32::from(against) - own) / 400.0));
        let step = (FIRST_STEP / (1.0 + self.rated as f32 / 4.0)).max(LAST_STEP);
        self.rating = (own + step * (f32::from(is_solved) - expected)).max(LOWEST_RATING).round() as u16;
        self.rated = self.rated.saturating_add(1);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_rating_finds_a_players_strength() {
        for strength in [700.0, 1_900.0] {
            let (mut progress, mut random) = (Progress::default(), fastrand::Rng::with_seed(1));
            for _ in 0..80 {
                let odds = 10f32.powf((strength - f32::from(progress.rating)) / 400.0);
                progress.rate(progress.rating, random.f32() < odds / (1.0 + odds));
            }
            assert!((f32::from(progress.rating) - strength).abs() < 150.0, "{} for {strength}", progress.rating);
        }
    }
}
