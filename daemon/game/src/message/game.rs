//! The game, its players, the menus and the table.

use std::time::Duration;

use shakmaty::{ByColor, Color, Move, Piece, Role, Square};

use crate::clock::TimeControl;
use crate::prompt::Entry;
use crate::rules::{Ending, Turn};
use crate::settings::{Name, Player};
use crate::words::Beginning;

pub enum GameMessage {
    Turn(Turn),
    NewGame(TimeControl, Turn),
    /// A move has cut the questions about the clock short.
    ClockSettled(TimeControl),
    /// Something else has, and there is still time to choose one.
    ClockSkipped,
    Resumed(Turn),
    ResumedWithoutClock(Turn),
    Moved(Color, Move),
    /// A player has made the moves of a period, and has so much time now.
    NewPeriod(Color, Duration),
    Check,
    /// One that ends nothing, as it is only shown.
    Mate,
    /// A misheard move has been taken back.
    AskAgain,
    Ended(Ending),
    /// A proposal has been turned down.
    Declined(Turn),
    RestateMove,
    SayAgain,
    /// No more has come of a sentence.
    GoOn(Beginning),
    /// A guess is about to be offered in spite of them.
    UnknownWords(Vec<String>),
    /// The answers to thanks, and to "hang on".
    Welcome,
    NoHurry,
    /// The time is that side's, or else the whole game's.
    TimeIsShort(Option<Color>, Duration),
    Countdown(u64),
    /// The gantry has been stopped in a game with a clock.
    ClocksRunOn,
    ReviewRuns,
    ReviewPaused,
    TakenOver(Turn),
}

pub struct TakenBack {
    /// The latest first.
    pub undone: Vec<(Color, Move)>,
    pub turn: Turn,
}

/// Each failure has its cause, such as "it has died".
pub enum EngineMessage {
    Seated {
        players: ByColor<Player>,
        level: u16,
    },
    /// While it does not play.
    Level(u16),
    /// After a game whose result it follows.
    NextLevel(u16),
    AcceptsDraw,
    DeclinesDraw,
    Failed(String),
    Restarting(String),
    GivenUp(String),
}

/// Switching on and off, sleeping and waking.
pub enum RestMessage {
    Welcome,
    LastGameIsOver(Ending),
    PuzzleIsOn,
    Awake,
    Idle,
    Sleeping,
    Paused,
    SavedAndPaused,
    PausedButNotSaved,
    StayingOn,
    Goodbye,
    SavedAndGoodbye,
}

/// Without a name, a player is a guest.
pub enum PlayerMessage {
    Plays(Color, Option<Name>),
    /// While no game is on the board.
    Hello(Option<Name>),
    /// With who now plays each side.
    Swapped(ByColor<Option<Name>>),
    Freed(Color),
}

pub enum MenuMessage {
    Offer(Entry),
    Cursor(Square, Option<Piece>),
    PutBack,
    NewRestPosition,
    ScanEnded,
}

pub enum TableMessage {
    BoardLost,
    CutOff(String),
    HandOnTheBoard,
    PieceDropped,
    StandIn(Role, Square),
    Absent(Piece, Square),
    AbsentTaken,
    KeepCapturesOff,
    StartingAfresh,
    Thanks,
    GoingOn,
    Fixing,
    SetUpTakes(Duration),
    WithoutPiece,
    WithoutGantry,
    Ignoring(Square),
    IgnoringNothing,
}
