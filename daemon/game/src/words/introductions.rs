//! Reads a player's name, which is kept as it was written.

use super::sentence::Sentence;
use super::{Command, Whose, tokens};
use crate::settings::Name;

const GREETINGS: [&str; 6] = ["hi", "hello", "ok", "okay", "and", "please"];
const NOT_A_PERSON: &str = "computer|machine|engine|bot|stockfish|back";
const LONGEST_NAME: usize = 5;

/// How plainly some words say that a name follows.
enum Plainness {
    /// "My name is Will".
    Certain,
    /// "Call me Sam", but not "call me later".
    IfUnknown,
    /// "I'm Sam", but not "I'm tired".
    IfCapital,
}

/// "My name is Sam", "black is called Kim", "Sam plays white".
pub fn introduction(line: &str) -> Option<Command> {
    use Plainness::{Certain, IfCapital, IfUnknown};
    let is_greeting = |word: &&str| GREETINGS.contains(&&*word.to_lowercase());
    let unmarked = line.split_whitespace().map(|word| word.trim_end_matches([',', '.', '!']));
    let written: Vec<&str> = unmarked.skip_while(is_greeting).collect();
    let plain: Vec<String> = written.iter().map(|word| word.to_lowercase().replace(['\'', '’'], "")).collect();
    let words: Vec<&str> = plain.iter().map(String::as_str).collect();
    let side = |word: &str| tokens::side(word).map(Whose::Side);
    let (whose, name, plainness) = match words[..] {
        ["my", "name", "is", ..] | ["i", "am", "called", ..] => (Whose::Mine, &written[3..], Certain),
        ["my", "names", ..] | ["im", "called", ..] => (Whose::Mine, &written[2..], Certain),
        ["my", "opponent", "is", "called", ..] | ["my", "opponents", "name", "is", ..] => {
            (Whose::Theirs, &written[4..], Certain)
        }
        [owner, "name", "is", ..] | [owner, "is", "called", ..] => (side(owner)?, &written[3..], Certain),
        ["call", "me", ..] => (Whose::Mine, &written[2..], IfUnknown),
        ["call", owner, ..] => (side(owner)?, &written[2..], IfUnknown),
        [.., "is", "playing", owner] => (side(owner)?, &written[..words.len() - 3], IfUnknown),
        [.., "plays", owner] => (side(owner)?, &written[..words.len() - 2], IfUnknown),
        [.., "has" | "is", owner] if side(owner).is_some() => (side(owner)?, &written[..words.len() - 2], IfCapital),
        ["i", "am", ..] => (Whose::Mine, &written[2..], IfCapital),
        ["im", ..] => (Whose::Mine, &written[1..], IfCapital),
        [owner, "is", ..] => (side(owner)?, &written[2..], IfCapital),
        _ => return None,
    };
    let text = name.join(" ");
    let as_sentence = Sentence::read(&text);
    let is_unknown = as_sentence.is_unknown() && name.len() <= 2;
    let is_a_name = match plainness {
        Certain => name.len() <= LONGEST_NAME && !as_sentence.has("and|not"),
        IfUnknown => is_unknown,
        IfCapital => is_unknown && text.starts_with(char::is_uppercase) && line.contains(char::is_lowercase),
    };
    let name = Name::new(&text).filter(|_| is_a_name && !as_sentence.has(NOT_A_PERSON) && !text.contains('?'))?;
    Some(Command::Name(whose, name))
}
