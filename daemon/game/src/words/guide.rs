//! The phrasebook as people are told of it: by menus, by "help" and in the manual.

use itertools::Itertools;

use super::phrasebook::{PHRASEBOOK, Phrase, When};
use crate::command::Command;

/// The usual words for a command, if they are always the same.
pub fn phrase_for(command: Command) -> Option<&'static str> {
    let code = command.code()?;
    PHRASEBOOK.phrases.iter().find(|phrase| phrase.means == code)?.plain().next()
}

/// What "help" names.
pub fn basics() -> impl Iterator<Item = &'static str> {
    PHRASEBOOK.phrases.iter().filter(|phrase| phrase.basic).map(Phrase::usual)
}

/// What "more help" names: each topic, with one way to say each of its commands. The board names answers as it asks.
pub fn topics() -> Vec<(&'static str, Vec<&'static str>)> {
    let is_command = |phrase: &&Phrase| match phrase.when {
        When::Always => !["yes", "no", "cancel"].contains(&phrase.means.as_str()),
        when => [When::Mending, When::Solving, When::Aside].contains(&when) || phrase.means == "clock",
    };
    by_topic(PHRASEBOOK.phrases.iter().filter(is_command).map(|phrase| (phrase.topic.as_str(), phrase.usual())))
}

/// The manual's table: each topic, with all its set phrases and examples.
pub fn table() -> Vec<(&'static str, Vec<&'static str>)> {
    let quotes = |phrase: &'static Phrase| {
        phrase.plain().chain(phrase.example.as_deref()).map(|quote| (phrase.topic.as_str(), quote))
    };
    by_topic(PHRASEBOOK.phrases.iter().flat_map(quotes))
}

fn by_topic(quotes: impl Iterator<Item = (&'static str, &'static str)>) -> Vec<(&'static str, Vec<&'static str>)> {
    let quotes = quotes.unique().collect_vec();
    let of_topic = |topic| quotes.iter().filter(|(own, _)| *own == topic).map(|(_, quote)| *quote).collect();
    quotes.iter().map(|(topic, _)| *topic).unique().map(|topic| (topic, of_topic(topic))).collect()
}
