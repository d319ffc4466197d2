//! Lichess.

use shakmaty::Color;

use super::terms::{capitalised, time_control};
use super::{Importance, Message};
use crate::clock::TimeControl;
use crate::names::side;
use crate::prompt::ServerQuestion;
use crate::remote::{Challenge, Opponent, ServerFault, ServerNotice};
use crate::settings::Spelling;

pub enum OnlineMessage {
    Joined { own: Color, opponent: Opponent, control: TimeControl },
    Rejoining,
    StoppedLooking,
    ChallengeWithdrawn,
    DrawOffered,
    TakeBackAsked,
    OpponentLeft,
    OpponentBack,
}

fn name_of(opponent: &Opponent) -> String {
    match opponent {
        Opponent::User(name) => name.clone(),
        Opponent::Computer(level) => format!("the computer at level {level}"),
        Opponent::Unknown => "someone".into(),
    }
}

impl Message for OnlineMessage {
    fn words(&self, _: Spelling) -> String {
        match self {
            Self::Joined { own, opponent, control } => {
                format!("You play {} against {}, with {}.", side(*own), name_of(opponent), time_control(*control))
            }
            Self::Rejoining => "I am returning to the game on Lichess.".into(),
            Self::StoppedLooking => "I have stopped looking for a game.".into(),
            Self::ChallengeWithdrawn => "The challenge is withdrawn.".into(),
            Self::DrawOffered => "I have offered a draw.".into(),
            Self::TakeBackAsked => "I have asked your opponent to take back a move.".into(),
            Self::OpponentLeft => "Your opponent has left.".into(),
            Self::OpponentBack => "Your opponent is back.".into(),
        }
    }

    fn importance(&self) -> Importance {
        if matches!(self, Self::Joined { .. } | Self::OpponentLeft) { Importance::Essential } else { Importance::Reply }
    }
}

impl Message for ServerQuestion {
    fn words(&self, _: Spelling) -> String {
        match self {
            Self::Challenge(Challenge { opponent, is_rated, control, .. }) => {
                // A user's name keeps its own spelling.
                let who =
                    if let Opponent::User(name) = opponent { name.clone() } else { capitalised(&name_of(opponent)) };
                let kind = if *is_rated { "rated" } else { "casual" };
                format!("{who} challenges you to a {kind} game with {}. Do you accept?", time_control(*control))
            }
            Self::Join(pairing) => {
                format!("You have a game against {} on Lichess. Shall I set it up?", name_of(&pairing.opponent))
            }
            Self::Draw => "Your opponent offers a draw. Do you accept?".into(),
            Self::TakeBack => "Your opponent asks to take back a move. Do you agree?".into(),
            Self::ClaimVictory => "Your opponent has not come back. Do you claim the win?".into(),
        }
    }
}

impl Message for ServerNotice {
    fn words(&self, _: Spelling) -> String {
        let way_out = "Say \"cancel\" to stop.";
        match self {
            Self::Seeking(control) => format!("I am seeking a game of {}. {way_out}", time_control(*control)),
            Self::Challenging(Opponent::Computer(level)) => {
                format!("I am challenging Lichess's computer, at level {level}.")
            }
            Self::Challenging(opponent) => format!("I am challenging {}. {way_out}", name_of(opponent)),
            Self::Lost => "I have lost Lichess, and am trying again.".into(),
            Self::Back => "Lichess is back.".into(),
            Self::RateLimited => "Lichess asks me to wait a minute.".into(),
            Self::CannotFollow(cause) => {
                format!("I cannot follow the game on Lichess: {cause}. Say \"end game\" to leave it.")
            }
        }
    }

    fn importance(&self) -> Importance {
        Importance::Essential
    }
}

impl Message for ServerFault {
    fn words(&self, _: Spelling) -> String {
        match self {
            Self::NotLoggedIn => "Nobody is logged in to Lichess. Run \"cess lichess login\".".into(),
            Self::TokenRejected => "The token is not accepted. Run \"cess lichess login\".".into(),
            Self::Unreachable => "I cannot reach Lichess.".into(),
            Self::Refused(reason) => format!("Lichess refuses: {reason}"),
            Self::Declined => "The challenge is declined.".into(),
            Self::NotStarted => "No game has started.".into(),
            Self::NoSuchFriend(number) => format!("There is no friend {number}. Name your friends in lichess.friends."),
            Self::BadName => "A name on Lichess has up to 40 letters, digits, hyphens and underscores.".into(),
            Self::BadClock => "Set lichess.clock to minutes and an increment, such as 15+10.".into(),
        }
    }

    fn importance(&self) -> Importance {
        Importance::Essential
    }
}
