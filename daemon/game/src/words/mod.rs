//! What players say and type. One parser serves keys, voice and D-Bus alike.
//!
//! `vocabulary.toml`, `phrasebook.toml` and `sentences.toml` describe the language. The parser, what the recognisers
//! listen for, "help" and the manual's table are all made from them.

mod codes;
mod commands;
mod cues;
mod draft;
pub mod grammar;
pub mod guide;
mod introductions;
mod meanings;
mod move_tokens;
mod moves;
mod normal;
mod numbers;
mod pattern;
mod phrasebook;
mod sentence;
mod tokens;
mod understanding;
pub mod usage;
mod vocabulary;

pub use commands::{ClockKind, Command, Preference, Query, Rival, Seating, Subject, Whose};
pub use tokens::{NAMES, NATO, RANKS};
pub use understanding::{LONGEST_LINE, Suggestion, Understanding, parse, suggestion, understand};
