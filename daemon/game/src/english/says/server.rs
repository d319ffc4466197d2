//! A game on Lichess, and the link to it.

use super::lobby::{ask_about_challenge, ask_about_games, name_of, reason, time_of};
use super::terms::{counted, duration, time_control};
use crate::english::names::side;
use crate::message::{Importance, Message, OnlineMessage};
use crate::prompt::ServerQuestion;
use crate::remote::{Favour, Opponent, ServerFault, ServerNotice};
use crate::settings::Spelling;

impl Message for OnlineMessage {
    fn words(&self, _: Spelling) -> String {
        let named = |favour| if favour == Favour::Draw { "the draw" } else { "the takeback" };
        match *self {
            Self::Rejoining => "I am returning to the game on Lichess.".into(),
            Self::FirstMoveDue { left, is_setting_up } => {
                let hurry = if is_setting_up { " Do not wait for the pieces." } else { "" };
                format!("Move within {}, or Lichess aborts the game.{hurry}", duration(left))
            }
            Self::Aborted => "The game is aborted, before both sides have moved.".into(),
            Self::Threefold => "This position has stood three times. Say \"draw\" to claim one.".into(),
            Self::DrawOffered => "I have offered a draw.".into(),
            Self::DrawClaimed => "I have claimed the draw.".into(),
            Self::TakeBackAsked => "I have asked your opponent to take back a move.".into(),
            Self::Declined(favour) => format!("Your opponent declines {}.", named(favour)),
            Self::Unheard(Favour::Draw) => {
                "Lichess has not passed the draw offer on. It drops one to its computer, or soon after the last.".into()
            }
            Self::Unheard(Favour::TakeBack) => {
                "Lichess has not passed the takeback on. This game may not allow any.".into()
            }
            Self::Unanswered(favour) => format!("Your opponent has not answered about {}.", named(favour)),
            Self::OpponentLeft(Some(wait)) if !wait.is_zero() => {
                format!("Your opponent has left, and has {} to come back.", duration(wait))
            }
            Self::OpponentLeft(_) => "Your opponent has left.".into(),
            Self::TimeForTheMove(mover, left) => {
                let hours = left.as_secs() / 3_600;
                let in_days = format!("{} and {}", counted(hours / 24, "day"), counted(hours % 24, "hour"));
                format!("{} has {} for this move.", side(mover), if hours < 24 { duration(left) } else { in_days })
            }
            Self::OpponentBack => "Your opponent is back.".into(),
            Self::ClaimLater => "The game goes on. You can still say \"claim the win\".".into(),
            Self::LeftUnheard => "Lichess has not confirmed that, so look there for the result.".into(),
        }
    }

    fn importance(&self) -> Importance {
        match self {
            Self::Rejoining | Self::DrawOffered | Self::DrawClaimed | Self::TakeBackAsked | Self::ClaimLater => {
                Importance::Reply
            }
            _ => Importance::Essential,
        }
    }
}

impl Message for ServerQuestion {
    fn words(&self, _: Spelling) -> String {
        match self {
            Self::Challenge(challenge) => ask_about_challenge(challenge),
            Self::Join(games) => ask_about_games(games),
            Self::Draw => "Your opponent offers a draw. Do you accept?".into(),
            Self::TakeBack => "Your opponent asks to take back a move. Do you agree?".into(),
            Self::ClaimVictory => "Your opponent has not come back. Do you claim the win?".into(),
        }
    }
}

impl Message for ServerNotice {
    fn words(&self, spelling: Spelling) -> String {
        let way_out = "Say \"cancel\" to stop.";
        match self {
            Self::Seeking(control) => format!("I am seeking a game of {}. {way_out}", time_control(*control)),
            Self::Challenging(Opponent::Computer(level)) => {
                format!("I am challenging Lichess's computer, at level {level}.")
            }
            Self::Challenging(opponent) => format!("I am challenging {}. {way_out}", name_of(opponent)),
            Self::Posted(None, pace) => format!(
                "I have asked for a game with {}. I will tell you when it starts. Only Lichess's site can withdraw it.",
                time_of(*pace)
            ),
            Self::Posted(Some(opponent), pace) => {
                format!(
                    "I have challenged {}, with {}. I will tell you when it starts.",
                    name_of(opponent),
                    time_of(*pace)
                )
            }
            Self::NotPosted(fault) => fault.words(spelling),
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
            Self::Expired => "Nobody has taken the game up, and Lichess has closed the offer.".into(),
            Self::Unplayable(obstacle) => format!("The game has started, but I cannot play it: {}.", reason(*obstacle)),
            Self::NotStarted => "No game has started.".into(),
            Self::NoSuchFriend(number) => format!("There is no friend {number}. Name your friends in lichess.friends."),
            Self::BadName => "A name on Lichess has up to 40 letters, digits, hyphens and underscores.".into(),
            Self::BadClock => "Set lichess.clock to whole minutes up to 180, and an increment, such as 15+10.".into(),
            Self::ClockTooFast(minutes) => format!(
                "For that, Lichess wants a board to have {minutes} minutes for 40 moves. \
                 Set lichess.clock to {minutes}+0 or slower, or name such a clock."
            ),
            Self::BadDays => "Set lichess.days to 1, 2, 3, 5, 7, 10 or 14.".into(),
        }
    }

    fn importance(&self) -> Importance {
        Importance::Essential
    }
}
