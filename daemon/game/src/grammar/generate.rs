//! Makes sentences from a grammar: all of its set phrases, or any of its sentences by chance.

use fastrand::Rng;
use itertools::Itertools;

use super::Fact;
use super::rules::{Grammar, Keep, Node, Rule};

/// One place in a phrase, and what may be said there. An empty choice makes it optional.
pub type Slot = Vec<&'static str>;
/// A family of phrases: one choice from each slot, in order. A choice may be several words.
pub type Pattern = Vec<Slot>;
/// Words as they are spoken.
pub type Words = Vec<&'static str>;

/// How often something in square brackets is said.
const OPTIONAL: f32 = 0.22;
/// How much rarer each unit of cost makes a way to say something.
const RARITY: f32 = 0.35;

impl Grammar {
    /// A rule's set phrases for the times that are wanted, less those that contradict one of the `given` facts.
    pub fn patterns(&self, rule: &Rule, is_wanted: impl Fn(&str) -> bool, given: &[Fact]) -> Vec<Pattern> {
        let lines = rule.set_lines.iter().filter(|(_, when)| is_wanted(when)).map(|(place, _)| &rule.lines.all[*place]);
        self.either(lines, &Given { facts: given, keys: Vec::new() })
    }

    /// The alternatives that take one slot share it.
    fn either<'a>(&self, nodes: impl Iterator<Item = &'a Node>, given: &Given) -> Vec<Pattern> {
        let (short, long): (Vec<Pattern>, Vec<Pattern>) =
            nodes.flat_map(|node| self.expand(node, given)).partition(|pattern| pattern.len() <= 1);
        let choices =
            short.into_iter().flat_map(|mut pattern| pattern.pop().unwrap_or(vec![""])).unique().collect_vec();
        match choices[..] {
            [] => long,
            [""] => [vec![Vec::new()], long].concat(),
            _ => [vec![vec![choices]], long].concat(),
        }
    }

    fn expand(&self, node: &Node, given: &Given) -> Vec<Pattern> {
        match node {
            Node::Words(written, _) => vec![vec![vec![written]]],
            // Most rows are ruled out, and their words need not be looked at.
            Node::Row(nodes) if nodes.iter().any(|node| given.contradict(node)) => Vec::new(),
            Node::Row(nodes) => {
                let parts = nodes.iter().map(|node| self.expand(node, given));
                parts.multi_cartesian_product().map(|parts| parts.concat()).collect()
            }
            Node::Choice(choice) => self.either(choice.all.iter(), given),
            Node::Optional(node) => self.either([node, &Node::Cost(0)].into_iter(), given),
            Node::Use(used) => {
                let rule = &self.rules[used.rule];
                let key = if let Keep::Under(key) = used.keep { Some(key) } else { None };
                let given = Given { facts: given.facts, keys: given.keys.iter().copied().chain(key).collect() };
                match &rule.set_lines[..] {
                    [] => self.either(rule.lines.all.iter(), &given),
                    set => self.either(set.iter().map(|(place, _)| &rule.lines.all[*place]), &given),
                }
            }
            Node::Fact(_) if given.contradict(node) => Vec::new(),
            Node::Fact(_) | Node::Cost(_) | Node::Open(_) | Node::If(_) | Node::Peek(_) => vec![Vec::new()],
        }
    }
}

struct Given<'a> {
    facts: &'a [Fact],
    /// Those that the present rule's facts go under, the outermost first.
    keys: Vec<&'static str>,
}

impl Given<'_> {
    fn contradict(&self, node: &Node) -> bool {
        let (Node::Fact(fact), [_, ..]) = (node, self.facts) else { return false };
        let fact = self.keys.iter().rev().fold(*fact, |fact, key| fact.under(key));
        self.facts.iter().any(|given| given.key == fact.key && given.value != fact.value)
    }
}

/// Draws sentences. An alternative is the rarer the later it is written, and the more it costs.
pub struct Sampler<'a> {
    pub grammar: &'a Grammar,
    pub random: Rng,
    /// What stands for a rule in the place of its words. An open slot that has nothing to stand for it is never drawn.
    pub stand_in: fn(&str) -> Option<&'static str>,
}

impl Sampler<'_> {
    pub fn sentence(&mut self, rule: &Rule) -> Option<Words> {
        let mut words = Vec::new();
        self.one_of(&rule.lines.all, &mut words).map(|()| words)
    }

    fn one_of(&mut self, nodes: &[Node], words: &mut Words) -> Option<()> {
        let start = words.len();
        // An alternative that is ruled out or too rare is drawn again, a few times.
        (0..6).find_map(|_| {
            words.truncate(start);
            let place = (nodes.len() as f32 + 1.0).powf(self.random.f32()) as usize - 1;
            self.say(nodes.get(place)?, words)
        })
    }

    fn say(&mut self, node: &Node, words: &mut Words) -> Option<()> {
        match node {
            Node::Words(written, _) => words.extend(written.split_whitespace()),
            Node::Row(nodes) => nodes.iter().try_for_each(|node| self.say(node, words))?,
            Node::Choice(choice) => self.one_of(&choice.all, words)?,
            Node::Optional(node) => {
                let start = words.len();
                if self.random.f32() < OPTIONAL && self.say(node, words).is_none() {
                    words.truncate(start);
                }
            }
            Node::Use(used) => {
                let rule = &self.grammar.rules[used.rule];
                match (self.stand_in)(rule.name) {
                    Some(word) => words.push(word),
                    None => self.one_of(&rule.lines.all, words)?,
                }
            }
            Node::Open(name) => words.push((self.stand_in)(name)?),
            Node::Cost(cost) => (self.random.f32() < RARITY.powi(i32::from(*cost))).then_some(())?,
            Node::Peek(_) => return None,
            Node::Fact(_) | Node::If(_) => {}
        }
        Some(())
    }
}
