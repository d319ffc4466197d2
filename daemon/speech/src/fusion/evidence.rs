use cyberchess_game::command::Command;
use cyberchess_game::words::Expectation;
use cyberchess_game::words::listening::{Spoken, spoken};
use serde::{Deserialize, Serialize};

use super::meaning::Meaning;
use crate::Signal;
use crate::moonshine::Readings;
use crate::recogniser::{Guess, Reading};

/// All that the recognisers make of one utterance.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Evidence {
    pub(crate) seconds: f32,
    /// How much talk there has just been as near the microphone, from 0 to 1.
    pub(crate) company: f32,
    pub(crate) signal: Signal,
    pub(crate) sphinx: Reading,
    pub(crate) moonshine: Option<Readings>,
}

impl Evidence {
    /// How well the phones fit some words, in nats, if a search came up with those.
    pub(crate) fn fit_of(&self, words: &str) -> Option<f32> {
        let Readings { phones, sentences, .. } = self.moonshine.as_ref()?;
        let of_phrases = phones.expected.iter().map(|guess| (&guess.words, guess.score));
        let mut all = sentences.iter().map(|sentence| (&sentence.words, sentence.score)).chain(of_phrases);
        all.find(|(own, _)| *own == words).map(|(_, score)| score)
    }

    /// Moonshine's free reading.
    pub(crate) fn transcript(&self) -> Option<&Guess> {
        self.moonshine.as_ref()?.text.as_ref()?.free.as_ref()
    }

    /// Whether the transcript has all of these words, apart from the names of pieces and squares.
    pub(crate) fn has_written(&self, words: &str) -> bool {
        let written = self.transcript().map(|transcript| spoken(&transcript.words)).unwrap_or_default();
        spoken(words).iter().all(|word| matches!(word, Spoken::Name | Spoken::Mark) || written.contains(word))
    }

    /// How unsure Moonshine's decoder is of its free reading, in nats for each second.
    pub(crate) fn transcripts_doubt(&self) -> f32 {
        self.transcript().map_or(f32::INFINITY, |free| -free.score / self.seconds)
    }

    /// Whether its transcript is a "yes" or a "no", and nothing more.
    pub fn reads_as_an_answer(&self, expectation: &Expectation) -> bool {
        let meaning = self.transcript().map(|transcript| Meaning::of(&transcript.words, expectation));
        matches!(meaning, Some(Meaning::Command(Command::Yes | Command::No)))
    }

    /// What there would be in the middle of a conversation.
    #[must_use]
    pub fn in_company(self) -> Self {
        Self { company: 1.0, ..self }
    }

    /// What there would be without Moonshine.
    #[must_use]
    pub fn sphinx_alone(self) -> Self {
        Self { moonshine: None, ..self }
    }

    /// What there is before PocketSphinx and Moonshine's decoder have run.
    #[must_use]
    pub fn phones_alone(self) -> Self {
        let moonshine = self.moonshine.map(|readings| Readings { text: None, retold: Vec::new(), ..readings });
        Self { moonshine, sphinx: Reading::default(), ..self }
    }
}
