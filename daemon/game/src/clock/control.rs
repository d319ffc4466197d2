//! The ways to share time out, and how they are written.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use itertools::Itertools;
use serde_with::{DeserializeFromStr, SerializeDisplay};
use shakmaty::Color;

/// Ten hours, in seconds.
const LONGEST: u32 = 36_000;
const MOST_MOVES: u32 = 200;

/// How time is shared out. All lengths are whole seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, SerializeDisplay, DeserializeFromStr)]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum TimeControl {
    /// `none`.
    #[default]
    None,
    /// `5+3`: `each` player has so long, and gains the `increment` with every move.
    Fischer { each: u32, increment: u32 },
    /// `5d3`: `each` player has so long, and the first `delay` seconds of a move are free.
    Delay { each: u32, delay: u32 },
    /// `30/move`.
    PerMove(u32),
    /// `60/game`: both players draw on the same time.
    WholeGame(u32),
    /// `40/90+30,30+30`: time for so many moves, perhaps twice, and then for the `rest`. What is saved is carried on.
    Periods { first: Period, second: Option<Period>, rest: Share },
    /// `10+5 vs 3+2`.
    Unequal { white: Share, black: Share },
}

/// The seconds that one player is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Share {
    /// At once.
    pub time: u32,
    /// With every move.
    pub increment: u32,
}

/// Time for a number of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Period {
    pub moves: u32,
    pub share: Share,
}

/// Text that is no time control.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "that is not a clock. Write none, 5+3 (minutes each, seconds added), 5d3 (seconds of delay), 30/move (seconds), \
     60/game (minutes), 40/90+30,30+30 (two or three periods, the last without moves) or 10+5 vs 3+2 (White's and \
     Black's), of ten hours at most"
)]
pub struct BadTimeControl;

impl TimeControl {
    /// What a player's clock starts at.
    pub fn allowance(self, side: Color) -> Duration {
        seconds(self.share(side, 0).0.time)
    }

    /// The time that comes with a new period, if one starts after a player has `made` so many moves.
    pub fn new_period(self, side: Color, made: u32) -> Option<Duration> {
        let (share, begun_after) = self.share(side, made);
        (made > 0 && made == begun_after).then(|| seconds(share.time))
    }

    /// What a player gains with the move that follows those `made`.
    pub(super) fn increment(self, side: Color, made: u32) -> Duration {
        seconds(self.share(side, made).0.increment)
    }

    pub(super) fn delay(self) -> Duration {
        if let Self::Delay { delay, .. } = self { seconds(delay) } else { Duration::ZERO }
    }

    /// The control under which each player keeps their time when they swap sides.
    pub fn swapped(self) -> Self {
        if let Self::Unequal { white, black } = self { Self::Unequal { white: black, black: white } } else { self }
    }

    /// What a player who has `made` so many moves plays on, and after which move it was given.
    fn share(self, side: Color, made: u32) -> (Share, u32) {
        match self {
            Self::None => (Share { time: 0, increment: 0 }, 0),
            Self::Fischer { each, increment } => (Share { time: each, increment }, 0),
            Self::Delay { each: time, .. } | Self::PerMove(time) | Self::WholeGame(time) => {
                (Share { time, increment: 0 }, 0)
            }
            Self::Unequal { white, black } => (side.fold_wb(white, black), 0),
            Self::Periods { first, .. } if made < first.moves => (first.share, 0),
            Self::Periods { first, second: Some(second), .. } if made < first.moves + second.moves => {
                (second.share, first.moves)
            }
            Self::Periods { first, second, rest } => (rest, first.moves + second.map_or(0, |second| second.moves)),
        }
    }
}

fn seconds(count: u32) -> Duration {
    Duration::from_secs(count.into())
}

impl FromStr for TimeControl {
    type Err = BadTimeControl;

    fn from_str(text: &str) -> Result<Self, BadTimeControl> {
        read(&text.to_lowercase().replace(char::is_whitespace, "")).ok_or(BadTimeControl)
    }
}

fn read(text: &str) -> Option<TimeControl> {
    Some(if ["none", "off"].contains(&text) {
        TimeControl::None
    } else if let Some(each) = text.strip_suffix("/move") {
        TimeControl::PerMove(read_length(each, 1.0, 1)?)
    } else if let Some(both) = text.strip_suffix("/game") {
        TimeControl::WholeGame(read_length(both, 60.0, 1)?)
    } else if text.contains('/') {
        match text.split([',', ':']).collect_vec()[..] {
            [first, rest] => TimeControl::Periods { first: read_period(first)?, second: None, rest: read_share(rest)? },
            [first, second, rest] => TimeControl::Periods {
                first: read_period(first)?,
                second: Some(read_period(second)?),
                rest: read_share(rest)?,
            },
            _ => return None,
        }
    } else if let Some((white, black)) = text.split_once("vs") {
        TimeControl::Unequal { white: read_share(white)?, black: read_share(black)? }
    } else if let Some((each, delay)) = text.split_once('d') {
        TimeControl::Delay { each: read_length(each, 60.0, 1)?, delay: read_length(delay, 1.0, 0)? }
    } else {
        read_share(text).map(|Share { time, increment }| TimeControl::Fischer { each: time, increment })?
    })
}

fn read_period(text: &str) -> Option<Period> {
    let (moves, share) = text.split_once('/')?;
    let moves = moves.parse().ok().filter(|moves| (1..=MOST_MOVES).contains(moves))?;
    Some(Period { moves, share: read_share(share)? })
}

fn read_share(text: &str) -> Option<Share> {
    let (minutes, increment) = text.split_once(['+', '|']).unwrap_or((text, "0"));
    Some(Share { time: read_length(minutes, 60.0, 1)?, increment: read_length(increment, 1.0, 0)? })
}

/// The seconds in a number of `unit`s, which may have a decimal comma.
fn read_length(number: &str, unit: f64, least: u32) -> Option<u32> {
    let seconds = (number.replace(',', ".").parse::<f64>().ok()? * unit).round();
    (f64::from(least)..=f64::from(LONGEST)).contains(&seconds).then_some(seconds as u32)
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::None => write!(f, "none"),
            Self::Fischer { each, increment } => Share { time: each, increment }.fmt(f),
            Self::Delay { each, delay } => write!(f, "{}d{delay}", minutes(each)),
            Self::PerMove(seconds) => write!(f, "{seconds}/move"),
            Self::WholeGame(seconds) => write!(f, "{}/game", minutes(seconds)),
            Self::Periods { first, second, rest } => {
                for Period { moves, share } in [first].into_iter().chain(second) {
                    write!(f, "{moves}/{share},")?;
                }
                rest.fmt(f)
            }
            Self::Unequal { white, black } => write!(f, "{white} vs {black}"),
        }
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", minutes(self.time), self.increment)
    }
}

fn minutes(seconds: u32) -> f64 {
    (f64::from(seconds) / 60.0 * 1e3).round() / 1e3
}
