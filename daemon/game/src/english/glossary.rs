//! The rules and the words of chess, from `glossary.txt`.

use std::sync::LazyLock;

use itertools::Itertools;

use crate::command::Term;

struct Entry {
    names: &'static str,
    questions: Vec<&'static str>,
    answer: String,
}

static ENTRIES: LazyLock<Vec<Entry>> =
    LazyLock::new(|| include_str!("glossary.txt").split("\n\n").filter_map(entry).collect());

/// The grammar's rules `term` and `term-question`, whose fact is the place of an entry.
pub static RULES: LazyLock<String> = LazyLock::new(|| {
    let way = |words: &str, place: usize| format!("    ({words}) {{term={place}}}\n");
    let (mut terms, mut questions) = (String::new(), String::new());
    for (place, entry) in ENTRIES.iter().enumerate() {
        terms += &way(entry.names, place);
        questions.extend(entry.questions.iter().map(|question| way(question, place)));
    }
    format!("= term\n{terms}= term-question\n{questions}")
});

/// A paragraph of comments is none.
fn entry(paragraph: &'static str) -> Option<Entry> {
    let mut lines = paragraph.lines().filter(|line| !line.starts_with('#'));
    let names = lines.next()?;
    let (questions, answer): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with('?'));
    let questions = questions.iter().map(|line| line.trim_start_matches(['?', ' '])).collect();
    Some(Entry { names, questions, answer: answer.iter().join(" ") })
}

pub fn explanation(term: Term) -> &'static str {
    &ENTRIES[term.0].answer
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::command::{Command, Query};
    use crate::words;

    #[test]
    fn every_entry_has_two_sentences_and_is_found_by_its_name() {
        for (place, entry) in ENTRIES.iter().enumerate() {
            assert_eq!(entry.answer.matches('.').count(), 2, "{}", entry.answer);
            let plain_names = entry.names.split(" | ").filter(|name| !name.contains(['(', '|']));
            for name in plain_names.map(|name| name.replace(['[', ']'], "")) {
                let heard = words::parse(&format!("what does {name} mean"));
                assert_eq!(heard, Some(Command::Ask(Query::Explain(Term(place)))), "{name}");
            }
        }
    }
}
