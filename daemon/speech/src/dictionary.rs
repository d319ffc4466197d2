//! A pronouncing dictionary of just the board's words, made from CMU's.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use cmudict_fast::Cmudict;
use cyberchess_game::english::pronunciations::OWN;
use cyberchess_game::words::listening::{every_word, letters, nato_words, vocabulary};
use itertools::Itertools;

use crate::language::Language;

/// The file of CMU's dictionary, in the folder of PocketSphinx's model.
pub const CMUDICT: &str = "cmudict-en-us.dict";

/// The ways to say each word, as phones with spaces between them.
pub struct Dictionary(pub BTreeMap<&'static str, Vec<String>>);

impl Dictionary {
    /// From the text of CMU's dictionary. It must have the grammar's words. Others that it lacks can only be typed.
    pub fn build(cmudict: &str, language: &Language, wake_word: Option<&'static str>) -> Result<Self, String> {
        let needed = needed(wake_word);
        let mut wanted = needed.clone();
        wanted.extend(language.entries.iter().flat_map(|entry| &entry.words));
        wanted.extend([letters(), nato_words(), every_word()].concat());
        let found = look_up(cmudict, &wanted)?;
        match needed.iter().find(|word| !found.contains_key(*word)) {
            Some(word) => Err(format!("its dictionary lacks the word \"{word}\"")),
            None => Ok(Self(found.into_iter().collect())),
        }
    }

    /// The words of the set phrases, in PocketSphinx's format.
    pub fn as_text(&self, wake_word: Option<&'static str>) -> String {
        let needed = needed(wake_word);
        let lines = self.0.iter().filter(|(word, _)| needed.contains(*word)).flat_map(|(word, spoken)| {
            (1..).zip(spoken).map(move |(number, phones)| match number {
                1 => format!("{word} {phones}\n"),
                _ => format!("{word}({number}) {phones}\n"),
            })
        });
        lines.collect()
    }
}

fn needed(wake_word: Option<&'static str>) -> BTreeSet<&'static str> {
    vocabulary().iter().copied().chain(wake_word.into_iter().flat_map(str::split_whitespace)).collect()
}

/// The ways to say those of some words that have any, from the text of CMU's dictionary.
pub fn look_up<'a>(cmudict: &str, wanted: &BTreeSet<&'a str>) -> Result<HashMap<&'a str, Vec<String>>, String> {
    // Parsing all 134,000 entries would take a third of a second and 40 MB.
    let entries =
        cmudict.lines().filter(|line| line.split([' ', '(']).next().is_some_and(|word| wanted.contains(word)));
    let cmudict: Cmudict = entries.collect_vec().join("\n").parse().map_err(|error| format!("{error:?}"))?;
    let ways = |word: &str| {
        if let Some((_, spoken)) = OWN.iter().find(|(own, _)| *own == word) {
            return Some(spoken.iter().map(ToString::to_string).collect());
        }
        let without_stress = |phones: String| phones.replace(char::is_numeric, "");
        Some(cmudict.get(word)?.iter().map(|rule| without_stress(rule.pronunciation().iter().join(" "))).collect())
    };
    Ok(wanted.iter().filter_map(|word| Some((*word, ways(word)?))).collect())
}
