//! The course of a game, the computer's part in it, and the evening around it.

use itertools::Itertools;
use shakmaty::{ByColor, Color, Move};

use super::terms::{capitalised, duration, ending, time_control, turn};
use crate::english::names::role;
use crate::english::names::side;
use crate::message::{EngineMessage, GameMessage, Importance, Message, RestMessage, TakenBack};
use crate::rules::Turn;
use crate::settings::{Player, Spelling};
use crate::words::{Beginning, Missing};

impl Message for GameMessage {
    fn words(&self, spelling: Spelling) -> String {
        match *self {
            Self::Turn(now) => turn(now),
            Self::NewGame(control, now) => format!("New game, with {}. {}", time_control(control), turn(now)),
            Self::ClockSettled(control) => format!("We play with {}.", time_control(control)),
            Self::ClockSkipped => {
                "We play with no clock, unless you name one before the first move, such as \"ten plus five\".".into()
            }
            Self::Resumed(now) => format!("The game goes on. {}", turn(now)),
            Self::ResumedWithoutClock(now) => format!("The game goes on without a clock. {}", turn(now)),
            Self::Moved(mover, chosen) => spelling.announcement(mover, chosen),
            Self::Check => "Check.".into(),
            Self::Mate => "Checkmate.".into(),
            Self::AskAgain => "What is your move?".into(),
            Self::Ended(over) => ending(over),
            Self::Declined(Turn::Over(_)) => "Very well.".into(),
            Self::Declined(Turn::Of(_)) => "The game goes on.".into(),
            Self::RestateMove => "Please restate your move.".into(),
            Self::GoOn(Beginning { missing: Missing::Square(kind), .. }) => {
                format!("{} to where?", capitalised(role(kind)))
            }
            Self::GoOn(Beginning { missing: Missing::Replacement, .. }) => {
                "I have done nothing yet. What will it be?".into()
            }
            Self::GoOn(Beginning { ref words, .. }) => {
                let said =
                    words.trim_end_matches(|letter: char| !letter.is_alphanumeric()).replace(char::is_control, "");
                format!("{} what?", capitalised(&said))
            }
            Self::UnknownWords(ref unknown) => super::refusals::not_understood(None, unknown),
            Self::Welcome => "You are welcome.".into(),
            Self::NoHurry => "Take your time.".into(),
            Self::SayAgain => "Please say that again.".into(),
            Self::TimeIsShort(whose, left) => {
                format!("{} has {} left.", whose.map_or("The game", side), duration(left))
            }
            Self::NewPeriod(whose, left) => {
                format!("{} has reached the time control, and has {}.", side(whose), duration(left))
            }
            Self::Countdown(seconds) => format!("{seconds}."),
            Self::ClocksRunOn => "The clocks run on, unless you agree to a pause.".into(),
            Self::ReviewRuns => "Playing the game through.".into(),
            Self::ReviewPaused => "Paused. Say next, back, continue or play from here.".into(),
            Self::TakenOver(now) => format!("The game is yours. {}", turn(now)),
        }
    }

    fn importance(&self) -> Importance {
        match self {
            Self::TimeIsShort(..) | Self::Countdown(_) => Importance::Urgent,
            Self::ClockSettled(_)
            | Self::NewPeriod(..)
            | Self::Moved(..)
            | Self::Check
            | Self::Mate
            | Self::Ended(_) => Importance::Essential,
            _ => Importance::Reply,
        }
    }
}

impl Message for TakenBack {
    fn words(&self, spelling: Spelling) -> String {
        let named = |(mover, chosen): &(Color, Move)| format!("{mover} {}", spelling.chess_move(*chosen));
        let moves = match &self.undone[..] {
            [_, _, .., earliest] => format!("{}, and all since", named(earliest)),
            few => few.iter().map(named).join(", and "),
        };
        format!("Taken back: {moves}. {}", turn(self.turn))
    }

    fn importance(&self) -> Importance {
        Importance::Essential
    }
}

/// "White and Black", unless the engine plays neither.
pub(super) fn engine_sides(players: ByColor<Player>) -> Option<String> {
    let sides = [Color::White, Color::Black].into_iter().filter(|seat| players[*seat] == Player::Engine);
    Some(sides.map(side).join(" and ")).filter(|sides| !sides.is_empty())
}

impl Message for EngineMessage {
    fn words(&self, _: Spelling) -> String {
        match self {
            Self::Seated { players, level } => match engine_sides(*players) {
                Some(sides) => format!("The computer plays {sides}, at level {level}."),
                None => "The computer no longer plays.".into(),
            },
            Self::Level(level) => format!("When the computer plays, it will be at level {level}."),
            Self::NextLevel(level) => format!("Next time the computer plays at level {level}."),
            Self::AcceptsDraw => "The computer accepts.".into(),
            Self::DeclinesDraw => "The computer declines the draw.".into(),
            Self::Failed(cause) => format!("The engine has failed: {cause}."),
            Self::Restarting(cause) => format!("The engine has failed: {cause}. I am restarting it."),
            Self::GivenUp(cause) => format!(
                "The engine has failed: {cause}. The game is kept. Say \"continue\" to try again, or \"two players\"."
            ),
        }
    }

    fn importance(&self) -> Importance {
        if matches!(self, Self::Restarting(_) | Self::GivenUp(_)) { Importance::Essential } else { Importance::Reply }
    }
}

impl Message for RestMessage {
    fn words(&self, _: Spelling) -> String {
        let until_woken = |why: &str| format!("{why} Say \"wake up\" to go on.");
        match *self {
            Self::Welcome => "Welcome to CyberChess.".into(),
            Self::LastGameIsOver(over) => format!("The last game is over. {}", ending(over)),
            Self::PuzzleIsOn => {
                "A puzzle is on the board. Say \"read the board\", \"next\" or \"back to the game\".".into()
            }
            Self::Awake => "I am awake.".into(),
            Self::Idle => until_woken("Nothing has happened for a while, so I am going to sleep."),
            Self::Sleeping => until_woken("I am going to sleep."),
            Self::Paused => until_woken("The game is paused."),
            Self::SavedAndPaused => until_woken("The game is saved and paused."),
            Self::PausedButNotSaved => {
                until_woken("The game is paused, but I cannot store it, so leave me switched on.")
            }
            Self::StayingOn => until_woken("I cannot store the game, so I will only sleep, and keep trying."),
            Self::Goodbye => "Goodbye.".into(),
            Self::SavedAndGoodbye => "The game is saved. Goodbye.".into(),
        }
    }

    fn importance(&self) -> Importance {
        match self {
            Self::Welcome | Self::LastGameIsOver(_) | Self::Awake => Importance::Reply,
            _ => Importance::Essential,
        }
    }
}
