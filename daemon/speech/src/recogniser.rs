use cyberchess_game::words::Pattern;
use serde::{Deserialize, Serialize};

/// A recogniser's model is missing or damaged. The message says how to get it.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ModelError(pub String);

/// A phrase that an utterance may be.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Guess {
    pub words: String,
    /// How well it fits, in nats. Only one recogniser's scores for one utterance can be compared.
    pub score: f32,
}

/// What one recogniser makes of an utterance.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Reading {
    /// The best of the legal moves and the commands.
    pub expected: Vec<Guess>,
    /// The best of all well-formed phrases. A search among legal moves alone would turn anything into one.
    pub wider: Vec<Guess>,
    /// The best reading that keeps to no grammar, which talk fits far better than it fits any phrase.
    pub free: Option<Guess>,
}

/// The wake word is optional in the grammar, so that its absence can be heard.
pub fn after_wake_word(mut patterns: Vec<Pattern>, wake_word: Option<&'static str>) -> Vec<Pattern> {
    if let Some(word) = wake_word {
        patterns.iter_mut().for_each(|pattern| pattern.insert(0, vec!["", word]));
    }
    patterns
}
