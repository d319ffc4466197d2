//! Brings a line into one form, however it was typed or transcribed: "I'll go Felix three!" gives i, will, go, f3.

use itertools::Itertools;

use super::{numbers, tokens};

/// What stands for any mark between two clauses.
pub const BREAK: &str = ",";

const CONTRACTIONS: &[(&str, &str)] = &[
    ("cant", "can not"),
    ("cannot", "can not"),
    ("wont", "will not"),
    ("shant", "shall not"),
    ("im", "i am"),
    ("ill", "i will"),
    ("id", "i would"),
    ("ive", "i have"),
    ("youre", "you are"),
    ("aint", "is not"),
];
/// The verbs that take "n't", and the words after which "'s" is "is".
const NEGATED: &[&str] =
    &["do", "does", "did", "is", "are", "was", "were", "has", "have", "had", "would", "should", "could", "must"];
const WITH_IS: &[&str] = &["what", "who", "where", "how", "that", "it", "there", "here", "he", "she"];
const ENDINGS: &[(&str, &str)] = &[("'ll", "will"), ("'re", "are"), ("'ve", "have"), ("'d", "would")];
/// After one of these, "a five" is no square.
const UNITS: &[&str] =
    &["minute", "minutes", "min", "second", "seconds", "hour", "hours", "player", "squares", "steps"];

/// The words of a line, in lower case, with numbers in digits and each square as one word.
pub fn words(line: &str) -> Vec<String> {
    let line = line.to_lowercase().replace('’', "'");
    let spaced =
        line.replace([',', ';', ':', '.', '!', '?', '…', '—'], " , ").replace(" - ", " , ").replace('=', " equals ");
    let is_between_words = |letter: char| !letter.is_alphanumeric() && !matches!(letter, '\'' | ',' | '@');
    let written = spaced.split(is_between_words).filter(|word| !word.is_empty());
    let plain = written.flat_map(expand).collect_vec();
    let mut words = join_squares(numbers::in_digits(&plain));
    words.dedup_by(|later, earlier| later == BREAK && earlier == BREAK);
    words.pop_if(|last| last == BREAK);
    words
}

fn expand(word: &str) -> Vec<String> {
    let both = |first: &str, second: &str| vec![first.to_owned(), second.to_owned()];
    if let Some((stem, verb)) = ENDINGS.iter().find_map(|(ending, verb)| Some((word.strip_suffix(ending)?, verb))) {
        return both(stem, verb);
    }
    let word = word.replace('\'', "");
    if let Some((_, full)) = CONTRACTIONS.iter().find(|(short, _)| *short == word) {
        full.split(' ').map(String::from).collect()
    } else if let Some(verb) = word.strip_suffix("nt").filter(|verb| NEGATED.contains(verb)) {
        both(verb, "not")
    } else if let Some(stem) = word.strip_suffix('s').filter(|stem| WITH_IS.contains(stem)) {
        both(stem, "is")
    } else if word.contains(|letter: char| letter.is_ascii_digit()) || matches!(word.as_bytes(), [_, b'x', _]) {
        take_apart(&word)
    } else {
        Vec::from_iter(Some(word).filter(|word| !word.is_empty()))
    }
}

/// Typed in a hurry, a move runs together: "rxe8" gives r, x, e, 8.
fn take_apart(word: &str) -> Vec<String> {
    let suffixes = ["st", "nd", "rd", "th"];
    if let Some(rank) = suffixes.iter().find_map(|suffix| tokens::rank(word.strip_suffix(suffix)?)) {
        return vec![tokens::ORDINALS[rank.to_usize()].into()];
    }
    let runs = word.chars().chunk_by(char::is_ascii_digit);
    let runs = runs.into_iter().map(|(_, run)| String::from_iter(run));
    let is_notation = |run: &str| run.len() <= 4 && run.chars().all(|letter| "abcdefghpnrqkx".contains(letter));
    runs.flat_map(|run| if is_notation(&run) { run.chars().map(String::from).collect() } else { vec![run] }).collect()
}

fn spelt_letter(word: &str) -> &str {
    match word {
        "bee" => "b",
        "cee" => "c",
        "dee" => "d",
        "eff" => "f",
        "gee" => "g",
        "aitch" => "h",
        other => other,
    }
}

fn join_squares(words: Vec<String>) -> Vec<String> {
    let mut joined: Vec<String> = Vec::new();
    for (place, word) in words.iter().enumerate() {
        let is_amount = words.get(place + 1).is_some_and(|next| UNITS.contains(&next.as_str()));
        let file = joined.last().and_then(|last| tokens::file(spelt_letter(last)));
        match (file, tokens::rank(word)) {
            (Some(file), Some(rank)) if !is_amount => {
                joined.pop();
                joined.push(format!("{file}{rank}"));
            }
            _ => joined.push(word.clone()),
        }
    }
    joined
}
