//! Finds every reading of a sentence, and every way in which it is the beginning of one.
//!
//! It works from the top down, and keeps what each rule makes of each place. Readings that say the same are kept once,
//! so the many ways to share out a row of courtesies cost nothing. No rule may start with itself.

use std::rc::Rc;

use super::rules::{Choice, Grammar, Keep, Node, Use, Word};
use super::starts::Starts;
use super::{Fact, Value};

/// After so many steps it finds nothing, so that no line can hold the game up.
const MOST_STEPS: usize = 1_500_000;

/// A sentence. A place is the number of words before it.
pub trait Input {
    /// Its words, with `None` for one that no rule has.
    fn words(&self) -> &[Option<Word>];

    /// Where a rule may take its next word from, if the last one ended at `place`.
    fn skips(&self, place: usize) -> &[Skip];

    /// Where the open slot with this name may end if it starts at `place`, and what it holds then.
    fn open(&self, name: &str, place: usize) -> Vec<(usize, Option<Value>)>;

    /// Whether the condition with this name holds.
    fn holds(&self, name: &str) -> bool;

    /// The words between two places as they were written.
    fn text(&self, from: usize, to: usize) -> Option<Value>;
}

/// A way past some hesitation, or past nothing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Skip {
    pub to: usize,
    pub cost: u16,
}

/// One way to read the words up to some place.
#[derive(Clone, Debug)]
pub struct Reading {
    pub end: usize,
    /// How far-fetched it is.
    pub cost: u16,
    pub facts: Rc<[Fact]>,
    /// Whether the words ran out in the middle of a rule.
    pub is_unfinished: bool,
}

impl Reading {
    fn with(&self, more: &[Fact]) -> Self {
        // A flag that is raised again says nothing new.
        let is_raised = |fact: &Fact| {
            fact.key.is_empty() && matches!(fact.value, Value::Text(_)) && self.facts.last() == Some(fact)
        };
        let more = if more.first().is_some_and(is_raised) { &more[1..] } else { more };
        let facts = if more.is_empty() { self.facts.clone() } else { self.facts.iter().chain(more).copied().collect() };
        Self { facts, ..self.clone() }
    }

    fn moved(&self, end: usize, cost: u16) -> Self {
        Self { end, cost: self.cost.saturating_add(cost), ..self.clone() }
    }
}

pub struct Chart<'a, I> {
    grammar: &'a Grammar,
    input: &'a I,
    /// What rules have made of places, and for each place and rule where in that list it is.
    found: Vec<Rc<[Reading]>>,
    index: Vec<Option<u32>>,
    /// For each place, the words that can come next.
    next: Vec<Starts>,
    steps: usize,
}

impl<'a, I: Input> Chart<'a, I> {
    pub fn new(grammar: &'a Grammar, input: &'a I) -> Self {
        let places = 0..=input.words().len();
        let next_at = |place| {
            let words = input.skips(place).iter().filter_map(|skip| input.words().get(skip.to));
            words.fold(Starts::default(), |next, word| next.or(Starts::of(*word)))
        };
        let next: Vec<Starts> = places.map(next_at).collect();
        Self { grammar, input, found: Vec::new(), index: vec![None; next.len() * grammar.rules.len()], next, steps: 0 }
    }

    /// The readings by a rule that start at `place`, wherever they end.
    pub fn from(&mut self, rule: &str, place: usize) -> Vec<Reading> {
        let readings = self.of_rule(self.grammar.places[rule], place);
        if self.steps > MOST_STEPS { Vec::new() } else { readings.to_vec() }
    }

    /// The readings by a rule that account for every word, the cheapest first.
    pub fn whole(&mut self, rule: &str) -> Vec<Reading> {
        let all = self.from(rule, 0);
        let to_the_end =
            |reading: Reading| Some(reading.moved(self.input.words().len(), self.cost_to_end(reading.end)?));
        let mut whole: Vec<Reading> = all.into_iter().filter_map(to_the_end).collect();
        whole.sort_by_key(|reading| reading.cost);
        whole
    }

    fn cost_to_end(&self, place: usize) -> Option<u16> {
        self.input.skips(place).iter().find(|skip| skip.to == self.input.words().len()).map(|skip| skip.cost)
    }

    fn of_rule(&mut self, place_of_rule: usize, place: usize) -> Rc<[Reading]> {
        let key = place * self.grammar.rules.len() + place_of_rule;
        if let Some(known) = self.index[key] {
            return self.found[known as usize].clone();
        }
        let rule = &self.grammar.rules[place_of_rule];
        let command = rule.topic.and(Value::text(rule.name)).map(|name| Fact::new("command", name));
        let start = Reading { end: place, cost: 0, facts: command.into_iter().collect(), is_unfinished: false };
        let mut readings = Vec::new();
        self.choose(&rule.lines, &start, &mut readings);
        let readings: Rc<[Reading]> = readings.into();
        self.index[key] = Some(self.found.len() as u32);
        self.found.push(readings.clone());
        readings
    }

    /// Adds the ways in which `node` can follow what has been read so far.
    fn follow(&mut self, node: &Node, so_far: &Reading, found: &mut Vec<Reading>) {
        self.steps += 1 + found.len() / 4;
        if self.steps > MOST_STEPS {
            return;
        }
        match node {
            Node::Words(_, words) => self.follow_words(words, so_far, found),
            Node::Row(nodes) => self.follow_row(nodes, so_far, found),
            Node::Choice(choice) => self.choose(choice, so_far, found),
            Node::Optional(node) => {
                add(found, so_far.clone());
                self.follow(node, so_far, found);
            }
            Node::Use(used) => self.follow_rule(used, so_far, found),
            Node::Peek(rule) if self.of_rule(*rule, so_far.end).iter().all(|next| next.is_unfinished) => {}
            Node::Peek(_) => add(found, so_far.clone()),
            Node::Open(name) => self.follow_open(name, so_far, found),
            Node::If(name) if self.input.holds(name) => add(found, so_far.clone()),
            Node::If(_) => {}
            Node::Fact(fact) => add(found, so_far.with(&[*fact])),
            Node::Cost(cost) => add(found, so_far.moved(so_far.end, *cost)),
        }
    }

    fn choose(&mut self, choice: &Choice, so_far: &Reading, found: &mut Vec<Reading>) {
        let input = self.input;
        let next_words = input.skips(so_far.end).iter().filter_map(|skip| *input.words().get(skip.to)?);
        for node in next_words
            .flat_map(|word| choice.starting_with(word))
            .chain(choice.starting_otherwise(self.next[so_far.end]))
        {
            self.follow(node, so_far, found);
        }
    }

    fn follow_words(&mut self, words: &[Word], so_far: &Reading, found: &mut Vec<Reading>) {
        let Some((word, rest)) = words.split_first() else { return add(found, so_far.clone()) };
        for skip in self.input.skips(so_far.end) {
            self.steps += 1;
            if self.input.words().get(skip.to) == Some(&Some(*word)) && self.steps <= MOST_STEPS {
                let further = so_far.moved(skip.to + 1, skip.cost);
                if !rest.is_empty() {
                    self.break_off(&further, found);
                }
                self.follow_words(rest, &further, found);
            }
        }
    }

    fn follow_row(&mut self, nodes: &[Node], so_far: &Reading, found: &mut Vec<Reading>) {
        let mut readings = Vec::new();
        self.follow(&nodes[0], so_far, &mut readings);
        for node in &nodes[1..] {
            for reading in std::mem::take(&mut readings) {
                if reading.is_unfinished {
                    add(found, reading);
                    continue;
                }
                if reading.end > so_far.end && !matches!(node, Node::Optional(_) | Node::Fact(_) | Node::Cost(_)) {
                    self.break_off(&reading, found);
                }
                self.follow(node, &reading, &mut readings);
            }
        }
        readings.into_iter().for_each(|reading| add(found, reading));
    }

    /// Notes a reading as a beginning, if the words have run out.
    fn break_off(&self, reading: &Reading, found: &mut Vec<Reading>) {
        if self.cost_to_end(reading.end).is_some() {
            add(found, Reading { is_unfinished: true, ..reading.clone() });
        }
    }

    fn follow_rule(&mut self, used: &Use, so_far: &Reading, found: &mut Vec<Reading>) {
        for inner in self.of_rule(used.rule, so_far.end).iter() {
            self.steps += 1 + found.len() / 4;
            if self.steps > MOST_STEPS {
                return;
            }
            let facts = match used.keep {
                Keep::AsTheyAre if used.factor == 1.0 && so_far.facts.is_empty() => {
                    Reading { facts: inner.facts.clone(), ..so_far.clone() }
                }
                Keep::AsTheyAre if used.factor == 1.0 => so_far.with(&inner.facts),
                Keep::AsTheyAre => so_far.with(&summed(&inner.facts, used.factor)),
                Keep::Under(key) => {
                    so_far.with(&Vec::from_iter(summed(&inner.facts, used.factor).iter().map(|fact| fact.under(key))))
                }
                Keep::Text(key) => match self.input.text(so_far.end, inner.end) {
                    Some(text) => so_far.with(&[Fact::new(key, text)]),
                    None => continue,
                },
                Keep::Nothing => so_far.clone(),
            };
            add(found, Reading { is_unfinished: inner.is_unfinished, ..facts.moved(inner.end, inner.cost) });
        }
    }

    fn follow_open(&mut self, name: &str, so_far: &Reading, found: &mut Vec<Reading>) {
        for skip in self.input.skips(so_far.end) {
            for (end, value) in self.input.open(name, skip.to) {
                add(found, so_far.with(value.map(|value| Fact::new("", value)).as_slice()).moved(end, skip.cost));
            }
        }
    }
}

/// Of two readings that say the same, the cheaper is kept.
fn add(found: &mut Vec<Reading>, new: Reading) {
    let is_alike =
        |old: &&mut Reading| old.end == new.end && old.is_unfinished == new.is_unfinished && old.facts == new.facts;
    match found.iter_mut().find(is_alike) {
        Some(old) => old.cost = old.cost.min(new.cost),
        None => found.push(new),
    }
}

/// The facts, with the numbers that have no key added up and multiplied: "twenty" and "five" are 25.
fn summed(facts: &[Fact], factor: f64) -> Vec<Fact> {
    let number = |fact: &Fact| match fact.value {
        Value::Number(number) if fact.key.is_empty() => Some(number),
        _ => None,
    };
    let sum = facts.iter().filter_map(number).reduce(|sum, number| sum + number);
    let others = facts.iter().copied().filter(|fact| number(fact).is_none());
    others.chain(sum.map(|sum| Fact::new("", Value::Number(sum * factor)))).collect()
}
