use std::collections::BTreeMap;

use cyberchess_game::words::{Pattern, Slot};
use itertools::Itertools;

/// The patterns as a JSGF grammar.
pub fn grammar(patterns: &[Pattern]) -> String {
    let patterns = patterns.iter().map(Vec::as_slice).collect_vec();
    format!("#JSGF V1.0;\ngrammar board;\npublic <phrase> = {};\n", alternatives(&patterns))
}

/// Patterns that start alike share that start, which keeps the search small.
fn alternatives(patterns: &[&[Slot]]) -> String {
    let mut by_first_slot: BTreeMap<&Slot, Vec<&[Slot]>> = BTreeMap::new();
    for (first, rest) in patterns.iter().filter_map(|pattern| pattern.split_first()) {
        by_first_slot.entry(first).or_default().push(rest);
    }
    let branches = by_first_slot.into_iter().map(|(first, rests)| {
        let words = first.iter().filter(|choice| !choice.is_empty()).join(" | ");
        format!("{} {}", group(&words, first.contains(&"")), alternatives(&rests))
    });
    group(&branches.collect_vec().join(" | "), patterns.iter().any(|pattern| pattern.is_empty()))
}

fn group(choices: &str, optional: bool) -> String {
    match (choices, optional) {
        ("", _) => String::new(),
        (_, true) => format!("[ {choices} ]"),
        (_, false) => format!("( {choices} )"),
    }
}
