//! What players say and type. One parser serves keys, voice and D-Bus alike.

mod codes;
mod commands;
pub mod grammar;
mod moves;
mod numbers;
mod pattern;
mod tokens;

pub use commands::{ClockKind, Command, Preference, Rival, Seating, Whose};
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
    let written_clock = || {
        let line = line.trim().to_lowercase();
        let control = line.strip_prefix("clock").or(line.contains(['+', '/', 'd']).then_some(&line))?;
        control.parse().ok().map(Command::Clock)
    };
    commands::parse(&words).or_else(|| moves::spoken(&words).map(Command::Move)).or_else(written_clock)
}
