//! The grammar as people are told of it: by menus, by "help" and in the manual.

use itertools::Itertools;

use super::GRAMMAR;
use crate::command::Command;
use crate::grammar::Rule;

/// The usual words for a command, if they are always the same.
pub fn phrase_for(command: Command) -> Option<&'static str> {
    let name = command.code()?;
    GRAMMAR.commands().find(|rule| rule.name == name)?.quotes().next()
}

/// How to say the command of a rule, in the words that a newcomer is told.
pub(crate) fn usual(rule: &Rule) -> Option<&'static str> {
    rule.quotes().chain(rule.notes("example")).next()
}

/// What "help" names.
pub fn basics() -> impl Iterator<Item = &'static str> {
    GRAMMAR.commands().filter(|rule| rule.has_note("basic")).filter_map(usual)
}

/// What "more help" names: each topic, with one way to say each of its commands.
pub fn topics() -> Vec<(&'static str, Vec<&'static str>)> {
    let listed = GRAMMAR.commands().filter(|rule| !rule.has_note("unlisted"));
    by_topic(listed.filter_map(|rule| rule.topic.zip(usual(rule))))
}

/// The manual's table: each topic, with all its set phrases and examples.
pub fn table() -> Vec<(&'static str, Vec<&'static str>)> {
    let quotes =
        |rule: &'static Rule| rule.quotes().chain(rule.notes("example")).filter_map(|quote| Some((rule.topic?, quote)));
    by_topic(GRAMMAR.commands().flat_map(quotes))
}

fn by_topic(quotes: impl Iterator<Item = (&'static str, &'static str)>) -> Vec<(&'static str, Vec<&'static str>)> {
    let quotes = quotes.unique().collect_vec();
    let of_topic = |topic| quotes.iter().filter(|(own, _)| *own == topic).map(|(_, quote)| *quote).collect();
    quotes.iter().map(|(topic, _)| *topic).unique().map(|topic| (topic, of_topic(topic))).collect()
}
