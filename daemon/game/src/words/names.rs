//! Tells players' names from other words, and reads one that is spelt out.

use std::collections::HashSet;
use std::sync::LazyLock;

use super::reader::Word;
use super::sentence::Sentence;
use super::{grammar, tokens, usage};
use crate::settings::Name;

/// The letters, and their words in the NATO alphabet.
pub const ALPHABET: [(&str, &str); 26] = [
    ("a", "alpha"),
    ("b", "bravo"),
    ("c", "charlie"),
    ("d", "delta"),
    ("e", "echo"),
    ("f", "foxtrot"),
    ("g", "golf"),
    ("h", "hotel"),
    ("i", "india"),
    ("j", "juliet"),
    ("k", "kilo"),
    ("l", "lima"),
    ("m", "mike"),
    ("n", "november"),
    ("o", "oscar"),
    ("p", "papa"),
    ("q", "quebec"),
    ("r", "romeo"),
    ("s", "sierra"),
    ("t", "tango"),
    ("u", "uniform"),
    ("v", "victor"),
    ("w", "whiskey"),
    ("x", "x-ray"),
    ("y", "yankee"),
    ("z", "zulu"),
];
const OTHER_SPELLINGS: [(&str, &str); 5] =
    [("a", "alfa"), ("j", "juliett"), ("w", "whisky"), ("x", "xray"), ("z", "zed")];

/// Common first names that are no everyday word, as "Will" and "Mark" are. No two sound the same.
pub fn first_names() -> impl Iterator<Item = &'static str> {
    include_str!("first_names.txt").split_whitespace()
}

pub(super) fn is_first_name(word: &str) -> bool {
    static ALL: LazyLock<HashSet<&str>> = LazyLock::new(|| first_names().collect());
    ALL.contains(word)
}

/// Whether the parser has a use for a word.
pub(super) fn is_known(word: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> =
        LazyLock::new(|| usage::parts().flatten().chain(grammar::vocabulary()).collect());
    tokens::square(word).is_some() || word.parse::<u32>().is_ok() || WORDS.contains(word)
}

/// The text as a name, if it has no word that means something else to the board.
pub(super) fn unusual(text: &str) -> Option<Name> {
    let plain = text.to_lowercase();
    let is_free = |word: &str| is_first_name(word) || (word.len() > 1 && !is_known(word));
    let is_possessive = plain.ends_with("'s") || plain.ends_with("’s");
    Name::new(text).filter(|_| !is_possessive && plain.split(' ').all(is_free) && Sentence::read(text).is_unknown())
}

fn letter(word: &str) -> Option<&'static str> {
    let mut all = ALPHABET.into_iter().chain(OTHER_SPELLINGS);
    all.find(|(letter, spoken)| [*letter, *spoken].contains(&word)).map(|(letter, _)| letter)
}

/// The two or more letters of "k i m", "K-I-M", "kilo india mike" or "a double n".
pub(super) fn letters(words: &[Word]) -> Option<String> {
    let parts = words.iter().flat_map(|word| match word.plain.as_str() {
        "x-ray" => vec!["x"],
        other => other.split(['-', '.', ',']).collect(),
    });
    let (mut letters, mut times) = (String::new(), 1);
    for part in parts {
        if part == "double" && times == 1 {
            times = 2;
        } else {
            letters += &letter(part)?.repeat(times);
            times = 1;
        }
    }
    (letters.len() > 1 && times == 1).then_some(letters)
}

/// The known name that has just these letters, or else a new one.
pub(super) fn with_letters(letters: &str, known: &[Name]) -> Option<Name> {
    let has_them = |name: &Name| name.as_str().to_lowercase().chars().filter(|c| c.is_alphabetic()).eq(letters.chars());
    known.iter().copied().find(has_them).or_else(|| Name::new(letters))
}
