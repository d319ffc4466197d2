//! Reads `vocabulary.toml`.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::LazyLock;

use serde::Deserialize;

use super::normal;

/// No entry has more words.
const LONGEST_ENTRY: usize = 8;

/// What a word tells about the sentence that it stands in. The file explains each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Manner {
    Courtesy,
    Small,
    Question,
    Negation,
    Remark,
    Being,
}

/// What a word tells about a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Term {
    Verb,
    The,
    Own,
    Their,
    It,
    To,
    From,
    On,
    With,
    Takes,
    Recaptures,
    Castles,
    Promotes,
    Becomes,
    Queens,
    QueensOwn,
    Kings,
    InPassing,
    Blocks,
    Checks,
    Mates,
    Pushes,
    Forward,
    Backward,
    Down,
    Left,
    Right,
    LeftHand,
    RightHand,
    Sideways,
    Diagonal,
    Unit,
    Single,
    Double,
    Furthest,
    Kingside,
    Queenside,
    Light,
    Dark,
    Corner,
    BackRank,
    File,
    Rank,
    Correction,
    Comment,
    Not,
}

/// Words and short phrases, each with what it stands for.
pub struct Lexicon<T>(HashMap<Vec<String>, T>);

impl<T: Clone + Eq + Hash> Lexicon<T> {
    fn new(entries: HashMap<T, String>) -> Self {
        let mut lexicon = HashMap::new();
        for (meaning, alternatives) in entries {
            for phrase in alternatives.split('|').map(normal::words) {
                let earlier = lexicon.insert(phrase.clone(), meaning.clone());
                debug_assert!(earlier.is_none_or(|earlier| earlier == meaning), "{phrase:?} has two meanings");
            }
        }
        Self(lexicon)
    }

    /// The longest entry that `words` start with, and its length.
    pub fn longest(&self, words: &[String]) -> Option<(&T, usize)> {
        let mut lengths = (1..=words.len().min(LONGEST_ENTRY)).rev();
        lengths.find_map(|length| Some((self.0.get(&words[..length])?, length)))
    }

    pub fn entries(&self) -> impl Iterator<Item = (&[String], &T)> {
        self.0.iter().map(|(words, meaning)| (words.as_slice(), meaning))
    }

    fn runs(&self) -> impl Iterator<Item = &[String]> {
        self.0.keys().map(Vec::as_slice)
    }
}

pub struct Vocabulary {
    pub manner: Lexicon<Manner>,
    pub moves: Lexicon<Term>,
    pub pieces: Lexicon<String>,
}

impl Vocabulary {
    /// The words of every entry.
    pub fn runs(&self) -> impl Iterator<Item = &[String]> {
        self.manner.runs().chain(self.moves.runs()).chain(self.pieces.runs())
    }
}

pub static VOCABULARY: LazyLock<Vocabulary> = LazyLock::new(|| {
    #[derive(Deserialize)]
    struct File {
        manner: HashMap<Manner, String>,
        moves: HashMap<Term, String>,
        pieces: HashMap<String, String>,
    }
    let file: File = toml::from_str(include_str!("vocabulary.toml")).expect("the tests read vocabulary.toml");
    Vocabulary { manner: Lexicon::new(file.manner), moves: Lexicon::new(file.moves), pieces: Lexicon::new(file.pieces) }
});
