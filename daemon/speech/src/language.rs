//! Which words follow which in what is said to the board: a trigram model, counted from sentences of the grammar.

use std::collections::HashMap;

use cyberchess_game::words::Words;
use cyberchess_game::words::usage::{self, NAME, NAMES_OWN};
use itertools::Itertools;

/// A word, a class of words, or the edge of a clause.
type Symbol = u16;
const EDGE: Symbol = 0;

/// How much each run of words in the grammar counts, beside a set phrase.
const PART: f32 = 0.1;
/// The most that is left to what has been seen after some words. The rest is for what has not.
const MOST_TRUST: f32 = 0.85;
/// The count at which half of that is reached.
const HALF_TRUST: f32 = 0.3;
/// The chance that another clause follows.
const GOING_ON: f32 = 0.4;

/// Something that can be said next: a word, or a square.
pub struct Entry {
    pub words: Words,
    symbol: Symbol,
    /// Its share of its class.
    share: f32,
}

/// The last two symbols.
#[derive(Clone, Copy)]
pub struct Context([Symbol; 2]);

impl Context {
    pub const START: Self = Self([EDGE; 2]);
}

#[derive(Default)]
struct Followers {
    counts: HashMap<Symbol, f32>,
    total: f32,
}

pub struct Language {
    pub entries: Vec<Entry>,
    symbols: HashMap<&'static str, Symbol>,
    /// What follows no symbol in particular, each one, and each two.
    after: HashMap<Vec<Symbol>, Followers>,
}

impl Language {
    pub fn new(wake_word: Option<&'static str>) -> Self {
        let clause = |words: Words| [vec![""; 2], words, vec![""]].concat();
        let examples = usage::examples()
            .map(|(words, weight)| (clause(words), weight))
            .chain(wake_word.map(|word| (clause(word.split(' ').collect()), 100.0)))
            .chain(usage::parts().map(|words| (words, PART)));

        let mut symbols = HashMap::from([("", EDGE)]);
        let mut after: HashMap<Vec<Symbol>, Followers> = HashMap::new();
        for (words, weight) in examples {
            let mut symbol = |word| {
                let unused = symbols.len() as Symbol;
                *symbols.entry(usage::class_of(word)).or_insert(unused)
            };
            let row = words.into_iter().map(&mut symbol).collect_vec();
            for place in row.iter().take_while(|symbol| **symbol == EDGE).count()..row.len() {
                for start in place.saturating_sub(2)..=place {
                    let followers = after.entry(row[start..place].to_vec()).or_default();
                    *followers.counts.entry(row[place]).or_default() += weight;
                    followers.total += weight;
                }
            }
        }
        let entries =
            symbols.clone().into_iter().sorted().filter(|(name, _)| !["", NAME, NAMES_OWN].contains(name)).flat_map(
                |(name, symbol)| {
                    let members = if usage::is_class(name) { usage::members(name) } else { vec![(vec![name], 1.0)] };
                    members.into_iter().map(move |(words, share)| Entry { words, symbol, share })
                },
            );
        Self { entries: entries.collect(), symbols, after }
    }

    /// Gives a class these members, each as likely as the next. The classes of names start with none.
    pub fn set_members(&mut self, class: &str, members: Vec<Words>) {
        let (symbol, share) = (self.symbols[class], 1.0 / members.len() as f32);
        self.entries.retain(|entry| entry.symbol != symbol);
        self.entries.extend(members.into_iter().map(|words| Entry { words, symbol, share }));
    }

    fn chance(&self, symbol: Symbol, before: &[Symbol]) -> f32 {
        let Some(followers) = self.after.get(before) else { return self.chance(symbol, &before[1..]) };
        let seen = followers.counts.get(&symbol).map_or(0.0, |count| count / followers.total);
        let [_, shorter @ ..] = before else { return seen };
        let trust = MOST_TRUST * followers.total / (followers.total + HALF_TRUST);
        trust * seen + (1.0 - trust) * self.chance(symbol, shorter)
    }

    /// How likely an entry is, wherever it stands.
    pub fn frequency(&self, entry: &Entry) -> f32 {
        self.chance(entry.symbol, &[]) * entry.share
    }

    /// How likely it is to come next, in this clause or at the start of another, and the context after it.
    pub fn next(&self, Context(before): Context, entry: &Entry) -> (f32, Context) {
        let within = self.chance(entry.symbol, &before);
        let afresh = self.end(Context(before)) * GOING_ON * self.chance(entry.symbol, &Context::START.0);
        let last = if within > afresh { before[1] } else { EDGE };
        ((within + afresh) * entry.share, Context([last, entry.symbol]))
    }

    /// The context after a word, whether it was expected or not.
    pub fn after(&self, Context([_, last]): Context, word: &'static str) -> Context {
        self.symbols.get(word).map_or(Context::START, |symbol| Context([last, *symbol]))
    }

    /// How likely the clause is to end here.
    pub fn end(&self, Context(before): Context) -> f32 {
        self.chance(EDGE, &before)
    }
}

impl Entry {
    /// Its share of its class.
    pub fn share(&self) -> f32 {
        self.share
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sentence_that_nobody_listed_is_far_likelier_than_its_words_in_disorder() {
        let language = Language::new(None);
        let likelihood = |sentence: &str| {
            let (mut context, mut likelihood) = (Context::START, 0.0);
            for words in sentence.split('|') {
                let entries = language.entries.iter().filter(|entry| entry.words.join(" ") == words);
                let (chance, after) =
                    entries.map(|entry| language.next(context, entry)).max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
                (context, likelihood) = (after, likelihood + chance.ln());
            }
            likelihood + language.end(context).ln()
        };
        assert!(likelihood("okay|nudge|my|horse|to|eva four") > likelihood("to|my|okay|eva four|horse|nudge") + 8.0);
    }
}
