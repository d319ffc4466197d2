//! Follows a text letter by letter through a grammar.
//!
//! Moonshine may write "knight e4" as "Night E4.", "knight e 4" or "night, e for", cut into tokens anywhere. So the
//! grammar is held against letters and digits alone, with each word's other spellings allowed.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::rc::Rc;

use cyberchess_game::english::spellings::spellings;
use cyberchess_game::words::{Pattern, Slot};

#[derive(Default)]
struct Node {
    words: Vec<(&'static str, usize)>,
    /// The nodes that can be reached without a word.
    skips: Vec<usize>,
    is_end: bool,
    /// Every way to go on from here, by its first letter.
    openings: OnceCell<Vec<Opening>>,
}

struct Opening {
    word: &'static str,
    spelling: &'static [u8],
    cost: f32,
    next: usize,
}

/// The words so far, the last one first.
struct Trail(&'static str, Option<Rc<Trail>>);

/// One way in which a text may be the start of a phrase.
#[derive(Clone)]
pub struct Cursor {
    /// The letters that the last word still needs.
    rest: &'static [u8],
    node: usize,
    trail: Option<Rc<Trail>>,
    /// What its spellings have cost.
    pub cost: f32,
}

impl Cursor {
    pub const START: Self = Self { rest: &[], node: 0, trail: None, cost: 0.0 };

    pub fn words(&self) -> String {
        let mut words: Vec<&str> =
            std::iter::successors(self.trail.as_deref(), |trail| trail.1.as_deref()).map(|trail| trail.0).collect();
        words.reverse();
        words.join(" ")
    }
}

/// A grammar as an automaton over words.
pub struct Speller(Vec<Node>);

impl Speller {
    pub fn new(patterns: &[Pattern]) -> Self {
        let mut speller = Self(vec![Node::default()]);
        let mut known: HashMap<(usize, &Slot), usize> = HashMap::new();
        for pattern in patterns {
            let end = pattern
                .iter()
                .fold(0, |from, slot| *known.entry((from, slot)).or_insert_with(|| speller.add_slot(from, slot)));
            speller.0[end].is_end = true;
        }
        speller
    }

    fn add_node(&mut self) -> usize {
        self.0.push(Node::default());
        self.0.len() - 1
    }

    fn add_slot(&mut self, from: usize, slot: &Slot) -> usize {
        let to = self.add_node();
        for choice in slot {
            let (mut words, mut at) = (choice.split_whitespace().peekable(), from);
            if words.peek().is_none() {
                self.0[from].skips.push(to);
            }
            while let Some(word) = words.next() {
                let next = if words.peek().is_some() { self.add_node() } else { to };
                self.0[at].words.push((word, next));
                at = next;
            }
        }
        to
    }

    fn openings(&self, node: usize) -> &[Opening] {
        self.0[node].openings.get_or_init(|| {
            let spelt = |(word, next)| {
                spellings(word).map(move |(spelling, cost)| Opening { word, spelling: spelling.as_bytes(), cost, next })
            };
            let mut all: Vec<Opening> = self.words_from(node).into_iter().flat_map(spelt).collect();
            all.sort_by_key(|opening| opening.spelling[0]);
            all
        })
    }

    /// The words that may follow at a node, each with the node that it leads to. A phrase starts at node 0.
    pub fn words_from(&self, node: usize) -> Vec<(&'static str, usize)> {
        let later = self.0[node].skips.iter().flat_map(|skip| self.words_from(*skip));
        self.0[node].words.iter().copied().chain(later).collect()
    }

    pub fn can_end(&self, node: usize) -> bool {
        self.0[node].is_end || self.0[node].skips.iter().any(|skip| self.can_end(*skip))
    }

    /// Whether the cursor has a whole phrase behind it.
    pub fn is_complete(&self, cursor: &Cursor) -> bool {
        cursor.rest.is_empty() && self.can_end(cursor.node)
    }

    /// The cursors that survive `letters`.
    pub fn advance(&self, cursors: &[Cursor], letters: &[u8]) -> Vec<Cursor> {
        let Some((letter, later)) = letters.split_first() else { return cursors.to_vec() };
        let mut advanced = Vec::new();
        for cursor in cursors {
            match cursor.rest {
                [b'\'' | b'-', needed, rest @ ..] | [needed, rest @ ..] if needed == letter => {
                    advanced.push(Cursor { rest, ..cursor.clone() })
                }
                // A letter with an accent, as in "Zoë", is written as any plain one.
                [0xc3, _, rest @ ..] => advanced.push(Cursor { rest, ..cursor.clone() }),
                [_, ..] => {}
                [] => {
                    let openings = self.openings(cursor.node);
                    let from = openings.partition_point(|opening| opening.spelling[0] < *letter);
                    advanced.extend(openings[from..].iter().take_while(|opening| opening.spelling[0] == *letter).map(
                        |opening| Cursor {
                            rest: &opening.spelling[1..],
                            node: opening.next,
                            trail: Some(Rc::new(Trail(opening.word, cursor.trail.clone()))),
                            cost: cursor.cost + opening.cost,
                        },
                    ));
                }
            }
        }
        if advanced.is_empty() || later.is_empty() { advanced } else { self.advance(&advanced, later) }
    }
}

#[cfg(test)]
mod tests {
    use cyberchess_game::words::Expectation;
    use itertools::Itertools;

    use super::*;

    #[test]
    fn a_move_is_found_under_any_spelling_and_an_illegal_one_is_not() {
        let speller = Speller::new(&Expectation::default().patterns());
        let read = |letters: &str| {
            let cursors = speller.advance(&[Cursor::START], letters.as_bytes());
            cursors.iter().filter(|cursor| speller.is_complete(cursor)).map(Cursor::words).unique().join("|")
        };
        assert_eq!(["before", "nightf3", "e22e4"].map(read), ["b four", "knight f three", "e two to e four"]);
        assert_eq!(["e5", "nightf", "e4isgood"].map(read), ["", "", ""]);
    }
}
