//! Moonshine's free reading, as a guide for the search by phones.
//!
//! The decoder is good at everyday words and marks, and bad at chess: it writes "rook to e4, thank you" as "Look to
//! before, thank you." So the search is led along its other words, and finds the pieces and squares by sound alone.

use cyberchess_game::words::listening::{Spoken, spoken};

use super::phones::Lexicon;

/// The chance that the next word of the transcript is said next, and that one further on is.
const AS_WRITTEN: f32 = 0.6;
const FURTHER_ON: f32 = 0.15;
/// So many words in a row may have been misread.
const MOST_MISREAD: usize = 5;
/// What is left for the words that the grammar expects.
pub const OTHERWISE: f32 = 0.3;

/// A word of the transcript that may be taken as it is.
pub struct Hint {
    pub word: &'static str,
    follows_a_mark: bool,
    pub precedes_a_mark: bool,
    /// "Not" and "if" are short, and must not be lost for that.
    is_hedge: bool,
}

impl Hint {
    /// With the marks around it.
    pub fn written(&self) -> String {
        format!(
            "{}{}{}",
            if self.follows_a_mark { ", " } else { "" },
            self.word,
            if self.precedes_a_mark { "," } else { "" }
        )
    }
}

#[derive(Default)]
pub struct Transcript {
    pub hints: Vec<Hint>,
    pub is_asking: bool,
}

impl Transcript {
    pub fn of(text: &str, lexicon: &Lexicon) -> Self {
        let words = spoken(text);
        let hint = |place: usize| {
            let (Spoken::Plain(word) | Spoken::Hedge(word)) = &words[place] else { return None };
            Some(Hint {
                word: lexicon.word(word)?,
                follows_a_mark: words[..place].last() == Some(&Spoken::Mark),
                precedes_a_mark: words.get(place + 1) == Some(&Spoken::Mark),
                is_hedge: matches!(words[place], Spoken::Hedge(_)),
            })
        };
        Self { hints: (0..words.len()).filter_map(hint).collect(), is_asking: text.contains('?') }
    }

    /// The chance of the hint at `place`, once so many have been said or passed over.
    pub fn chance(&self, place: usize, done: usize) -> Option<f32> {
        match self.hints.get(done..place)? {
            [] => Some(AS_WRITTEN),
            passed if passed.len() > MOST_MISREAD || passed.iter().any(|hint| hint.is_hedge) => None,
            passed => Some(FURTHER_ON / passed.len() as f32),
        }
    }

    /// Whether a sentence may end once so many hints are done.
    pub fn may_end(&self, done: usize) -> bool {
        self.chance(self.hints.len(), done).is_some()
    }
}
