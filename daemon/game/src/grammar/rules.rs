use std::collections::HashMap;

use super::Fact;
use super::starts::Starts;

/// A word that some rule has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Word(pub(super) u16);

/// All the rules of a language.
pub struct Grammar {
    pub(super) rules: Vec<Rule>,
    pub(super) places: HashMap<&'static str, usize>,
    pub(super) words: HashMap<String, Word>,
}

/// The ways to say one thing.
#[derive(Default)]
pub struct Rule {
    pub name: &'static str,
    /// If it is a command, its kind and the heading that it stands under.
    pub kind: Option<&'static str>,
    pub topic: Option<&'static str>,
    notes: Vec<(&'static str, &'static str)>,
    pub(super) lines: Choice,
    /// The lines that are listened for word by word, each with when that is.
    pub(super) set_lines: Vec<(usize, &'static str)>,
}

pub(super) enum Node {
    /// As they are written, and as they are compared.
    Words(&'static str, Vec<Word>),
    Row(Vec<Node>),
    Choice(Choice),
    Optional(Box<Node>),
    Use(Use),
    /// The rule with this place must fit the next words, which are left for what follows.
    Peek(usize),
    /// Words that only the caller can tell, such as a player's name.
    Open(&'static str),
    /// Something that must be so, such as that a question is open.
    If(&'static str),
    Fact(Fact),
    Cost(u16),
}

/// Another rule, and what becomes of its facts.
pub(super) struct Use {
    pub rule: usize,
    pub keep: Keep,
    /// What its numbers are multiplied by.
    pub factor: f64,
}

#[derive(Clone, Copy)]
pub(super) enum Keep {
    AsTheyAre,
    Under(&'static str),
    /// Its words as they were written, in the place of its facts.
    Text(&'static str),
    Nothing,
}

/// Alternatives, the commonest first. They are indexed, as some are lists of a thousand words.
#[derive(Default)]
pub(super) struct Choice {
    pub all: Vec<Node>,
    /// Sorted by that word.
    by_first_word: Vec<(Word, usize)>,
    /// Each with what it can start with.
    pub others: Vec<(Starts, usize)>,
}

impl Choice {
    pub fn of(all: Vec<Node>) -> Self {
        let (mut by_first_word, mut others) = (Vec::new(), Vec::new());
        for (place, node) in all.iter().enumerate() {
            match node.first_word() {
                Some(word) => by_first_word.push((word, place)),
                None => others.push((Starts::ANYHOW, place)),
            }
        }
        by_first_word.sort();
        Self { all, by_first_word, others }
    }

    pub fn starting_with(&self, word: Word) -> impl Iterator<Item = &Node> {
        let start = self.by_first_word.partition_point(|(first, _)| *first < word);
        let found = self.by_first_word[start..].iter().take_while(move |(first, _)| *first == word);
        found.map(|(_, place)| &self.all[*place])
    }

    /// Those that start with no word of their own, and may fit what comes next.
    pub fn starting_otherwise(&self, next: Starts) -> impl Iterator<Item = &Node> {
        self.others.iter().filter(move |(starts, _)| starts.admit(next)).map(|(_, place)| &self.all[*place])
    }
}

impl Node {
    fn first_word(&self) -> Option<Word> {
        match self {
            Self::Words(_, words) => words.first().copied(),
            Self::Row(nodes) => nodes.first()?.first_word(),
            _ => None,
        }
    }

    /// Its words, if there is just one way to say it.
    fn plain(&self) -> Option<&'static str> {
        match self {
            Self::Words(written, _) => Some(written),
            Self::Row(nodes) if nodes[1..].iter().all(|node| matches!(node, Self::Fact(_))) => nodes[0].plain(),
            _ => None,
        }
    }

    fn gather_runs(&self, runs: &mut Vec<&'static str>) {
        match self {
            Self::Words(written, _) => runs.push(written),
            Self::Row(nodes) | Self::Choice(Choice { all: nodes, .. }) => {
                nodes.iter().for_each(|node| node.gather_runs(runs));
            }
            Self::Optional(node) => node.gather_runs(runs),
            Self::Use(_) | Self::Peek(_) | Self::Open(_) | Self::If(_) | Self::Fact(_) | Self::Cost(_) => {}
        }
    }
}

impl Rule {
    /// When each of its set phrases is listened for.
    pub fn times(&self) -> impl Iterator<Item = &'static str> {
        self.set_lines.iter().map(|(_, when)| *when)
    }

    pub(super) fn add_note(&mut self, name: &'static str, text: &'static str) {
        self.notes.push((name, text));
    }

    /// The texts of its lines that start with "@" and that name.
    pub fn notes<'a>(&'a self, name: &'a str) -> impl Iterator<Item = &'static str> + 'a {
        self.notes.iter().filter(move |(own, _)| *own == name).map(|(_, text)| *text)
    }

    pub fn has_note(&self, name: &str) -> bool {
        self.notes(name).next().is_some()
    }

    /// Its set phrases that can be quoted as they stand.
    pub fn quotes(&self) -> impl Iterator<Item = &'static str> {
        self.set_lines.iter().filter_map(|(place, _)| self.lines.all[*place].plain())
    }

    /// Each run of words in its own lines.
    pub fn runs(&self) -> Vec<&'static str> {
        let mut runs = Vec::new();
        self.lines.all.iter().for_each(|line| line.gather_runs(&mut runs));
        runs
    }
}

impl Grammar {
    /// The rule that the code calls by this name.
    pub fn rule(&self, name: &str) -> &Rule {
        &self.rules[self.places[name]]
    }

    pub fn rules(&self) -> &[Rule] {
        &self.rules
    }

    /// The rules that are commands, in the order in which they are written.
    pub fn commands(&self) -> impl Iterator<Item = &Rule> {
        self.rules.iter().filter(|rule| rule.topic.is_some())
    }

    pub fn word(&self, text: &str) -> Option<Word> {
        self.words.get(text).copied()
    }
}
