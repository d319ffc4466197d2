use cyberchess_game::words::grammar::Expectation;

/// A recogniser's model is missing or damaged. The message says how to get it.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct ModelError(pub String);

/// A phrase that an utterance may be.
#[derive(Clone, Debug)]
pub struct Guess {
    pub words: String,
    /// Its log likelihood, in nats.
    pub score: f32,
}

/// What one recogniser makes of an utterance.
#[derive(Clone, Debug, Default)]
pub struct Reading {
    /// The best of the expected phrases, and of those that are well formed but illegal.
    pub guesses: Vec<Guess>,
}

/// A speech recogniser.
pub trait Recogniser {
    fn read(&mut self, utterance: &[i16], expectation: &Expectation) -> Reading;
}
