//! A line as words, and what can be picked out of them.

use shakmaty::{Role, Square};

use super::normal::{self, BREAK};
use super::tokens;
use super::vocabulary::{Manner, VOCABULARY};

/// Besides a mark, these end a clause.
const CONJUNCTIONS: [&str; 3] = ["but", "because", "and"];
/// A sentence that starts with one of these asks something.
const ASKING: [&str; 12] = ["is", "are", "am", "can", "could", "does", "do", "did", "would", "tell", "read", "list"];
/// One that starts with one of these, and goes on to "is", does not.
const SUBJECTS: [&str; 8] = ["my", "your", "his", "her", "the", "that", "this", "it"];

#[derive(Clone)]
pub struct Sentence {
    pub words: Vec<String>,
    /// For each word. It is `None` for one that must be accounted for in some other way.
    pub manners: Vec<Option<Manner>>,
}

impl Sentence {
    pub fn read(line: &str) -> Self {
        let usual_name = |word: String| {
            VOCABULARY.pieces.longest(std::slice::from_ref(&word)).map_or(word, |(name, _)| name.clone())
        };
        Self::of(normal::words(line).into_iter().map(usual_name).collect())
    }

    pub fn of(words: Vec<String>) -> Self {
        let mut manners = Vec::new();
        while let Some(word) = words.get(manners.len()) {
            match VOCABULARY.manner.longest(&words[manners.len()..]) {
                Some((manner, length)) => manners.extend(vec![Some(*manner); length]),
                None if word == BREAK => manners.push(Some(Manner::Courtesy)),
                None if word == "a" => manners.push(Some(Manner::Small)),
                None => manners.push(None),
            }
        }
        Self { words, manners }
    }

    pub fn clauses(&self) -> impl Iterator<Item = Self> {
        let clauses = self.words.split(|word| word == BREAK || CONJUNCTIONS.contains(&word.as_str()));
        clauses.filter(|clause| !clause.is_empty()).map(|clause| Self::of(clause.to_vec()))
    }

    pub fn has_manner(&self, manner: Manner) -> bool {
        self.manners.contains(&Some(manner))
    }

    /// The place of the first word that is no courtesy.
    fn start(&self) -> Option<usize> {
        self.manners.iter().position(|manner| *manner != Some(Manner::Courtesy))
    }

    /// Whether none of its words has a use in the game.
    pub fn is_unknown(&self) -> bool {
        let is_of_use = |word: &String| {
            tokens::side(word).is_some() || VOCABULARY.moves.longest(std::slice::from_ref(word)).is_some()
        };
        let names_something = self.square().is_some() || self.role().is_some() || self.words.iter().any(is_of_use);
        self.manners.iter().all(Option::is_none) && !names_something
    }

    pub fn is_question(&self) -> bool {
        let asks = |start: usize| match self.manners[start] {
            Some(Manner::Question) => true,
            Some(Manner::Remark) => false,
            _ => ASKING.contains(&self.words[start].as_str()),
        };
        self.start().is_some_and(asks) && !self.is_statement()
    }

    /// Whether it asks how things are, and not whether something could be done.
    pub fn is_enquiry(&self) -> bool {
        let starts_so =
            self.start().is_some_and(|start| ["is", "am", "are", "was", "did"].contains(&&*self.words[start]));
        starts_so && !self.has("possible|ok|okay|able|allowed|chance|way")
    }

    /// "My queen is in trouble", "what a move".
    pub fn is_statement(&self) -> bool {
        let has_subject = self.start().is_some_and(|start| SUBJECTS.contains(&self.words[start].as_str()));
        let goes_on_to_ask = self.has_manner(Manner::Question) || self.has("is it|is that");
        (has_subject && self.has_manner(Manner::Being) && !goes_on_to_ask) || self.has("what a|what an")
    }

    /// Where the first of some phrases starts that it has. They are set apart by "|".
    pub fn find(&self, phrases: &str) -> Option<usize> {
        let start_of = |phrase: &str| {
            let phrase: Vec<&str> = phrase.split(' ').collect();
            self.words.windows(phrase.len()).position(|words| words == phrase)
        };
        phrases.split('|').find_map(start_of)
    }

    pub fn has(&self, phrases: &str) -> bool {
        self.find(phrases).is_some()
    }

    pub fn first<T>(&self, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        self.words.iter().find_map(|word| read(word))
    }

    /// What stands right after one of some words.
    pub fn after<T>(&self, markers: &str, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let pairs = self.words.windows(2).filter(|pair| markers.split('|').any(|marker| marker == pair[0]));
        pairs.into_iter().find_map(|pair| read(&pair[1]))
    }

    /// What stands right before one.
    pub fn before<T>(&self, markers: &str, read: impl Fn(&str) -> Option<T>) -> Option<T> {
        let pairs = self.words.windows(2).filter(|pair| markers.split('|').any(|marker| marker == pair[1]));
        pairs.into_iter().find_map(|pair| read(&pair[0]))
    }

    pub fn square(&self) -> Option<Square> {
        self.first(tokens::square)
    }

    /// The last kind of piece that it names, as "king's knight" is a knight.
    pub fn role(&self) -> Option<Role> {
        self.words.iter().rev().find_map(|word| tokens::piece(word).or(tokens::plural(word)))
    }

    pub fn number(&self) -> Option<u32> {
        self.first(number)
    }
}

pub fn number(word: &str) -> Option<u32> {
    word.parse().ok()
}
