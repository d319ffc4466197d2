//! How the language is used: sentences drawn from the grammar, for a recogniser to learn from and for tests.

use std::collections::HashMap;
use std::sync::LazyLock;

use fastrand::Rng;
use itertools::Itertools;

use super::listening::list;
use crate::english::{GRAMMAR, tokens};
use crate::grammar::{Rule, Sampler, Words};

/// The class of the known players' names. It has no members here, as a recogniser learns them.
pub const NAME: &str = "<name>";
/// The class of those names as in "Kim's games".
pub const NAMES_OWN: &str = "<name's>";

/// The kinds of word that can stand for each other: each one's rule, and its name in a sentence.
const CLASSES: [(&str, &str); 12] = [
    ("plain-square", "<square>"),
    ("file", "<file>"),
    ("plain-role", "<piece>"),
    ("plain-roles", "<pieces>"),
    ("side", "<side>"),
    ("sides", "<side's>"),
    ("rank", "<number>"),
    ("digit", "<number>"),
    ("first-eight", "<ordinal>"),
    ("below-hundred", "<count>"),
    ("player", NAME),
    ("player's", NAMES_OWN),
];
/// How often "I will" is "I'll".
const CONTRACTED: f32 = 0.7;

/// Draws sentences of one rule, without end. A word in angle brackets stands for any of its [`members`].
pub fn sentences(rule: &str, seed: u64) -> impl Iterator<Item = Words> + use<> {
    let rule = GRAMMAR.rule(rule);
    let stand_in = |name: &str| CLASSES.iter().find(|(rule, _)| *rule == name).map(|(_, class)| *class);
    let mut sampler = Sampler { grammar: &GRAMMAR, random: Rng::with_seed(seed), stand_in };
    std::iter::repeat_with(move || {
        let words = sampler.sentence(rule)?;
        Some(tokens::contracted(&words, || sampler.random.f32() < CONTRACTED))
    })
    .flatten()
}

/// Clauses as they are spoken, each with how often. The grammar's notes say how much each rule is used.
pub fn examples() -> impl Iterator<Item = (Words, f32)> {
    let spoken = GRAMMAR.rules().iter().filter_map(|rule| Some((rule, share(rule)?)));
    let drawn = spoken.flat_map(|(rule, share)| {
        let count = (DRAWS * share) as usize;
        sentences(rule.name, 0).take(count).map(|words| (words, 1.0 / DRAWS))
    });
    let set_phrases = GRAMMAR.commands().flat_map(Rule::quotes).map(|phrase| (phrase.split(' ').collect(), 1.0));
    drawn.chain(set_phrases)
}

/// How many sentences are drawn for each unit of a rule's share. A set phrase has one unit.
const DRAWS: f32 = 20.0;
const USUAL_SHARE: f32 = 3.0;

fn share(rule: &Rule) -> Option<f32> {
    let noted = rule.notes("share").find_map(|share| share.parse().ok());
    noted.or((rule.topic.is_some() && !rule.has_note("unspoken")).then_some(USUAL_SHARE))
}

/// The names of the rules that are commands.
pub fn commands() -> impl Iterator<Item = &'static str> {
    GRAMMAR.commands().map(|rule| rule.name)
}

/// Every run of words in the rules that are listened for.
pub fn parts() -> impl Iterator<Item = Words> {
    let runs = GRAMMAR.rules().iter().filter(|rule| !rule.has_note("unspoken")).flat_map(Rule::runs);
    runs.sorted().dedup().map(|run| run.split_whitespace().filter(|word| *word != tokens::PAUSE).collect())
}

/// Whether a word of a sentence stands for several.
pub fn is_class(word: &str) -> bool {
    CLASSES.iter().any(|(_, class)| *class == word)
}

/// The class that a word belongs to, or else the word.
pub fn class_of(word: &'static str) -> &'static str {
    static CLASSED: LazyLock<HashMap<&str, &str>> = LazyLock::new(|| {
        let of_class = |(rule, class)| list(rule).into_iter().map(move |word| (word, class));
        CLASSES.into_iter().filter(|(rule, _)| ["plain-role", "digit"].contains(rule)).flat_map(of_class).collect()
    });
    CLASSED.get(word).unwrap_or(&word)
}

/// What a word in angle brackets stands for, each with its share of the use.
pub fn members(class: &str) -> Vec<(Words, f32)> {
    let evenly = |rule: &str, share: f32| {
        let names = list(rule);
        names.iter().map(|name| (vec![*name], share / names.len() as f32)).collect_vec()
    };
    let followed = |firsts: Vec<(Words, f32)>, seconds: Vec<(Words, f32)>| {
        let pairs = firsts.into_iter().cartesian_product(seconds);
        pairs.map(|((first, one), (second, other))| ([first, second].concat(), one * other)).collect_vec()
    };
    match class {
        "<square>" => {
            let as_in_german = followed(evenly("named-file", 0.01), evenly("german-rank", 1.0));
            [followed(members("<file>"), evenly("rank", 0.99)), as_in_german].concat()
        }
        "<file>" => [evenly("letter", 0.7), evenly("nato-file", 0.1), evenly("named-file", 0.2)].concat(),
        "<number>" => evenly("digit", 1.0),
        "<count>" => {
            let with_units = followed(evenly("tens", 0.3), evenly("digit", 1.0));
            [evenly("digit", 0.3), evenly("teen", 0.2), evenly("tens", 0.2), with_units].concat()
        }
        NAME | NAMES_OWN => Vec::new(),
        _ => CLASSES.iter().filter(|(_, own)| *own == class).flat_map(|(rule, _)| evenly(rule, 1.0)).collect(),
    }
}

/// A sentence with a member in the place of each class.
pub fn filled(sentence: &Words, random: &mut Rng) -> String {
    let mut example = |word: &'static str| match members(word) {
        none if none.is_empty() => word.to_owned(),
        members => members[random.usize(..members.len())].0.join(" "),
    };
    sentence.iter().map(|word| example(word)).join(" ")
}
