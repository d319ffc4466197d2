use cyberchess_table::Gesture;
use shakmaty::{ByColor, Chess, Color, Move};

use super::{BoardEvent, EngineAnswer, Filed, Label, Origin, Terms};
use crate::command::Command;
use crate::message::Notice;
use crate::remote::{News, ServerRequest};
use crate::rules::Game;
use crate::settings::{Band, Player};
use crate::words::{Beginning, Understanding};

/// Something that a session must react to.
#[derive(Clone, Debug)]
pub enum Input {
    /// The board has been switched on.
    Start,
    /// It is about to be switched off.
    ShutDown,
    /// Time has passed.
    Tick,

    /// Someone wants something.
    From(Origin, Call),
    /// The button of one-switch play.
    Switch,
    /// A gesture of the glove that is called this side's.
    Glove(Color, Gesture),
    /// A player has cut the voice off, in this line.
    Interrupted(String),
    /// These pages are connected, and no others.
    Present(Vec<Label>),

    /// News from the table.
    Board(BoardEvent),
    /// News from the server.
    News(News),
    /// The engine's answer to the query with this id, or why there is none.
    Engine(u64, Result<EngineAnswer, String>),
    /// What has come of a filing.
    Filed(Filed),
    /// Storing the record has begun to fail for this cause, or works again.
    Stored(Result<(), String>),
    /// Something else that the players must be told.
    Notice(Notice),
}

/// What a person or a program wants.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum Call {
    /// A typed `line` from someone who sees the position `fen`. An empty `fen` is never stale.
    Typed { line: String, fen: String },
    /// A `command` from a button or a program that sees the position `fen`.
    Command { command: Command, fen: String },
    /// What a microphone has heard.
    Heard(Heard),
    /// Hold these sides from now on, and no others.
    Hold(ByColor<bool>),
    /// The next touches of the simulator's hand are this caller's.
    ReachIn,

    /// A move that is made or refused, and never answered with a question.
    Move(String),
    /// Start a game from this position, without asking.
    Begin(Chess),
    /// Start a game on these terms, without asking.
    BeginOn(Box<Terms>),
    /// Start a game from a position in which the pieces already stand.
    Assume(Chess),
    /// Set up a recorded game, to be stepped through.
    Show(Box<Game>),
    /// Seat these `players`, the engine at this `level` or its last, without asking.
    Seat { players: ByColor<Player>, level: Option<u16> },
    /// Save the game in this slot, or in its own, without asking.
    Save(Option<u32>),
    /// Load the game in this slot, without asking.
    Load(u32),
    /// Listen for whistles at this pitch from now on.
    WhistleBand(Band),
    /// Log in, or look for a game.
    Request(ServerRequest),
}

impl Input {
    /// Whether it shows that someone is there. What is heard, and what a glove does, may be meant for nobody.
    pub(crate) fn is_deliberate(&self) -> bool {
        match self {
            Self::From(_, call) => !matches!(call, Call::Heard(_) | Call::Hold(_)),
            other => matches!(other, Self::Start | Self::ShutDown | Self::Switch),
        }
    }
}

/// An utterance that was meant for the board.
#[derive(Clone, Debug, PartialEq)]
pub enum Heard {
    /// Words that were made out, with what they come to.
    Said(Understanding),
    /// The beginning of a sentence, whose rest has been waited for in vain.
    BrokenOff(Beginning),
    /// Probably one of these moves.
    Unsure(Vec<Move>),
    /// A move, but there is no telling which.
    Unclear,
    /// A whistle.
    Whistle,
}

impl Heard {
    /// Clearly this command.
    pub fn sure(command: Command) -> Self {
        Self::Said(Understanding::Sure(command))
    }

    /// `None` if the words were not meant for the board.
    pub fn of(understanding: Understanding) -> Option<Self> {
        (!matches!(understanding, Understanding::Remark | Understanding::Nothing(_)))
            .then_some(Self::Said(understanding))
    }

    /// The one command that it clearly is.
    pub fn command(&self) -> Option<Command> {
        if let Self::Said(Understanding::Sure(command)) = self { Some(*command) } else { None }
    }
}
