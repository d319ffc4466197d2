//! Reads a line from left to right, for the commands that must account for every word.

use itertools::Itertools;

use super::{names, numbers, tokens};
use crate::command::Who;
use crate::settings::Name;

/// These change nothing at the start of a line, and at its end.
const OPENERS: &str = "please|ok|okay|alright|all right|right|well|so|now|and|then|um|uh|er|oh|hi|hello|hey|thanks";
const CLOSERS: [&str; 5] = ["please", "now", "then", "thanks", "thank you"];
/// These ask the board to do what follows.
pub const REQUESTS: &str = "can you|could you|would you|will you|can i|could i|can we|could we|shall we|lets|let us|let me|\
    i want to|i would like to|id like to|i will|ill|i am going to|im going to";
const COMPUTER: &str = "the computer|computer|the engine|the machine|the bot|stockfish";
const COMPUTERS: &str = "the computers|the engines";

/// A word without the marks around it.
pub struct Word<'a> {
    pub written: &'a str,
    /// In lower case, and without apostrophes.
    pub plain: String,
}

/// The words of a line, without the courtesies at its ends.
pub fn words(line: &str) -> Vec<Word<'_>> {
    let mut words = all_words(line);
    let mut reader = Reader::new(&words, &[]);
    while reader.take(OPENERS) {}
    words.drain(..words.len() - reader.rest.len());
    let closer = |words: &[Word]| {
        let is_closed_by = |length: &usize| {
            let start = words.len().saturating_sub(*length);
            CLOSERS.iter().any(|closer| Reader::new(&words[start..], &[]).is(&[closer]))
        };
        (1..=2).find(is_closed_by)
    };
    while let Some(length) = closer(&words) {
        words.truncate(words.len() - length);
    }
    words
}

fn all_words(line: &str) -> Vec<Word<'_>> {
    let written = line.split_whitespace().map(|word| word.trim_matches([',', '.', '!', '?', ':', ';', '"', '#']));
    let word = |written| Word { written, plain: str::to_lowercase(written).replace(['\'', '’'], "") };
    written.filter(|written| !written.is_empty()).map(word).collect()
}

/// The words that are left, and the players that the board knows. What does not fit leaves it as it was.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    pub rest: &'a [Word<'a>],
    pub known: &'a [Name],
}

impl<'a> Reader<'a> {
    pub fn new(words: &'a [Word<'a>], known: &'a [Name]) -> Self {
        Self { rest: words, known }
    }

    pub fn is_done(self) -> bool {
        self.rest.is_empty()
    }

    fn advance<T>(&mut self, found: Option<(T, usize)>) -> Option<T> {
        let (value, length) = found?;
        self.rest = &self.rest[length..];
        Some(value)
    }

    /// The length of the longest of some phrases that comes next. They are set apart by "|".
    fn longest(self, phrases: &str) -> Option<usize> {
        let length = |phrase: &str| {
            let fits = |place: usize, word| (self.rest.get(place)?.plain == word).then_some(place + 1);
            phrase.split(' ').try_fold(0, fits)
        };
        phrases.split('|').filter_map(length).max()
    }

    /// Goes past one of some phrases, if one comes next.
    pub fn take(&mut self, phrases: &str) -> bool {
        self.take_for(&[(phrases, ())]).is_some()
    }

    /// Goes past the longest phrase of a table that comes next, and returns what it stands for.
    pub fn take_for<T: Copy>(&mut self, table: &[(&str, T)]) -> Option<T> {
        let fitting = table.iter().filter_map(|(phrases, value)| Some((*value, self.longest(phrases)?)));
        self.advance(fitting.max_by_key(|(_, length)| *length))
    }

    /// Goes past one phrase of each part, in order. A part that starts with "?" may be left out.
    pub fn take_all(&mut self, parts: &[&str]) -> bool {
        let mut ahead = *self;
        let fits = parts.iter().all(|part| ahead.take(part.trim_start_matches('?')) || part.starts_with('?'));
        if fits {
            *self = ahead;
        }
        fits
    }

    /// Whether just those parts are left.
    pub fn is(mut self, parts: &[&str]) -> bool {
        self.take_all(parts) && self.is_done()
    }

    /// Goes past whatever `read` does, unless it fails.
    pub fn attempt<T>(&mut self, read: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let mut ahead = *self;
        read(&mut ahead).inspect(|_| *self = ahead)
    }

    pub fn side(&mut self) -> Option<shakmaty::Color> {
        self.advance(self.rest.first().and_then(|word| word.plain.parse().ok()).map(|side| (side, 1)))
    }

    /// A number in digits, or in words.
    pub fn number(&mut self) -> Option<u32> {
        let first = self.small_number()?;
        if !self.take("thousand") {
            return Some(first);
        }
        self.take("and");
        first.checked_mul(1_000)?.checked_add(self.small_number().unwrap_or(0))
    }

    fn small_number(&mut self) -> Option<u32> {
        let of_length = |length: usize| {
            let parts = self.rest[..length].iter().flat_map(|word| word.plain.split('-')).collect_vec();
            Some((numbers::number(&parts)?, length))
        };
        self.advance((1..=self.rest.len().min(numbers::LONGEST)).rev().find_map(of_length))
    }

    /// "Kim", "White", "the computer" or "me".
    pub fn who(&mut self) -> Option<Who> {
        let plain = self.take_for(&[("i|me", Who::Me), (COMPUTER, Who::Computer)]);
        let plain = plain.or_else(|| self.side().map(Who::Side));
        plain.or_else(|| self.known_name("").or_else(|| self.new_name()).map(Who::Named))
    }

    /// "Kim's", "White's", "the computer's" or "my".
    pub fn owner(&mut self) -> Option<Who> {
        let plain = self.take_for(&[("my", Who::Me), (COMPUTERS, Who::Computer)]);
        plain.or_else(|| self.known_name("s").map(Who::Named)).or_else(|| {
            let word = self.rest.first()?;
            let side = tokens::side(&word.plain).filter(|_| word.plain.ends_with('s')).map(Who::Side);
            let stem = word.written.strip_suffix("'s").or(word.written.strip_suffix("’s"));
            self.advance(side.or_else(|| names::unusual(stem?).map(Who::Named)).map(|who| (who, 1)))
        })
    }

    /// The longest known name that comes next, with that ending.
    pub fn known_name(&mut self, ending: &str) -> Option<Name> {
        let length = |name: &Name| {
            let plain = all_words(name.as_str()).into_iter().map(|word| word.plain).join(" ");
            Some((*name, self.longest(&(plain + ending))?))
        };
        self.advance(self.known.iter().filter_map(length).max_by_key(|(_, length)| *length))
    }

    /// One word that has no other use, or two with capitals.
    fn new_name(&mut self) -> Option<Name> {
        let of_length = |length: usize| {
            let words = self.rest.get(..length)?;
            let has_capitals = words.iter().all(|word| word.written.starts_with(char::is_uppercase));
            let name = names::unusual(&words.iter().map(|word| word.written).join(" "));
            name.filter(|_| length == 1 || has_capitals).map(|name| (name, length))
        };
        self.advance(of_length(2).or_else(|| of_length(1)))
    }
}
