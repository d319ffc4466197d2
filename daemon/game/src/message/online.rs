//! Finding and playing games on Lichess.

use std::time::Duration;

use shakmaty::Color;

use crate::remote::{Favour, Obstacle, Opponent, Pace};

pub enum LobbyMessage {
    SettingUpFirst,
    StillLooking,
    StoppedLooking,
    Joined { own: Color, opponent: Opponent, pace: Pace },
    Declined,
    ChallengeWithdrawn,
    CannotAccept(Opponent, Obstacle),
    CannotPlay(Opponent, Obstacle),
    GameWaits,
    NoGames { besides_this: bool },
}

pub enum OnlineMessage {
    Rejoining,
    FirstMoveDue {
        left: Duration,
        is_setting_up: bool,
    },
    Aborted,
    Threefold,
    DrawOffered,
    DrawClaimed,
    TakeBackAsked,
    Declined(Favour),
    Unheard(Favour),
    Unanswered(Favour),
    /// The win can be claimed after so long.
    OpponentLeft(Option<Duration>),
    TimeForTheMove(Color, Duration),
    OpponentBack,
    ClaimLater,
    LeftUnheard,
}
