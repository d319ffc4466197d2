//! What can be picked from a list, in the place of saying it.

use shakmaty::{Role, Square};

use crate::words::Command;

/// A command as a button or a menu offers it. Two commands go by other words in some places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// This command, by its usual words.
    Plain(Command),
    /// "No", to a question that is not about yes or no.
    Cancel,
    /// "Wake up", after a feel of the pieces.
    Done,
}

impl Choice {
    /// What picking it does.
    pub fn command(self) -> Command {
        match self {
            Self::Plain(command) => command,
            Self::Cancel => Command::No,
            Self::Done => Command::Wake,
        }
    }
}

/// An entry of a menu, for a glove or a switch.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Entry {
    Piece(Role, Square),
    Target { from: Square, to: Square, takes: bool },
    Choice(Choice),
    Commands,
    MoreCommands,
    Leave,
}
