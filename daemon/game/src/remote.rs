//! What a session and a chess server tell each other.

use std::time::Duration;

use shakmaty::{Chess, Color, Move};

use crate::clock::TimeControl;
use crate::rules::Ending;
use crate::words::Rival;

/// What the player wants of the server.
#[derive(Clone, Debug, PartialEq)]
pub enum Wish {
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
    /// A sentence on the connection, or on what has been asked for.
    Notice(String),
    /// The search for a game has ended without one: a sentence on why.
    NoGame(String),
    /// The challenge `id` comes from a `rival`, on these `terms`.
    Challenged { id: String, rival: String, terms: String },
    /// That challenge is off.
    Withdrawn(String),
    /// The game `id` against a `rival` is on, in which this account plays `side`.
    Started { id: String, side: Color, rival: String },
    /// How the game that is followed stands.
    Game(Box<Snapshot>),
    /// An [`Act`] was turned down, for this reason.
    Refused(String),
    /// The opponent has left, and the win can be claimed after so long. `None` is the opponent's return.
    Gone(Option<Duration>),
    /// A user has written some `text`.
    Chat { from: String, text: String },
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
