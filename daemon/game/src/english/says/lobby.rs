//! Finding and picking games on Lichess.

use itertools::Itertools;

use super::terms::{capitalised, counted, time_control};
use crate::english::names::side;
use crate::message::{Importance, LobbyMessage, Message};
use crate::remote::{Challenge, Obstacle, Opponent, Pace, Pairing};
use crate::settings::Spelling;

impl Message for LobbyMessage {
    fn words(&self, _: Spelling) -> String {
        match self {
            Self::SettingUpFirst => {
                "I will set the pieces up first, as Lichess does not wait for them. Say \"cancel\" to stop.".into()
            }
            Self::StillLooking => "I am still looking for a game. Say \"cancel\" to stop.".into(),
            Self::StoppedLooking => "I have stopped looking for a game.".into(),
            Self::Joined { own, opponent, pace } => {
                format!("You play {} against {}, with {}.", side(*own), name_of(opponent), time_of(*pace))
            }
            Self::Declined => "I have declined the challenge.".into(),
            Self::ChallengeWithdrawn => "The challenge is withdrawn.".into(),
            Self::CannotAccept(challenger, obstacle) => {
                format!("{} challenges you, but I cannot accept: {}.", subject(challenger), reason(*obstacle))
            }
            Self::CannotPlay(opponent, obstacle) => {
                format!("I cannot play your game against {}: {}.", name_of(opponent), reason(*obstacle))
            }
            Self::GameWaits => "It stays on Lichess. Say \"my games\" to come back to it.".into(),
            Self::NoGames { besides_this } => {
                format!("I know of no {}game on Lichess to set up.", if *besides_this { "other " } else { "" })
            }
        }
    }

    fn importance(&self) -> Importance {
        if matches!(self, Self::Joined { .. }) { Importance::Essential } else { Importance::Reply }
    }
}

pub(super) fn name_of(opponent: &Opponent) -> String {
    match opponent {
        Opponent::User(name) => name.clone(),
        Opponent::Computer(level) => format!("the computer at level {level}"),
        Opponent::Unknown => "someone".into(),
    }
}

/// At the start of a sentence. A user's name keeps its own spelling.
fn subject(opponent: &Opponent) -> String {
    if let Opponent::User(name) = opponent { name.clone() } else { capitalised(&name_of(opponent)) }
}

pub(super) fn time_of(pace: Pace) -> String {
    match pace {
        Pace::Clock(control) => time_control(control),
        Pace::Days(days) => format!("{} for each move", counted(days.into(), "day")),
        Pace::Unlimited => "no clock".into(),
    }
}

pub(super) fn reason(obstacle: Obstacle) -> String {
    match obstacle {
        Obstacle::Variant => "it is not standard chess".into(),
        Obstacle::TooFast(minutes) => format!("it is too fast for a board, which needs {minutes} minutes for 40 moves"),
        Obstacle::Forbidden => "Lichess does not allow it on a board".into(),
    }
}

pub(super) fn ask_about_challenge(Challenge { opponent, is_rated, pace, .. }: &Challenge) -> String {
    let kind = if *is_rated { "rated" } else { "casual" };
    format!("{} challenges you to a {kind} game with {}. Do you accept?", subject(opponent), time_of(*pace))
}

pub(super) fn ask_about_games(games: &[Pairing]) -> String {
    let kind = |game: &Pairing| if game.is_correspondence { "correspondence game" } else { "game" };
    let turn = |game: &Pairing| if game.has_the_move { ", and it is your move" } else { "" };
    if let [game] = games {
        let opponent = name_of(&game.opponent);
        return format!("You have a {} against {opponent} on Lichess{}. Shall I set it up?", kind(game), turn(game));
    }
    let entry = |(number, game): (u32, &Pairing)| {
        format!("Number {number} is a {} against {}{}.", kind(game), name_of(&game.opponent), turn(game))
    };
    format!(
        "You have these games on Lichess. {} Say a number to set one up, or no.",
        (1..).zip(games).map(entry).join(" ")
    )
}
