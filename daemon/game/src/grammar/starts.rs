//! Works out which words each alternative can start with, so that the parser need not try the others.

use super::rules::{Choice, Node, Rule, Word};

/// A set of words, which may take in some more than were put in. It may also admit no word at all.
#[derive(Clone, Copy, Default)]
pub(super) struct Starts {
    words: [u64; 16],
    may_be_empty: bool,
}

impl Starts {
    pub const ANYHOW: Self = Self { words: [u64::MAX; 16], may_be_empty: true };
    const EMPTY: Self = Self { words: [0; 16], may_be_empty: true };

    /// Just this word. All that are unknown count as one.
    pub fn of(word: Option<Word>) -> Self {
        let bit = word.map_or(0, |Word(number)| 1 + usize::from(number) % (64 * 16 - 1));
        let mut starts = Self::default();
        starts.words[bit / 64] = 1 << (bit % 64);
        starts
    }

    pub fn or(self, other: Self) -> Self {
        let words = std::array::from_fn(|place| self.words[place] | other.words[place]);
        Self { words, may_be_empty: self.may_be_empty || other.may_be_empty }
    }

    pub fn admit(&self, next: Self) -> bool {
        self.may_be_empty || self.words.iter().zip(next.words).any(|(own, next)| own & next != 0)
    }
}

pub(super) fn index(rules: &mut [Rule]) {
    let mut known = vec![None; rules.len()];
    for place in 0..rules.len() {
        of_rule(place, rules, &mut known);
    }
    rules.iter_mut().for_each(|rule| index_choice(&mut rule.lines, &mut known));
}

fn index_choice(choice: &mut Choice, known: &mut [Option<Starts>]) {
    for (starts, place) in &mut choice.others {
        *starts = of_node(&choice.all[*place], &[], known);
    }
    choice.all.iter_mut().for_each(|node| index_node(node, known));
}

fn index_node(node: &mut Node, known: &mut [Option<Starts>]) {
    match node {
        Node::Choice(choice) => index_choice(choice, known),
        Node::Row(nodes) => nodes.iter_mut().for_each(|node| index_node(node, known)),
        Node::Optional(node) => index_node(node, known),
        _ => {}
    }
}

fn of_rule(place: usize, rules: &[Rule], known: &mut [Option<Starts>]) -> Starts {
    let starts = known[place].unwrap_or_else(|| of_any(&rules[place].lines.all, rules, known));
    *known[place].insert(starts)
}

fn of_any(nodes: &[Node], rules: &[Rule], known: &mut [Option<Starts>]) -> Starts {
    nodes.iter().fold(Starts::default(), |starts, node| starts.or(of_node(node, rules, known)))
}

fn of_node(node: &Node, rules: &[Rule], known: &mut [Option<Starts>]) -> Starts {
    match node {
        Node::Words(_, words) => Starts::of(words.first().copied()),
        Node::Row(nodes) => nodes.iter().fold(Starts::EMPTY, |starts, node| match starts.may_be_empty {
            true => Starts { may_be_empty: false, ..starts }.or(of_node(node, rules, known)),
            false => starts,
        }),
        Node::Choice(choice) => of_any(&choice.all, rules, known),
        Node::Optional(node) => of_node(node, rules, known).or(Starts::EMPTY),
        Node::Use(used) => of_rule(used.rule, rules, known),
        Node::Open(_) => Starts { may_be_empty: false, ..Starts::ANYHOW },
        Node::If(_) | Node::Peek(_) | Node::Fact(_) | Node::Cost(_) => Starts::EMPTY,
    }
}
