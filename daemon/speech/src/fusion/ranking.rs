//! One recogniser's guesses, gathered by what they mean.

use cyberchess_game::words::Expectation;
use itertools::Itertools;

use super::meaning::Meaning;
use crate::moonshine::Sentence;
use crate::recogniser::{Guess, Reading};

// In nats.
/// Beyond this the search has pruned, so the figure says nothing more.
const FAR_BEHIND: f32 = 12.0;
const MOST_GUESSES: usize = 60;

/// Each meaning with its best words, the best first.
#[derive(Default)]
pub struct Ranking(pub Vec<(Meaning, Guess)>);

impl Ranking {
    /// A meaning's score is the summed probability of all its spellings.
    pub fn of(reading: &Reading, expectation: &Expectation) -> Self {
        // A phrase that is in two grammars was found twice.
        let guesses =
            reading.expected.iter().chain(&reading.wider).unique_by(|guess| (&guess.words, guess.score.to_bits()));
        let mut ranking = Self::default();
        for guess in guesses.sorted_by(|a, b| b.score.total_cmp(&a.score)).take(MOST_GUESSES) {
            let meaning = Meaning::of(&guess.words, expectation);
            match ranking.0.iter_mut().find(|(known, _)| *known == meaning) {
                Some((_, best)) => best.score += (guess.score - best.score).exp().ln_1p(),
                None => ranking.0.push((meaning, guess.clone())),
            }
        }
        ranking.0.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));
        ranking
    }

    pub fn with_sentences(&self, sentences: &[Sentence], expectation: &Expectation) -> Self {
        let guess = |sentence: &Sentence| Guess { words: sentence.words.clone(), score: sentence.merit() };
        self.with_everyday(sentences.iter().map(guess), expectation)
    }

    /// Adds guesses that keep to no grammar, and so may be a command that makes no sense now.
    pub fn with_everyday(&self, guesses: impl IntoIterator<Item = Guess>, expectation: &Expectation) -> Self {
        let understood = guesses.into_iter().map(|guess| match Meaning::of(&guess.words, expectation) {
            Meaning::Command(command)
                if !expectation.allows(command) && self.find(&Meaning::Command(command)).is_none() =>
            {
                (Meaning::Remark, guess)
            }
            meaning => (meaning, guess),
        });
        let everyday = Self(understood.collect());
        self.merged(&everyday)
    }

    /// Each meaning at its better score.
    pub fn merged(&self, other: &Self) -> Self {
        let all = self.0.iter().chain(&other.0).sorted_by(|a, b| b.1.score.total_cmp(&a.1.score));
        // Words that only hint at a move are no rival to better ones that name it.
        let gist = |(meaning, _): &&(Meaning, Guess)| match meaning {
            Meaning::Guessed(moves) => Meaning::Moves(moves.clone()),
            other => other.clone(),
        };
        Self(all.unique_by(gist).cloned().collect())
    }

    pub fn find(&self, meaning: &Meaning) -> Option<&Guess> {
        self.0.iter().find(|(known, _)| known == meaning).map(|(_, guess)| guess)
    }

    /// The score of the best guess that asks something of the board.
    pub fn best_request(&self) -> Option<f32> {
        let requests = self.0.iter().filter(|(meaning, _)| !matches!(meaning, Meaning::Remark | Meaning::Near));
        requests.map(|(_, guess)| guess.score).next()
    }

    /// How far a meaning is behind the first.
    pub fn behind(&self, meaning: &Meaning) -> f32 {
        self.find(meaning).map_or(FAR_BEHIND, |guess| (self.0[0].1.score - guess.score).min(FAR_BEHIND))
    }
}
