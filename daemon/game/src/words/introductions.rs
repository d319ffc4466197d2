//! Reads who has a side: a guest, or a player whose name is known, spelt out, or kept as it was written.

use itertools::Itertools;

use super::reader::{Reader, Word};
use super::sentence::Sentence;
use super::{names, tokens};
use crate::command::{Command, Whose};
use crate::settings::Name;

const NOT_A_PERSON: &str = "computer|machine|engine|bot|stockfish|back";
const SPELT: [&str; 2] = ["spelt", "spelled"];
const LONGEST_NAME: usize = 5;

/// How plainly some words say that a name follows. A known name, a spelt one or a common first name always does.
#[derive(Clone, Copy, PartialEq)]
enum Plainness {
    /// "My name is Will".
    Certain,
    /// "Call me Bix", but not "call me later".
    IfUnknown,
    /// "I'm Bix", but not "I'm tired".
    IfCapital,
    /// "Sam here", but not "Wait here", whose capital says nothing.
    Unmarked,
}

/// "My name is Sam", "this is kilo india mike", "Sam plays white", "I am a guest".
pub fn introduction(line: &str, reader: Reader) -> Option<Command> {
    let (whose, words, plainness) = with_own_side(reader.rest).or_else(|| frame(reader.rest))?;
    if line.contains('?') {
        return None;
    }
    let named = Reader::new(words, reader.known);
    if named.is(&["?just|only|playing as", "?a|the", "guest"]) {
        return Some(Command::Guest(whose));
    }
    let mut after_name = named;
    let known = after_name.known_name("").filter(|_| after_name.is_done());
    let name = known.or_else(|| spelt(named, plainness)).or_else(|| written(line, words, plainness))?;
    Some(Command::Name(whose, name))
}

type Frame<'a> = (Whose, &'a [Word<'a>], Plainness);

/// "This is Sam, playing black".
fn with_own_side<'a>(all: &'a [Word<'a>]) -> Option<Frame<'a>> {
    let starts_the_side = |place: &usize| {
        let verbs = "playing|playing as|i play|i am|im|i am playing|im playing|i will play|ill play";
        Reader::new(&all[*place..], &[]).is(&["?and", verbs, "white|black"])
    };
    let (whose, name, plainness) = frame(&all[..(1..all.len()).find(starts_the_side)?])?;
    let side = tokens::side(&all.last()?.plain)?;
    (whose == Whose::Mine).then_some((Whose::Side(side), name, plainness))
}

/// Whose name a line gives, and the words that stand in its place.
fn frame<'a>(all: &'a [Word<'a>]) -> Option<Frame<'a>> {
    use Plainness::{Certain, IfCapital, IfUnknown, Unmarked};
    let words = all.iter().map(|word| word.plain.as_str()).collect_vec();
    let side = |word: &str| tokens::side(word).map(Whose::Side);
    let all_but = |count: usize| &all[..all.len() - count];
    Some(match words[..] {
        ["my", "name", "is", ..] | ["i", "am", "called", ..] => (Whose::Mine, &all[3..], Certain),
        ["my", "names", ..] | ["im", "called", ..] => (Whose::Mine, &all[2..], Certain),
        ["my", "opponent", "is", "called", ..] | ["my", "opponents", "name", "is", ..] => {
            (Whose::Theirs, &all[4..], Certain)
        }
        ["my", "opponent", "is", ..] => (Whose::Theirs, &all[3..], IfCapital),
        [owner, "name", "is", ..] | [owner, "is", "called", ..] => (side(owner)?, &all[3..], Certain),
        ["call", "me", ..] => (Whose::Mine, &all[2..], IfUnknown),
        ["call", owner, ..] => (side(owner)?, &all[2..], IfUnknown),
        [.., "is", "playing", owner] | [.., "will", "play", owner] | [.., "plays", "as", owner]
            if side(owner).is_some() =>
        {
            (side(owner)?, all_but(3), IfUnknown)
        }
        [.., "plays", owner] => (side(owner)?, all_but(2), IfUnknown),
        [.., "has" | "is", owner] if side(owner).is_some() => (side(owner)?, all_but(2), IfCapital),
        ["i", "am", ..] | ["this", "is", ..] => (Whose::Mine, &all[2..], IfCapital),
        ["im", ..] => (Whose::Mine, &all[1..], IfCapital),
        ["its", .., "here"] => (Whose::Mine, &all_but(1)[1..], Unmarked),
        [.., "here" | "speaking"] => (Whose::Mine, all_but(1), Unmarked),
        ["play", "as", ..] => (Whose::Mine, &all[2..], Unmarked),
        [owner, "is", ..] => (side(owner)?, &all[2..], IfCapital),
        _ => return None,
    })
}

/// "K i m", "spelt k i m" or "Kim, spelt k i m".
fn spelt(Reader { rest: words, known }: Reader, plainness: Plainness) -> Option<Name> {
    let marker = words.iter().take(2).position(|word| SPELT.contains(&word.plain.as_str()));
    let letters = names::letters(&words[marker.map_or(0, |place| place + 1)..])?;
    // "This is o k" and "this is e z" are how talk sounds.
    let is_plain = marker.is_some() || plainness == Plainness::Certain || words.iter().all(|word| word.plain.len() > 3);
    names::with_letters(&letters, known).filter(|_| is_plain || letters.len() > 2)
}

fn written(line: &str, words: &[Word], plainness: Plainness) -> Option<Name> {
    let text = words.iter().map(|word| word.written).join(" ");
    let as_sentence = Sentence::read(&text);
    let has_a_capital = text.starts_with(char::is_uppercase) && text.contains(char::is_lowercase);
    let is_a_name = match plainness {
        _ if matches!(words, [word] if names::is_first_name(&word.plain)) => true,
        Plainness::Certain => words.len() <= LONGEST_NAME && !as_sentence.has("and|not|spelt|spelled"),
        Plainness::IfUnknown => words.len() <= 2 && as_sentence.is_unknown(),
        Plainness::IfCapital => {
            words.len() <= 2 && has_a_capital && !line.contains(" Is ") && names::unusual(&text).is_some()
        }
        Plainness::Unmarked => false,
    };
    Name::new(&text).filter(|_| is_a_name && !as_sentence.has(NOT_A_PERSON))
}
