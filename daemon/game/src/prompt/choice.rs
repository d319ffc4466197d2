//! What can be picked from a list, in the place of saying it.

use shakmaty::{Role, Square};

use crate::command::Command;

/// A command as a button or a menu offers it. A few commands go by other words in some places.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    /// This command, by its usual words.
    Plain(Command),
    /// "No", to a question that is not about yes or no.
    Cancel,
    /// "Wake up", after a feel of the pieces.
    Done,
    /// The game with this number, of those on Lichess that have been listed.
    Game(u32),
}

impl Choice {
    /// What picking it does.
    pub fn command(self) -> Command {
        match self {
            Self::Plain(command) => command,
            Self::Cancel => Command::Cancel,
            Self::Done => Command::Wake,
            Self::Game(number) => Command::Number(number, None),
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
