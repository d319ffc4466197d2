//! Reads `phrasebook.toml`, whose head explains the keys.

use std::collections::HashMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::normal;

/// When a phrase is listened for. One short word is easily heard in talk.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum When {
    #[default]
    Always,
    Consent,
    Offer,
    Clock,
    Time,
    Slot,
    Release,
    Mending,
    Reviewing,
    Solving,
    Dictating,
    Aside,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Phrase {
    pub means: String,
    pub topic: String,
    pub set: Vec<String>,
    #[serde(default)]
    typed: Vec<String>,
    #[serde(default)]
    pub when: When,
    #[serde(default)]
    pub basic: bool,
    #[serde(default)]
    pub cues: Vec<Cue>,
    pub example: Option<String>,
}

impl Phrase {
    /// The set phrases that can be quoted as they stand.
    pub fn plain(&self) -> impl Iterator<Item = &str> {
        self.set.iter().map(String::as_str).filter(|phrase| !phrase.contains('<'))
    }

    /// How to say it, in the words that a newcomer is told.
    pub fn usual(&self) -> &str {
        self.plain().next().or(self.example.as_deref()).unwrap_or(&self.means)
    }
}

#[derive(Deserialize)]
#[serde(from = "String")]
pub struct Cue(pub Vec<(Need, Alternatives)>);

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    Required,
    Optional,
    Forbidden,
}

/// Each is a row of words, parts and slots.
#[derive(Deserialize)]
#[serde(from = "String")]
pub struct Alternatives(pub Vec<Vec<String>>);

impl From<String> for Alternatives {
    fn from(text: String) -> Self {
        Self(text.split('|').map(|row| row.split_whitespace().map(String::from).collect()).collect())
    }
}

impl From<String> for Cue {
    fn from(text: String) -> Self {
        let part = |part: &str| match part.trim().split_at(1) {
            ("?", rest) => (Need::Optional, rest.to_owned().into()),
            ("!", rest) => (Need::Forbidden, rest.to_owned().into()),
            _ => (Need::Required, part.to_owned().into()),
        };
        Self(text.split('+').map(part).collect())
    }
}

#[derive(Deserialize)]
pub struct Phrasebook {
    pub parts: HashMap<String, Alternatives>,
    #[serde(rename = "phrase")]
    pub phrases: Vec<Phrase>,
}

impl Phrasebook {
    /// Every alternative of every cue.
    pub fn runs(&self) -> impl Iterator<Item = &[String]> {
        let of_cues = self.phrases.iter().flat_map(|phrase| &phrase.cues).flat_map(|cue| &cue.0).map(|(_, part)| part);
        self.parts.values().chain(of_cues).flat_map(|part| &part.0).map(Vec::as_slice)
    }
}

pub static PHRASEBOOK: LazyLock<Phrasebook> =
    LazyLock::new(|| toml::from_str(include_str!("phrasebook.toml")).expect("the tests read phrasebook.toml"));

/// The phrase that has just these words as a set one, or a typed one.
pub fn set_phrase(words: &[String]) -> Option<&'static Phrase> {
    static INDEX: LazyLock<HashMap<Vec<String>, &Phrase>> = LazyLock::new(|| {
        let with_words = |phrase: &'static Phrase| {
            let whole_lines = phrase.plain().chain(phrase.typed.iter().map(String::as_str));
            whole_lines.map(move |line| (normal::words(line), phrase))
        };
        PHRASEBOOK.phrases.iter().flat_map(with_words).collect()
    });
    INDEX.get(words).copied()
}
