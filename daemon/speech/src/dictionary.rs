//! A pronouncing dictionary of just the board's words, made from CMU's.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use cmudict_fast::Cmudict;
use cyberchess_game::words::grammar::vocabulary;
use cyberchess_game::words::names::{ALPHABET, first_names};
use itertools::Itertools;

use crate::language::Language;

/// The file of CMU's dictionary, in the folder of PocketSphinx's model.
pub const CMUDICT: &str = "cmudict-en-us.dict";

/// Words that CMU's dictionary lacks, or says in another sense: "a" is the letter here.
const OWN: &[(&str, &[&str])] = &[
    ("a", &["EY"]),
    ("z", &["Z IY", "Z EH D"]),
    ("x-ray", &["EH K S R EY"]),
    ("quebec", &["K W AH B EH K", "K AH B EH K"]),
    ("spelt", &["S P EH L T"]),
    ("kingside", &["K IH NG S AY D"]),
    ("queenside", &["K W IY N S AY D"]),
    ("nato", &["N EY T OW"]),
    ("read", &["R IY D", "R EH D"]),
    ("review", &["R IY V Y UW", "R IH V Y UW"]),
    ("cesar", &["S IY Z ER", "S EY Z AA R"]),
    ("gustav", &["G UH S T AA F", "G AH S T AE V"]),
    ("takeback", &["T EY K B AE K"]),
    ("underpromote", &["AH N D ER P R AH M OW T"]),
    ("recaptures", &["R IY K AE P CH ER Z"]),
    ("castling", &["K AE S L IH NG", "K AA S L IH NG"]),
    ("fianchetto", &["F IY AH N K EH T OW", "F IY AH N CH EH T OW"]),
    ("ruy", &["R UW IY", "R OY"]),
    ("pirc", &["P IH R T S", "P ER K"]),
    ("nimzo", &["N IH M Z OW"]),
    ("najdorf", &["N AY D AO R F", "N AE JH D AO R F"]),
    ("petrov", &["P EH T R AO F", "P EH T R AA V"]),
    ("grunfeld", &["G R UW N F EH L D", "G R AH N F EH L D"]),
    ("en", &["AA N", "EH N"]),
    ("passant", &["P AA S AA N T", "P AE S AH N T", "P AH S AA N"]),
];

/// The ways to say each word, as phones with spaces between them.
pub struct Dictionary(pub BTreeMap<&'static str, Vec<String>>);

impl Dictionary {
    /// From the text of CMU's dictionary. It must have the grammar's words. Others that it lacks can only be typed.
    pub fn build(cmudict: &str, language: &Language, wake_word: Option<&'static str>) -> Result<Self, String> {
        let mut needed = vocabulary();
        needed.extend(wake_word.into_iter().flat_map(str::split_whitespace));
        let mut wanted = needed.clone();
        wanted.extend(language.entries.iter().flat_map(|entry| &entry.words));
        wanted.extend(ALPHABET.into_iter().flat_map(<[_; 2]>::from).chain(first_names()).chain(["spelt", "spelled"]));
        let found = look_up(cmudict, &wanted)?;
        match needed.iter().find(|word| !found.contains_key(*word)) {
            Some(word) => Err(format!("its dictionary lacks the word \"{word}\"")),
            None => Ok(Self(found.into_iter().collect())),
        }
    }

    /// In PocketSphinx's format.
    pub fn as_text(&self) -> String {
        let lines = self.0.iter().flat_map(|(word, spoken)| {
            (1..).zip(spoken).map(move |(number, phones)| match number {
                1 => format!("{word} {phones}\n"),
                _ => format!("{word}({number}) {phones}\n"),
            })
        });
        lines.collect()
    }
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
