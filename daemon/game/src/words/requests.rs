//! Reads what is asked of the library: "replay game twelve", "my score against Kim".

use super::descriptions::{Description, description};
use super::reader::{REQUESTS, Reader};
use crate::command::{Command, Intent, Wanted};

/// The verbs, by what they can be said of. Those that have another use need to be told more plainly which game is meant.
#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Find,
    /// Lists several games, and replays one.
    Show,
    Replay,
    Resume,
    /// Resumes a game that is described. With a number, it is about a slot.
    Load,
    Review,
    Delete,
}

const VERBS: [(&str, Verb); 7] = [
    (
        "find|find me|list|search for|look for|look up|tell me|tell me about|what is|whats|what was|what are|what were|\
        which was|when was|how was",
        Verb::Find,
    ),
    ("show|show me|see|watch|go through", Verb::Show),
    ("replay|re-play|play back|play through", Verb::Replay),
    ("resume|continue|continue with|carry on with|go on with|go back to|back to|return to|pick up", Verb::Resume),
    ("load|open|bring back", Verb::Load),
    ("review|analyse|analyze|go over", Verb::Review),
    ("delete|erase|remove|throw away|get rid of", Verb::Delete),
];

pub fn request(line: &str, mut reader: Reader) -> Option<Command> {
    let is_polite = reader.take(REQUESTS);
    reader.take("please");
    let verb = reader.take_for(&VERBS);
    let (intent, wanted) = match (verb, pointed_at(reader)) {
        (Some(verb), Some(wanted)) => (intent_for(verb, wanted)?, wanted),
        (Some(Verb::Replay), _) if reader.is(&["the game|this game"]) => (Intent::Replay, Wanted::Mentioned),
        (Some(Verb::Delete), _) if reader.is(&["the game|this game"]) => (Intent::Delete, Wanted::Mentioned),
        (None, _) if is_polite => return None,
        _ => description(reader).and_then(|described| Some((intent_of(verb, &described)?, described.wanted())))?,
    };
    let command = Command::Games(intent, wanted);
    (command.is_query() || is_polite || !line.contains('?')).then_some(command)
}

/// "Game twelve", "slot two" or "it".
fn pointed_at(mut reader: Reader) -> Option<Wanted> {
    if reader.is(&["it|that game|that one"]) {
        return Some(Wanted::Mentioned);
    }
    type ByNumber = fn(u32) -> Wanted;
    let kinds: [(_, ByNumber); 2] =
        [("game", Wanted::Number), ("slot|save|saved game|the game in slot|the save in slot", Wanted::Slot)];
    let kind = reader.take_for(&kinds)?;
    reader.take("number");
    reader.number().filter(|_| reader.is_done()).map(kind)
}

fn intent_for(verb: Verb, wanted: Wanted) -> Option<Intent> {
    match (verb, wanted) {
        (Verb::Replay, _) => Some(Intent::Replay),
        (Verb::Resume, _) => Some(Intent::Resume),
        (Verb::Delete, _) => Some(Intent::Delete),
        (Verb::Review, Wanted::Mentioned) => Some(Intent::Review),
        (Verb::Load | Verb::Review, _) | (Verb::Find | Verb::Show, Wanted::Mentioned) => None,
        (Verb::Find, _) => Some(Intent::Find),
        (Verb::Show, _) => Some(Intent::Replay),
    }
}

/// `None` where the words have another meaning, as "my games", "resume my game" and "review my last game" do.
fn intent_of(verb: Option<Verb>, described: &Description) -> Option<Intent> {
    let is_narrowed = described.is_narrowed();
    let is_particular = is_narrowed || described.is_last || described.is_all;
    if described.is_score {
        let is_asked_for = matches!(verb, None | Some(Verb::Find | Verb::Show));
        return (is_asked_for && (is_narrowed || described.player.is_some())).then_some(Intent::Score);
    }
    match verb {
        None if is_particular && (described.is_definite || described.is_plural) => Some(Intent::Find),
        Some(Verb::Find | Verb::Show) if described.is_plural => Some(Intent::Find),
        Some(Verb::Find) if is_particular && described.is_definite => Some(Intent::Find),
        Some(Verb::Show) if is_particular => Some(Intent::Replay),
        Some(Verb::Replay) => Some(Intent::Replay),
        Some(Verb::Resume) if is_particular => Some(Intent::Resume),
        Some(Verb::Load) if is_narrowed => Some(Intent::Resume),
        Some(Verb::Review) if is_narrowed => Some(Intent::Review),
        Some(Verb::Delete) => Some(Intent::Delete),
        _ => None,
    }
}
