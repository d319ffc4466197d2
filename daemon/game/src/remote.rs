//! What a session and a chess server tell each other.

use std::time::Duration;

use shakmaty::{Chess, Color, Move};

use crate::clock::TimeControl;
use crate::rules::Ending;
use crate::words::Rival;

/// What the player wants of the server.
#[derive(Clone, Debug, PartialEq)]
pub enum ServerRequest {
    /// Log in afresh.
    Connect,
    /// Look for a game.
    Play(Rival),
    /// The same against this user.
    Challenge(String),
    /// Stop looking.
    Withdraw,
    /// Accept or decline the challenge with this id.
    Answer(String, bool),
    /// Report on the game with this id, or on none.
    Follow(Option<String>),
    /// Do something in that game.
    Act(Act),
}

/// What a player can do in a game.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Act {
    Move(Move),
    Resign,
    Abort,
    /// Offer or accept, or else decline.
    Draw(bool),
    TakeBack(bool),
    ClaimVictory,
}

/// What the server tells.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum News {
    /// How the connection fares, or what has been asked for.
    Notice(ServerNotice),
    /// The search for a game has ended without one.
    NoGame(ServerFault),
    /// Someone wants to play.
    Challenged(Challenge),
    /// That challenge is off.
    Withdrawn(String),
    /// A game of this account's is on.
    Started(Pairing),
    /// How the game that is followed stands.
    Game(Box<Snapshot>),
    /// An [`Act`] was turned down, for this reason.
    Refused(ServerFault),
    /// The opponent has left, and the win can be claimed after so long. `None` is the opponent's return.
    Gone(Option<Duration>),
    /// A user has written some `text`.
    Chat { from: String, text: String },
}

/// Who is on the other side.
#[derive(Clone, Debug, PartialEq)]
pub enum Opponent {
    /// A user, by name.
    User(String),
    /// The server's engine, at this level.
    Computer(u32),
    /// The server does not say.
    Unknown,
}

/// An offer of a game.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Challenge {
    pub id: String,
    pub opponent: Opponent,
    pub is_rated: bool,
    pub control: TimeControl,
}

/// A game that the server has started.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Pairing {
    pub id: String,
    /// The side that this account plays.
    pub side: Color,
    pub opponent: Opponent,
}

/// What the link to the server is doing.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum ServerNotice {
    Seeking(TimeControl),
    Challenging(Opponent),
    Lost,
    Back,
    RateLimited,
    /// The game's stream is of no use, for this cause.
    CannotFollow(String),
}

/// Why something that was asked of the server has come to nothing.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum ServerFault {
    NotLoggedIn,
    TokenRejected,
    Unreachable,
    /// With the server's own reason.
    Refused(String),
    Declined,
    NotStarted,
    NoSuchFriend(u16),
    BadName,
    BadClock,
}

/// The whole truth about a game.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Snapshot {
    pub id: String,
    pub start: Chess,
    pub moves: Vec<Move>,
    pub control: TimeControl,
    /// White's and Black's.
    pub left: [Duration; 2],
    pub ending: Option<Ending>,
    pub draw_offered_by: Option<Color>,
    pub takeback_asked_by: Option<Color>,
}
