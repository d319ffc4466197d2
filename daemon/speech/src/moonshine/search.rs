//! One beam search that reads an utterance in several grammars at once, and freely.

use itertools::Itertools;

use super::network::{Decoding, Network, Result};
use super::speller::{Cursor, Speller};
use super::tokens::{END, START, Tokens};
use crate::recogniser::{Guess, Reading};

/// How many texts each grammar keeps: the expected phrases, all phrases, and those that fit by their phones.
const BEAMS: [usize; GRAMMARS] = [5, 3, 8];
const GRAMMARS: usize = 3;
// In nats.
/// How far behind its grammar's best a text may fall.
const BEAM_DEPTH: f32 = 9.0;
/// How far a phrase may fall behind the free reading.
const HOPELESS: f32 = 22.0;
/// The least likely token that is tried, and how many at most.
const FAINTEST: f32 = 16.0;
const MOST_TRIED: usize = 400;
/// A comma and a space may stand between two words.
const MOST_BLANKS: u8 = 2;

/// The start of a phrase.
#[derive(Clone)]
struct Text {
    /// Its place in the step before, and its last token.
    origin: (usize, u32),
    letters: Vec<u8>,
    /// The tokens without a letter at its end.
    blanks: u8,
    score: f32,
    /// How it may go on in each grammar.
    cursors: [Vec<Cursor>; GRAMMARS],
}

impl Text {
    fn promise(&self, grammar: usize) -> f32 {
        self.cursors[grammar].iter().map(|cursor| self.score - cursor.cost).fold(f32::NEG_INFINITY, f32::max)
    }
}

pub struct Search<'a> {
    pub network: &'a Network,
    pub tokens: &'a Tokens,
    pub grammars: [&'a Speller; GRAMMARS],
}

impl Search<'_> {
    pub fn run(&self, mut decoding: Decoding, most_tokens: usize) -> Result<Reading> {
        let start = std::array::from_fn(|_| vec![Cursor::START]);
        let mut texts = vec![Text { origin: (0, START), letters: Vec::new(), blanks: 0, score: 0.0, cursors: start }];
        let mut found: [Vec<Guess>; GRAMMARS] = Default::default();
        let (mut free, mut free_origin) = (Guess { words: String::new(), score: 0.0 }, Some((0, START)));
        let mut settled_score = None;
        for _ in 0..most_tokens {
            // The free reading mostly is one of the texts, and then shares its row.
            let rows = texts.iter().map(|text| text.origin).chain(free_origin).unique().collect_vec();
            if rows.is_empty() {
                break;
            }
            let mut logits = self.network.step(&mut decoding, &rows)?;
            let width = logits.len() / rows.len();
            logits.chunks_mut(width).for_each(log_softmax);
            let row_of =
                |origin| rows.iter().position(|row| *row == origin).map(|row| (row, &logits[row * width..][..width]));

            if let Some((row, next)) = free_origin.take().and_then(row_of) {
                let (token, score) =
                    (0..).zip(next).max_by(|a, b| a.1.total_cmp(b.1)).ok_or("the decoder gave no logits")?;
                free.score += score;
                if token != END {
                    free.words += self.tokens.text(token);
                    free_origin = Some((row, token));
                }
            }
            let mut longer = Vec::new();
            for (text, (row, next)) in texts.iter().filter_map(|text| Some((text, row_of(text.origin)?))) {
                self.finish(text, next[END as usize], &mut found);
                longer.extend(self.extend(text, row, next, free.score - HOPELESS));
            }
            texts = prune(longer, &found);
            // Once no phrase is left, the free reading's score matters only while it can still be overtaken.
            let best = found.iter().flatten().map(|guess| guess.score).fold(f32::NEG_INFINITY, f32::max);
            if texts.is_empty() && (best < free.score - HOPELESS || free.score < best) {
                settled_score.get_or_insert(free.score);
            }
        }
        let [expected, mut wider, by_phones] = found;
        wider.extend(by_phones);
        let free = Guess { words: free.words.trim().to_owned(), score: settled_score.unwrap_or(free.score) };
        Ok(Reading { expected, wider, free: Some(free) })
    }

    fn finish(&self, text: &Text, end_score: f32, found: &mut [Vec<Guess>; GRAMMARS]) {
        for ((grammar, cursors), found) in self.grammars.iter().zip(&text.cursors).zip(found) {
            let complete = cursors.iter().filter(|cursor| grammar.is_complete(cursor));
            let guesses =
                complete.map(|cursor| Guess { words: cursor.words(), score: text.score + end_score - cursor.cost });
            found.extend(guesses.unique_by(|guess| guess.words.clone()));
        }
    }

    fn extend<'a>(&'a self, text: &'a Text, row: usize, next: &[f32], floor: f32) -> impl Iterator<Item = Text> + 'a {
        let least = (floor - text.score).max(-FAINTEST);
        let likely = (0..).zip(next.iter().copied()).filter(|(_, score)| *score > least);
        likely.k_largest_by(MOST_TRIED, |a, b| a.1.total_cmp(&b.1)).filter_map(move |(token, score)| {
            let letters = self.tokens.letters(token)?;
            let blanks = if letters.is_empty() { text.blanks + 1 } else { 0 };
            let cursors: [_; GRAMMARS] = (blanks <= MOST_BLANKS).then(|| {
                std::array::from_fn(|grammar| self.grammars[grammar].advance(&text.cursors[grammar], letters))
            })?;
            let alive = cursors.iter().any(|cursors| !cursors.is_empty());
            alive.then(|| Text {
                origin: (row, token),
                letters: [&text.letters, letters].concat(),
                blanks,
                score: text.score + score,
                cursors,
            })
        })
    }
}

/// Keeps each grammar's best. Texts that differ only in case or punctuation become one, so the beam holds rivals.
fn prune(mut texts: Vec<Text>, found: &[Vec<Guess>; GRAMMARS]) -> Vec<Text> {
    texts.sort_by(|a, b| (&a.letters, a.blanks).cmp(&(&b.letters, b.blanks)).then(b.score.total_cmp(&a.score)));
    texts.dedup_by(|worse, better| {
        let same = (&worse.letters, worse.blanks) == (&better.letters, better.blanks);
        if same {
            better.score += (worse.score - better.score).exp().ln_1p();
        }
        same
    });
    let kept = (0..GRAMMARS).flat_map(|grammar| {
        let ranked = texts
            .iter()
            .map(|text| text.promise(grammar))
            .enumerate()
            .k_largest_by(BEAMS[grammar], |a, b| a.1.total_cmp(&b.1))
            .collect_vec();
        let scores = ranked.iter().map(|(_, promise)| *promise).chain(found[grammar].iter().map(|guess| guess.score));
        let bar = scores.fold(f32::MIN, f32::max) - BEAM_DEPTH;
        ranked.into_iter().filter(move |(_, promise)| *promise > bar).map(|(index, _)| index)
    });
    kept.unique().map(|index| texts[index].clone()).collect()
}

fn log_softmax(logits: &mut [f32]) {
    let top = logits.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    // Nearly all of the 32,768 terms are too small to matter, and their exponentials would be most of the work.
    let total: f32 = logits.iter().filter(|logit| **logit > top - 12.0).map(|logit| (logit - top).exp()).sum();
    let offset = top + total.ln();
    logits.iter_mut().for_each(|logit| *logit -= offset);
}
