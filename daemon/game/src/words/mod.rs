//! What players say and type. One parser serves keys, voice and D-Bus alike.

mod commands;
pub mod grammar;
mod moves;
mod tokens;

pub use commands::Command;
pub use tokens::{NATO, RANKS};

/// Longer than anything that a player would say.
pub const LONGEST_LINE: usize = 200;

/// Reads a line: a command, a move in words, or a move in SAN or UCI.
pub fn parse(line: &str) -> Option<Command> {
    if line.len() > LONGEST_LINE {
        return None;
    }
    if let Some(request) = moves::notation(line) {
        return Some(Command::Move(request));
    }
    let words = tokens::split(line);
    commands::parse(&words).or_else(|| moves::spoken(&words).map(Command::Move))
}
