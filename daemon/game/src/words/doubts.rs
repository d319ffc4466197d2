//! What to make of a line that has no reading. Loose matching only ever suggests, but for "stop".

use std::collections::HashMap;
use std::sync::LazyLock;

use itertools::Itertools;

use super::meaning::{Meant, meant};
use super::sentence::{Sentence, Strangers};
use super::understanding::choose;
use super::{Expectation, Understanding};
use crate::command::Command;
use crate::english::{GRAMMAR, guide, tokens};
use crate::grammar::Chart;

/// With more unknown words than this, a sentence is about something else.
const MOST_UNKNOWN: usize = 2;
/// How much a sentence must have in common with a command for that to be suggested. A word that only it has counts 1.
const LEAST_LIKENESS: f32 = 0.3;

/// A line that is understood but for some words.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Doubt {
    /// Those that no rule has.
    pub unknown: Vec<String>,
    /// What it may mean. That can be asked about, but never done.
    pub guess: Option<Command>,
    /// What could be said instead.
    pub suggestion: Suggestion,
}

/// What to tell someone who was not understood.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Suggestion {
    /// How to say a move.
    Move,
    /// To say this.
    Phrase(&'static str),
    /// That it could be either of two things.
    Either(&'static str, &'static str),
}

/// Whether a rule fits anywhere in a sentence.
pub(super) fn has(chart: &mut Chart<'_, Sentence<'_>>, sentence: &Sentence, rule: &str) -> bool {
    (0..sentence.tokens.len()).any(|place| fits(chart, rule, place))
}

fn fits(chart: &mut Chart<'_, Sentence<'_>>, rule: &str, place: usize) -> bool {
    chart.from(rule, place).iter().any(|reading| !reading.is_unfinished)
}

pub(super) fn is_question(chart: &mut Chart<'_, Sentence<'_>>) -> bool {
    fits(chart, "question-start", 0)
}

/// "Stop" counts among any words that do not negate it. It is looked for with a chart of its own, which cannot be worn out.
pub(super) fn says_stop(sentence: &Sentence) -> bool {
    let stops = GRAMMAR.rule("stop-word").runs();
    let mut chart = Chart::new(&GRAMMAR, sentence);
    let mut places = sentence.tokens.iter().positions(|token| stops.contains(&token.text.as_str()));
    places.any(|stop| {
        // A mark ends a negation: "no, don't, stop!"
        let starts = (0..stop).rev().take_while(|place| !sentence.is_pause(*place));
        !starts
            .flat_map(|start| chart.from("negation", start))
            .any(|negation| negation.end == stop && !negation.is_unfinished)
    })
}

pub(super) fn weigh(
    line: &str,
    sentence: &Sentence,
    chart: &mut Chart<'_, Sentence<'_>>,
    says_stop: bool,
) -> Understanding {
    let unknown = sentence.unknown();
    let guess = guess(line, sentence, unknown.len());
    let is_for_another = has(chart, sentence, "other-stop") && !has(chart, sentence, "gantry-stop");
    if says_stop && !matches!(guess, Some((Some(Command::Pause), _))) && !is_for_another {
        return Understanding::Sure(Command::Stop);
    }
    if let Some((guess, suggestion)) = guess {
        return Understanding::Partly(Doubt { unknown, guess, suggestion });
    }
    let is_question = is_question(chart);
    let mut has = |rule| has(chart, sentence, rule);
    let suggestion = if !has("game-word") || unknown.len() > MOST_UNKNOWN {
        return Understanding::Nothing(unknown);
    } else if has("negation") || (!is_question && has("telling-word")) {
        return Understanding::Remark;
    } else if has("advice-word") {
        Suggestion::Phrase(phrase("hint"))
    } else if !is_question && (has("role") || has("plain-square")) {
        Suggestion::Move
    } else {
        Suggestion::Phrase(nearest(sentence))
    };
    Understanding::Partly(Doubt { unknown, guess: None, suggestion })
}

/// What a line would mean without its unknown words: the command if it is worth asking about, and how to say it.
fn guess(line: &str, sentence: &Sentence, unknown: usize) -> Option<(Option<Command>, Suggestion)> {
    let attempt = |strangers| {
        let lenient = Sentence::read(line, sentence.expectation, strangers);
        let readings = Chart::new(&GRAMMAR, &lenient).whole("sentence");
        let mut finished = readings.iter().filter(|reading| !reading.is_unfinished);
        let first = finished.find_map(|reading| meant(&reading.facts, sentence.expectation))?;
        let command = if let Understanding::Sure(command) = choose(&readings, sentence.expectation)? {
            Some(command)
        } else {
            None
        };
        (!first.commands[0].is_answer()).then_some((command, suggestion_for(&first.rule)))
    };
    // Within a clause an unknown word may change all, as in "draw curtains". Only a move of some length is asked about then.
    let is_worth_asking = |command: &Command| command.request().is_some() && sentence.tokens.len() > 3;
    let within_a_clause =
        || attempt(Strangers::AreLeftOut).map(|(command, suggestion)| (command.filter(is_worth_asking), suggestion));
    match unknown {
        1 if sentence.tokens.len() > 2 => attempt(Strangers::AreSmallTalk).or_else(within_a_clause),
        _ => attempt(Strangers::AreSmallTalk),
    }
}

/// The doubt about a line that has two readings. If one is a move, that is asked about.
pub(super) fn between(one: &Meant, other: &Meant) -> Doubt {
    let as_a_move = [one, other].into_iter().find(|meant| matches!(meant.commands[..], [Command::Move(_)]));
    let suggestion = match (phrase(&one.rule), phrase(&other.rule)) {
        _ if as_a_move.is_some() => Suggestion::Move,
        (one, other) if one == other => Suggestion::Phrase(one),
        (one, other) => Suggestion::Either(one, other),
    };
    Doubt { unknown: Vec::new(), guess: as_a_move.map(|meant| meant.commands[0]), suggestion }
}

/// How to say the command of a rule.
fn phrase(rule: &str) -> &'static str {
    guide::usual(GRAMMAR.rule(rule)).or_else(|| guide::usual(GRAMMAR.rule("help"))).unwrap_or_default()
}

fn suggestion_for(rule: &str) -> Suggestion {
    if rule == "move" { Suggestion::Move } else { Suggestion::Phrase(phrase(rule)) }
}

/// What to tell someone who may have said `line`, when that is too unsure to act on.
pub fn suggestion(line: &str, expectation: &Expectation) -> Suggestion {
    let sentence = Sentence::read(line, expectation, Strangers::Count);
    let readings = Chart::new(&GRAMMAR, &sentence).whole("sentence");
    let first =
        readings.iter().find_map(|reading| meant(&reading.facts, expectation).filter(|_| !reading.is_unfinished));
    first.map_or_else(|| Suggestion::Phrase(nearest(&sentence)), |first| suggestion_for(&first.rule))
}

/// The command that has most of the sentence's rarer words.
fn nearest(sentence: &Sentence) -> &'static str {
    static USERS: LazyLock<HashMap<String, Vec<&str>>> = LazyLock::new(|| {
        let listed = GRAMMAR.commands().filter(|rule| !rule.has_note("unlisted"));
        let words = |rule: &'static crate::grammar::Rule| {
            rule.runs().into_iter().flat_map(tokens::as_compared).unique().map(|word| (word, rule.name))
        };
        listed.flat_map(words).into_group_map()
    });
    let users = sentence.tokens.iter().map(|token| &token.text).unique().filter_map(|word| USERS.get(word));
    let shares = users.flat_map(|rules| rules.iter().map(|rule| (*rule, 1.0 / rules.len() as f32)));
    let likeness = shares.into_grouping_map().sum().into_iter().filter(|(_, likeness)| *likeness >= LEAST_LIKENESS);
    phrase(likeness.max_by(|a, b| a.1.total_cmp(&b.1).then(a.0.cmp(b.0))).map_or("help", |(rule, _)| rule))
}
