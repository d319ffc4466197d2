//! What a session and a chess server tell each other.

use std::time::Duration;

use shakmaty::{ByColor, Chess, Color, Move};

use crate::clock::TimeControl;
use crate::command::Rival;
use crate::rules::{Ending, Heading};

/// The game that a player wants to start.
#[derive(Clone, Debug, PartialEq)]
pub enum Wish {
    /// One against this rival, with this clock or the usual one.
    Play(Rival, Option<TimeControl>),
    /// One against this user.
    Challenge(String),
    /// The one that the challenge with this id offers.
    Accept(String),
}

/// What the player wants of the server.
#[derive(Clone, Debug, PartialEq)]
pub enum ServerRequest {
    /// Log in afresh.
    Connect,
    /// Say whether this could be asked for, with [`News::Possible`] or [`News::NoGame`].
    Check(Wish),
    /// Look for that game, in the place of any other.
    Find(Wish),
    /// Stop looking.
    Withdraw,
    /// Ask for a correspondence game, which may start at any time.
    Post(Rival),
    /// Decline the challenge with this id.
    Decline(String),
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
    /// Nothing is known against the wish that was checked.
    Possible,
    /// The game that was looked for has started.
    Found(Pairing),
    /// The search has ended without one.
    NoGame(ServerFault),
    /// Someone wants to play. It may be told again.
    Challenged(Challenge),
    /// That challenge is off.
    Withdrawn(String),
    /// All the account's games are about to be told anew.
    Recount,
    /// One of them is on, and may have been for days.
    Ongoing(Pairing),
    /// That one is over.
    Finished(String),
    /// How the game that is followed stands.
    Game(Box<Snapshot>),
    /// This was turned down.
    Refused(Act, ServerFault),
    /// The opponent is away. The win can be claimed after so long, if at all.
    Gone(Option<Duration>),
    /// The opponent is back.
    Returned,
    /// A user has written some `text`.
    Chat { from: String, text: String },
}

/// Who is on the other side.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Opponent {
    /// A user, by name.
    User(String),
    /// The server's engine, at this level.
    Computer(u32),
    /// The server does not say.
    #[default]
    Unknown,
}

/// How much time a game has.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Pace {
    /// It is played at one sitting.
    Clock(TimeControl),
    /// It is by correspondence, with so many days for a move.
    Days(u32),
    /// The same with no limit.
    #[default]
    Unlimited,
}

impl Pace {
    /// What the board's clocks keep.
    pub fn control(self) -> TimeControl {
        if let Self::Clock(control) = self { control } else { TimeControl::None }
    }
}

/// Why a game cannot be played on a board.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Obstacle {
    /// It is not standard chess.
    Variant,
    /// Its time, with forty increments, is less than so many minutes.
    TooFast(u32),
    /// The server says so, and not why.
    Forbidden,
}

/// An offer of a game.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Challenge {
    pub id: String,
    pub opponent: Opponent,
    pub is_rated: bool,
    pub pace: Pace,
    pub obstacle: Option<Obstacle>,
}

/// A game that the server has started.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Pairing {
    pub id: String,
    /// The side that this account plays, if that has been told.
    pub side: Option<Color>,
    pub opponent: Opponent,
    pub is_correspondence: bool,
    pub has_the_move: bool,
    pub obstacle: Option<Obstacle>,
}

/// What the link to the server is doing.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum ServerNotice {
    Seeking(TimeControl),
    Challenging(Opponent),
    /// A correspondence game has been asked for, of anyone or of this opponent.
    Posted(Option<Opponent>, Pace),
    /// Or it could not be.
    NotPosted(ServerFault),
    Lost,
    Back,
    RateLimited,
    /// The game cannot be followed, for this cause.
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
    Expired,
    NotStarted,
    Unplayable(Obstacle),
    NoSuchFriend(u16),
    BadName,
    BadClock,
    /// The clock comes to less than so many minutes.
    ClockTooFast(u32),
    BadDays,
}

/// The whole truth about a game.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Snapshot {
    pub id: String,
    /// The side that this account plays, if that has been told.
    pub side: Option<Color>,
    pub heading: Heading,
    pub start: Chess,
    pub moves: Vec<Move>,
    pub pace: Pace,
    /// White's and Black's.
    pub left: [Duration; 2],
    /// How long the side to move has for its first move, before the game is aborted.
    pub expires_in: Option<Duration>,
    pub ending: Option<Ending>,
    pub offers: ByColor<Offers>,
}

/// What one side asks of the other.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Favour {
    Draw,
    TakeBack,
}

/// Which of those a side is waiting to have answered.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Offers {
    pub draw: bool,
    pub take_back: bool,
}

impl Offers {
    /// Whether that is one of them.
    pub fn has(self, favour: Favour) -> bool {
        match favour {
            Favour::Draw => self.draw,
            Favour::TakeBack => self.take_back,
        }
    }
}
