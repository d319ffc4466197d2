//! What goes into a session and what comes out.

use cyberchess_table::{Cell, CellSet, Gesture};
use shakmaty::{Chess, Color, Move, Square};

use super::{Filed, Filing, Query, Thought};
use crate::logistics::{Carry, Shortage};
use crate::remote::{News, Wish};
use crate::rules::{Ending, Played};
use crate::settings::Band;
use crate::words::Command;

/// Something that a session must react to.
#[derive(Clone, Debug)]
pub enum Input {
    /// The board has been switched on.
    Start,
    /// It is about to be switched off.
    ShutDown,
    /// A line that a player typed.
    Typed(String),
    /// The same, already understood.
    Command(Command),
    /// The same from someone who looks at a picture of the game, which may be out of date.
    TypedAt {
        /// The position that was shown. If it is empty, any will do.
        fen: String,
        /// The side that they have taken, if one.
        side: Option<Color>,
        /// The words.
        line: String,
    },
    /// The button of one-switch play.
    Switch,
    /// A gesture of this side's glove.
    Glove(Color, Gesture),
    /// Listen for whistles at this pitch from now on.
    WhistleBand(Band),
    /// A move from a program, which is made or refused, and never answered with a question.
    Move(String),
    /// What the microphone made of an utterance.
    Heard {
        /// Whose headset it came from, if the players wear them.
        by: Option<Color>,
        /// What it was.
        heard: Heard,
    },
    /// Start a game from this position, without asking.
    Begin(Chess),
    /// The same, where the pieces already stand so.
    Assume(Chess),
    /// Set up a recorded game, to be stepped through.
    Review {
        /// Its first position.
        start: Chess,
        /// Its moves, which must be legal.
        moves: Vec<Move>,
    },
    /// Save the game in this slot, or in its own, without asking.
    Save(Option<u32>),
    /// Load the game in this slot, without asking.
    Load(u32),
    /// What has come of an [`Effect::File`].
    Filed(Filed),
    /// What has come of the [`Effect::Think`] with this id, or why nothing has.
    Thought(u64, Result<Thought, String>),
    /// A client's wish to log in, or to look for a game.
    Wish(Wish),
    /// News from the server.
    News(News),
    /// News from the table.
    Board(BoardEvent),
    /// Something that the players must be told, such as a full disk.
    Notice(String),
    /// Time has passed.
    Tick,
}

impl Input {
    pub(super) fn is_from_a_client(&self) -> bool {
        !matches!(
            self,
            Self::Heard { .. }
                | Self::Glove(..)
                | Self::Filed(_)
                | Self::Thought(..)
                | Self::News(_)
                | Self::Board(_)
                | Self::Notice(_)
                | Self::Tick
        )
    }
}

/// An utterance that was meant for the board.
#[derive(Clone, Debug, PartialEq)]
pub enum Heard {
    /// Clearly this.
    Sure(Command),
    /// Probably one of these moves.
    Unsure(Vec<Move>),
    /// A move, but there is no telling which.
    Unclear,
    /// A whistle.
    Whistle,
}

/// News from the table.
#[derive(Clone, Debug, PartialEq)]
pub enum BoardEvent {
    /// The board's service is there, or is there again.
    Connected {
        /// Whether it is the simulator.
        simulated: bool,
    },
    /// It has gone, and any orders with it.
    Gone,
    /// A builder's tool has taken it for a while.
    Lent,
    /// These cells are occupied.
    Sensed(CellSet),
    /// The same, after a hand has changed some.
    Touched(CellSet),
    /// The magnet has let go of a piece.
    Carried(Carry),
    /// The oldest open order is over.
    OrderEnded(Result<(), Mishap>),
}

/// Why an order was not carried out.
#[derive(Clone, Debug, PartialEq)]
pub enum Mishap {
    /// Someone called a stop.
    Stopped,
    /// The carriage must find its place first.
    Unready,
    /// A hand changed the table.
    Interrupted,
    /// The last piece did not arrive, and was not found.
    PieceLost,
    /// Anything else, with the board's reason.
    Failed(String),
}

/// Something that the session wants done.
#[derive(Clone, Debug, PartialEq)]
pub enum Effect {
    /// Speak.
    Say(Line),
    /// Play a few notes.
    Chime(Chime),
    /// Tell clients of a move.
    Moved(Box<Played>),
    /// Tell them that the input was turned down.
    Refused(Refusal),
    /// Tell them that the board waits for an answer.
    Asked {
        /// The question's name.
        question: &'static str,
        /// The moves that it proposes.
        offers: Vec<Move>,
    },
    /// Tell them that the game has ended.
    Over(Ending),
    /// Have the gantry work. Each order must be answered with [`BoardEvent::OrderEnded`].
    Order(Order),
    /// Halt the gantry.
    Stop,
    /// Have the carriage wait at this cell.
    Park(Cell),
    /// Have the board stop reading some reeds.
    Ignore {
        /// Their cells.
        cells: CellSet,
        /// Those that hold a piece.
        occupied: CellSet,
    },
    /// Use the saved games or the archive. It must be answered with [`Input::Filed`].
    File(Filing),
    /// Ask the engine, in the place of whatever it was asked before. It must be answered with [`Input::Thought`].
    Think(Box<Query>),
    /// Tell the server.
    Wish(Wish),
    /// Show clients what someone has written. It is never spoken, as the microphone might obey it.
    Chat {
        /// The user's name.
        from: String,
        /// The words.
        text: String,
    },
    /// Power the computer off, once the voice is silent.
    PowerOff,
}

/// The board's tunes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Chime {
    Welcome,
    Start,
    Farewell,
}

/// Work for the gantry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Move a piece.
    Carry(Carry),
    /// Home if need be, and finish a carry that was cut short.
    Recover,
    /// Turn the motors off.
    Sleep,
}

/// Something to say.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Line {
    /// The words.
    pub text: String,
    /// How much they matter.
    pub importance: Importance,
}

/// What may become of a line that has to wait for the voice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Importance {
    /// An answer, which is dropped once it is stale.
    Reply,
    /// A move, an ending or a fault, which is never dropped.
    Essential,
    /// The countdown or an entry of a menu, which goes before all others, and is dropped once it is stale.
    Urgent,
}

/// A move or a command that was turned down.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Refusal {
    /// The kind of reason, for programs.
    pub kind: RefusalKind,
    /// The reason, for people.
    pub reason: String,
    /// The squares that it is about.
    pub squares: Vec<Square>,
}

/// The kinds of reason for a refusal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RefusalKind {
    /// The words are neither a move nor a command.
    NotUnderstood,
    /// The rules forbid it.
    Illegal,
    /// More than one move fits.
    Ambiguous,
    /// It was meant for another position.
    Stale,
    /// The game has ended.
    GameOver,
    /// It makes no sense in the present state.
    NotNow,
}

impl Refusal {
    pub(super) fn new(kind: RefusalKind, reason: impl Into<String>) -> Self {
        Self { kind, reason: reason.into(), squares: Vec::new() }
    }

    pub(super) fn not_now(reason: impl Into<String>) -> Self {
        Self::new(RefusalKind::NotNow, reason)
    }

    pub(super) fn shortage(shortage: Shortage) -> Self {
        Self::not_now(format!("That position cannot be set up: {shortage}."))
    }
}
