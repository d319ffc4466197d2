//! How the language is used, for a recogniser to learn which words follow which. Reads `sentences.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use itertools::Itertools;

use super::numbers;
use super::pattern::Pattern;
use super::phrasebook::{PHRASEBOOK, Phrase};
use super::tokens::{LETTERS, NAMES, NATO, ORDINALS, PIECES, PLURALS, RANKS};
use super::vocabulary::{Manner, VOCABULARY};

/// Words as they are spoken. One in angle brackets stands for any of its [`members`].
pub type Words = Vec<&'static str>;

/// The kinds of word that can stand for each other.
pub const CLASSES: [&str; 11] = [
    "<square>",
    "<file>",
    "<piece>",
    "<pieces>",
    "<side>",
    "<side's>",
    "<number>",
    "<ordinal>",
    "<count>",
    NAME,
    NAMES_OWN,
];
/// The class of the known players' names. Its members here are examples, which a recogniser replaces.
pub const NAME: &str = "<name>";
/// The class of those names as in "Kim's games".
pub const NAMES_OWN: &str = "<name's>";

/// Each line of `sentences.toml`: what it means, and all the sentences that it stands for.
pub fn lines() -> impl Iterator<Item = (&'static str, Vec<Words>)> {
    static FILE: LazyLock<BTreeMap<String, String>> =
        LazyLock::new(|| toml::from_str(include_str!("sentences.toml")).expect("the tests read sentences.toml"));
    FILE.iter().flat_map(|(means, text)| text.lines().map(|line| (means.as_str(), sentences(line))))
}

fn sentences(line: &'static str) -> Vec<Words> {
    let mut pattern = Pattern::new();
    for part in line.split_inclusive([')', ']']) {
        let (fixed, choice) = part.split_once(['(', '[']).unwrap_or((part, ""));
        let mut choices = choice.trim_end_matches([')', ']']).split('|').collect_vec();
        choices.extend(choice.ends_with(']').then_some(""));
        pattern.extend([vec![fixed], choices]);
    }
    let words = |choices: Words| choices.into_iter().flat_map(str::split_whitespace).collect();
    pattern.into_iter().multi_cartesian_product().map(words).collect()
}

/// The phrasebook's set phrases and examples.
pub fn set_phrases() -> impl Iterator<Item = Words> {
    PHRASEBOOK.phrases.iter().flat_map(Phrase::plain).map(|phrase| phrase.split(' ').collect())
}

/// What can be added to any sentence.
pub fn courtesies() -> impl Iterator<Item = Words> {
    VOCABULARY.manner.entries().filter(|(_, manner)| **manner == Manner::Courtesy).map(|(words, _)| spoken(words))
}

/// Every run of words that the parser has a use for.
pub fn parts() -> impl Iterator<Item = Words> {
    let parts = VOCABULARY.runs().chain(PHRASEBOOK.runs()).map(spoken);
    parts.filter(|words| words.iter().all(|word| !word.starts_with('@'))).sorted().dedup()
}

fn spoken(words: &'static [String]) -> Words {
    words.iter().map(|word| numbers::name(word).unwrap_or(word)).collect()
}

/// What a word in angle brackets stands for, each with its share of the use.
pub fn members(class: &str) -> Vec<(Words, f32)> {
    let evenly = |names: &[&'static str], share: f32| {
        names.iter().map(|name| (vec![*name], share / names.len() as f32)).collect_vec()
    };
    match class {
        "<square>" => {
            let squares = members("<file>").into_iter().cartesian_product(RANKS);
            squares.map(|((file, share), rank)| (vec![file[0], rank], share / 8.0)).collect()
        }
        "<file>" => [evenly(&LETTERS, 0.7), evenly(&NATO, 0.1), evenly(&NAMES, 0.2)].concat(),
        "<piece>" => [evenly(&PIECES, 0.95), evenly(&["horse", "castle"], 0.05)].concat(),
        "<pieces>" => evenly(&PLURALS, 1.0),
        "<side>" => evenly(&["white", "black"], 1.0),
        "<side's>" => evenly(&["white's", "black's"], 1.0),
        "<number>" => [evenly(&RANKS, 0.8), evenly(&["nine", "ten", "fifteen", "twenty", "thirty"], 0.2)].concat(),
        "<count>" => numbers::below_a_hundred().map(|words| (words, 1.0 / 99.0)).collect(),
        NAME => evenly(&["sam", "kim"], 1.0),
        NAMES_OWN => evenly(&["sam's", "kim's"], 1.0),
        "<ordinal>" => evenly(&ORDINALS, 1.0),
        _ => Vec::new(),
    }
}

/// The class that a word of a line belongs to, or else the word.
pub fn class_of(word: &'static str) -> &'static str {
    match word {
        "<from>" => "<square>",
        "<victim>" => "<piece>",
        _ if PIECES.contains(&word) => "<piece>",
        _ if RANKS.contains(&word) => "<number>",
        _ => word,
    }
}
