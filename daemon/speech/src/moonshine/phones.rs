//! Reads phones off Moonshine's encoder, and finds the phrases that fit them.
//!
//! The decoder knows English too well: "pawn to b four" becomes "don't be for". This small network, which
//! `tools/speech/train.py` makes, goes by sound alone. It gives each frame's probabilities as in CTC, so a phrase's
//! score is the sum over all the ways to lay its phones along the frames.

use std::collections::HashMap;

use itertools::Itertools;

use super::speller::Speller;
use crate::dictionary::Dictionary;
use crate::recogniser::Guess;

pub const NETWORK: &[u8] = include_bytes!("phones.onnx");

/// The network's outputs. The first is the blank, between phones.
const PHONES: [&str; 40] = [
    "-", "AA", "AE", "AH", "AO", "AW", "AY", "B", "CH", "D", "DH", "EH", "ER", "EY", "F", "G", "HH", "IH", "IY", "JH",
    "K", "L", "M", "N", "NG", "OW", "OY", "P", "R", "S", "SH", "T", "TH", "UH", "UW", "V", "W", "Y", "Z", "ZH",
];
pub const BLANK: usize = 0;
/// How many starts of phrases are kept after each word, and how many whole phrases.
const BEAM: usize = 48;
const KEPT: usize = 30;
// In nats.
const BEAM_DEPTH: f64 = 20.0;
/// No phone counts as less likely than this, so that one strange sound does not sink a phrase.
const FLOOR: f32 = -9.0;

/// For each phone, its likelihood in each frame, as a share of that frame's likeliest.
pub struct Frames([Vec<f64>; PHONES.len()]);

impl Frames {
    pub fn new(log_probabilities: &[f32]) -> Self {
        let frames = log_probabilities.chunks_exact(PHONES.len());
        let tops = frames.clone().map(|frame| frame.iter().copied().fold(f32::MIN, f32::max)).collect_vec();
        Self(std::array::from_fn(|phone| {
            frames.clone().zip(&tops).map(|(frame, top)| f64::from((frame[phone] - top).max(FLOOR).exp())).collect()
        }))
    }

    pub fn len(&self) -> usize {
        self.0[BLANK].len()
    }

    pub fn likelihood(&self, phone: usize, frame: usize) -> f64 {
        self.0[phone][frame]
    }
}

/// For each count of frames, the likelihood that some phones fill just those: ending in the last phone, or in blanks.
#[derive(Clone)]
struct Fit {
    last: usize,
    in_phone: Vec<f64>,
    in_blank: Vec<f64>,
}

impl Fit {
    fn of_nothing(frames: &Frames) -> Self {
        let silence =
            frames.0[BLANK].iter().scan(1.0, |so_far, blank| Some(*so_far * blank).inspect(|next| *so_far = *next));
        let in_blank = [1.0].into_iter().chain(silence).collect_vec();
        Self { last: BLANK, in_phone: vec![0.0; in_blank.len()], in_blank }
    }

    /// Whatever was said before fits perfectly.
    fn of_anything(frames: &Frames) -> Self {
        let counts = frames.len() + 1;
        Self { last: BLANK, in_phone: vec![0.0; counts], in_blank: vec![1.0; counts] }
    }

    fn followed_by(&self, phone: usize, frames: &Frames) -> Self {
        let (mut in_phone, mut in_blank) = (vec![0.0; self.in_phone.len()], vec![0.0; self.in_phone.len()]);
        for (frame, (likelihood, blank)) in frames.0[phone].iter().zip(&frames.0[BLANK]).enumerate() {
            // The same phone twice needs a blank between.
            let entering = self.in_blank[frame] + if phone == self.last { 0.0 } else { self.in_phone[frame] };
            in_phone[frame + 1] = (in_phone[frame] + entering) * likelihood;
            in_blank[frame + 1] = (in_blank[frame] + in_phone[frame]) * blank;
        }
        Self { last: phone, in_phone, in_blank }
    }

    fn totals(&self) -> impl DoubleEndedIterator<Item = f64> {
        self.in_phone.iter().zip(&self.in_blank).map(|(phone, blank)| phone + blank)
    }
}

/// The start of a phrase.
struct Start {
    words: Vec<&'static str>,
    node: usize,
    fit: Fit,
    /// Its likelihood if the rest were to fit perfectly.
    promise: f64,
}

/// The ways to say each word.
pub struct Lexicon(HashMap<&'static str, Vec<Vec<usize>>>);

impl Lexicon {
    pub fn new(dictionary: &Dictionary) -> Self {
        Self(dictionary.0.iter().map(|(word, spoken)| (*word, numbered(spoken))).collect())
    }

    /// One that has just this word.
    pub fn only(&self, word: &str) -> Self {
        Self(self.0.get_key_value(word).map(|(word, ways)| (*word, ways.clone())).into_iter().collect())
    }

    /// The word as a grammar needs it, if it is known.
    pub fn word(&self, word: &str) -> Option<&'static str> {
        self.0.get_key_value(word).map(|(word, _)| *word)
    }

    /// Adds a word for good, unless it is known. Grammars are made of static words, and a board meets few names.
    pub fn learn(&mut self, word: &str, spoken: &[String]) {
        if !self.0.contains_key(word) {
            self.0.insert(word.to_owned().leak(), numbered(spoken));
        }
    }

    /// The words of a text, as a grammar needs them.
    pub fn known_words(&self, text: &str) -> Vec<&'static str> {
        text.split(' ').filter_map(|word| self.word(word)).collect()
    }

    /// The phones of some words in a row. There are none if a word is not known.
    pub fn ways_to_say(&self, words: &[&str]) -> Vec<Vec<usize>> {
        let of_each = words.iter().map(|word| self.0.get(word).cloned().unwrap_or_default());
        of_each.multi_cartesian_product().map(|ways| ways.concat()).collect()
    }

    /// The best phrases of a grammar, the best first. A score of 0 is as good as any phones could do.
    pub fn search(&self, frames: &Frames, grammar: &Speller) -> Vec<(Vec<&'static str>, f32)> {
        let mut starts = vec![Start { words: Vec::new(), node: 0, fit: Fit::of_nothing(frames), promise: 1.0 }];
        let (mut found, mut best) = (Vec::new(), f64::MIN_POSITIVE);
        while !starts.is_empty() {
            let longer = starts.iter().flat_map(|start| self.continuations(start, frames, grammar)).collect_vec();
            for phrase in longer.iter().filter(|phrase| grammar.can_end(phrase.node)) {
                let likelihood = phrase.fit.totals().next_back().unwrap_or_default().max(f64::MIN_POSITIVE);
                best = best.max(likelihood);
                found.push((phrase.words.clone(), likelihood.ln() as f32));
            }
            let bar = longer.iter().map(|start| start.promise).fold(best, f64::max) * (-BEAM_DEPTH).exp();
            let hopeful = longer.into_iter().filter(|start| start.promise > bar);
            starts = hopeful.k_largest_by(BEAM, |a, b| a.promise.total_cmp(&b.promise)).collect();
        }
        found.sort_by(|a, b| b.1.total_cmp(&a.1));
        found.into_iter().unique_by(|(words, _)| words.clone()).take(KEPT).collect()
    }

    /// The score of some words at the place where they fit best, whatever comes before and after.
    pub fn spot(&self, words: &str, frames: &Frames) -> f32 {
        let start = (Fit::of_anything(frames), 1.0);
        let fit = words.split(' ').try_fold(start, |(before, _), word| self.best_fit(&before, word, frames));
        fit.map_or(f32::MIN, |(_, promise)| promise.ln() as f32)
    }

    fn best_fit(&self, before: &Fit, word: &str, frames: &Frames) -> Option<(Fit, f64)> {
        let fits = self.0.get(word)?.iter().map(|phones| {
            let fit = phones.iter().fold(before.clone(), |fit, phone| fit.followed_by(*phone, frames));
            let promise = fit.totals().fold(0.0, f64::max);
            (fit, promise)
        });
        fits.max_by(|a, b| a.1.total_cmp(&b.1))
    }

    fn continuations(&self, start: &Start, frames: &Frames, grammar: &Speller) -> Vec<Start> {
        let mut fits: HashMap<&str, Option<(Fit, f64)>> = HashMap::new();
        let extend = |(word, node)| {
            let (fit, promise) = fits.entry(word).or_insert_with(|| self.best_fit(&start.fit, word, frames)).clone()?;
            Some(Start { words: [&start.words[..], &[word]].concat(), node, fit, promise })
        };
        grammar.words_from(start.node).into_iter().filter_map(extend).collect()
    }
}

fn numbered(spoken: &[String]) -> Vec<Vec<usize>> {
    let number = |phone| PHONES.iter().position(|known| *known == phone);
    spoken.iter().map(|phones| phones.split(' ').filter_map(number).collect()).collect()
}

pub fn guesses(phrases: &[(Vec<&'static str>, f32)]) -> Vec<Guess> {
    phrases.iter().map(|(words, score)| Guess { words: words.join(" "), score: *score }).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_phrase_whose_phones_were_heard_wins_and_a_near_one_follows() {
        let spoken = [("b", "B IY"), ("d", "D IY"), ("four", "F AO R"), ("six", "S IH K S")];
        let lexicon = Lexicon::new(&Dictionary(spoken.map(|(word, phones)| (word, vec![phones.into()])).into()));
        let frame = |heard| {
            PHONES.map(|phone| {
                if phone == heard {
                    0.0
                } else if (heard, phone) == ("B", "D") {
                    -2.0
                } else {
                    -30.0
                }
            })
        };
        let frames = Frames::new(&"- B IY IY - F AO R -".split(' ').flat_map(frame).collect_vec());
        let found = guesses(&lexicon.search(&frames, &Speller::new(&[vec![vec!["b", "d"], vec!["four", "six"]]])));
        let best = found.iter().take(2).map(|guess| (guess.words.as_str(), guess.score.round()));
        assert_eq!(best.collect_vec(), [("b four", 0.0), ("d four", -2.0)]);
    }
}
