//! The game as a pure state machine: an input and the time go in, effects come out.
//!
//! It knows the rules, the words that players use, what to answer, and which piece must be carried where. It does no
//! I/O, reads no clock, and knows nothing of millimetres, audio or D-Bus. Start reading at [`session`].

mod activity;
pub mod catalogue;
pub mod clock;
pub mod coach;
pub mod command;
mod dialogue;
mod engine;
pub mod english;
mod grammar;
mod hands;
pub mod io;
pub mod logistics;
pub mod message;
mod notebook;
mod people;
pub mod pgn;
pub mod prompt;
pub mod remote;
pub mod rules;
pub mod saved;
pub mod session;
pub mod settings;
mod shelf;
mod table;
pub mod words;
