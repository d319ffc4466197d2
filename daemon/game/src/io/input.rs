use cyberchess_table::Gesture;
use shakmaty::{ByColor, Chess, Color, Move};

use super::{BoardEvent, EngineAnswer, Filed, Terms};
use crate::remote::{News, ServerRequest};
use crate::settings::{Band, Player};
use crate::wording::Notice;
use crate::words::{Command, Suggestion};

/// Something that a session must react to.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum Input {
    /// The board has been switched on.
    Start,
    /// It is about to be switched off.
    ShutDown,
    /// Time has passed.
    Tick,

    /// A line that a player typed.
    Typed(String),
    /// The same `line` from someone who sees the position `fen`, and may hold a `side`. An empty `fen` is never stale.
    TypedAt { fen: String, side: Option<Color>, line: String },
    /// A command from a button or a program.
    Command(Command),
    /// The same `command` from someone who sees the position `fen`, and may hold a `side`.
    CommandAt { fen: String, side: Option<Color>, command: Command },
    /// What the microphone has `heard`, and `by` whose headset if the players wear them.
    Heard { by: Option<Color>, heard: Heard },
    /// A player has cut the voice off, in this line.
    Interrupted(String),
    /// The button of one-switch play.
    Switch,
    /// A gesture of this side's glove.
    Glove(Color, Gesture),
    /// Which sides the pages hold from now on.
    Held(ByColor<bool>),

    /// A move from a program, which is made or refused, and never answered with a question.
    Move(String),
    /// Start a game from this position, without asking.
    Begin(Chess),
    /// The same on these terms.
    BeginOn(Box<Terms>),
    /// The same, where the pieces already stand so.
    Assume(Chess),
    /// Set up a recorded game, to be stepped through from its `start`. Its `moves` must be legal.
    Review { start: Chess, moves: Vec<Move> },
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

impl Input {
    /// Whether it shows that someone is there. What is heard, and what a glove does, may be meant for nobody.
    pub(crate) fn is_deliberate(&self) -> bool {
        !matches!(
            self,
            Self::Tick
                | Self::Heard { .. }
                | Self::Glove(..)
                | Self::Held(_)
                | Self::Interrupted(_)
                | Self::Board(_)
                | Self::News(_)
                | Self::Engine(..)
                | Self::Filed(_)
                | Self::Stored(_)
                | Self::Notice(_)
        )
    }
}

/// An utterance that was meant for the board.
#[derive(Clone, Debug, PartialEq)]
pub enum Heard {
    /// Clearly this.
    Sure(Command),
    /// Perhaps this answer, which counts only if something has been asked.
    Likely(Command),
    /// Probably one of these moves.
    Unsure(Vec<Move>),
    /// A move, but there is no telling which.
    Unclear,
    /// Something about the game that is no command, and the nearest thing that is.
    Near(Suggestion),
    /// A whistle.
    Whistle,
}
