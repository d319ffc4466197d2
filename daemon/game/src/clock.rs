//! Time controls, and a clock that keeps one.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, DurationMilliSeconds, SerializeDisplay, serde_as};
use shakmaty::Color;

/// Ten hours, in seconds.
const LONGEST: u32 = 36_000;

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
}

/// Text that is no time control.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "that is not a clock. Write none, 5+3 (minutes each, seconds added), 5d3 (seconds of delay), 30/move (seconds) \
     or 60/game (minutes), of ten hours at most"
)]
pub struct BadTimeControl;

impl FromStr for TimeControl {
    type Err = BadTimeControl;

    fn from_str(text: &str) -> Result<Self, BadTimeControl> {
        let text = text.to_lowercase().replace(char::is_whitespace, "").replace(',', ".");
        let length = |number: &str, unit: f64, least: u32| {
            let seconds = (number.parse::<f64>().ok()? * unit).round();
            (f64::from(least)..=f64::from(LONGEST)).contains(&seconds).then_some(seconds as u32)
        };
        let (first, rest) = text.split_at(text.find(['+', '|', 'd', '/']).unwrap_or(text.len()));
        let (minutes, extra) = (length(first, 60.0, 1), || length(&rest[1..], 1.0, 0));
        let read = || match rest {
            "" if ["none", "off"].contains(&first) => Some(Self::None),
            "" => Some(Self::Fischer { each: minutes?, increment: 0 }),
            "/move" => length(first, 1.0, 1).map(Self::PerMove),
            "/game" => minutes.map(Self::WholeGame),
            _ if rest.starts_with('/') => None,
            _ if rest.starts_with('d') => Some(Self::Delay { each: minutes?, delay: extra()? }),
            _ => Some(Self::Fischer { each: minutes?, increment: extra()? }),
        };
        read().ok_or(BadTimeControl)
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let minutes = |seconds: u32| (f64::from(seconds) / 60.0 * 1e3).round() / 1e3;
        match *self {
            Self::None => write!(f, "none"),
            Self::Fischer { each, increment } => write!(f, "{}+{increment}", minutes(each)),
            Self::Delay { each, delay } => write!(f, "{}d{delay}", minutes(each)),
            Self::PerMove(seconds) => write!(f, "{seconds}/move"),
            Self::WholeGame(seconds) => write!(f, "{}/game", minutes(seconds)),
        }
    }
}

impl TimeControl {
    /// What a clock starts at.
    pub fn allowance(self) -> Duration {
        seconds(match self {
            Self::None => 0,
            Self::Fischer { each, .. } | Self::Delay { each, .. } | Self::PerMove(each) | Self::WholeGame(each) => each,
        })
    }

    fn delay(self) -> Duration {
        if let Self::Delay { delay, .. } = self { seconds(delay) } else { Duration::ZERO }
    }
}

fn seconds(count: u32) -> Duration {
    Duration::from_secs(count.into())
}

/// Whole seconds, rounded up, so that a clock shows 0 only once its flag has fallen.
pub fn seconds_shown(left: Duration) -> u64 {
    left.as_nanos().div_ceil(1_000_000_000) as u64
}

/// Both players' time. It is told how much has been spent, and reads no clock itself.
#[serde_as]
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clock {
    /// Its rules.
    pub control: TimeControl,
    /// White's and Black's.
    #[serde_as(as = "[DurationMilliSeconds; 2]")]
    #[serde(rename = "left_ms")]
    left: [Duration; 2],
    /// What remains of this move's free time.
    #[serde_as(as = "DurationMilliSeconds")]
    #[serde(rename = "free_ms")]
    free: Duration,
    /// What this move has cost so far.
    #[serde(skip)]
    charged: Duration,
}

impl Clock {
    /// A full clock, unless `control` is none.
    pub fn new(control: TimeControl) -> Option<Self> {
        let full = Self { control, left: [control.allowance(); 2], free: control.delay(), charged: Duration::ZERO };
        (control != TimeControl::None).then_some(full)
    }

    fn place(&self, side: Color) -> usize {
        usize::from(side == Color::Black && !self.is_shared())
    }

    /// Whether both players draw on the same time.
    pub fn is_shared(&self) -> bool {
        matches!(self.control, TimeControl::WholeGame(_))
    }

    /// A player's time.
    pub fn left(&self, side: Color) -> Duration {
        self.left[self.place(side)]
    }

    /// Takes White's and Black's time from a clock that rules.
    pub fn set_left(&mut self, left: [Duration; 2]) {
        self.left = left;
        self.free = Duration::ZERO;
        self.charged = Duration::ZERO;
    }

    /// Charges the player who has the move.
    pub fn spend(&mut self, side: Color, span: Duration) {
        let charged = span.saturating_sub(self.free).min(self.left(side));
        self.free = self.free.saturating_sub(span);
        self.left[self.place(side)] -= charged;
        self.charged += charged;
    }

    /// Gives back up to `span` of what this move has cost, as it was over earlier than was known. Returns how much.
    pub fn refund(&mut self, side: Color, span: Duration) -> Duration {
        let refund = span.min(std::mem::take(&mut self.charged));
        self.left[self.place(side)] += refund;
        refund
    }

    /// Ends a player's move. The other gets `deduction` free, for the machine's time.
    pub fn press(&mut self, side: Color, deduction: Duration) {
        match self.control {
            TimeControl::Fischer { increment, .. } => self.left[self.place(side)] += seconds(increment),
            TimeControl::PerMove(each) => self.left = [seconds(each); 2],
            _ => {}
        }
        self.free = self.control.delay() + deduction;
        self.charged = Duration::ZERO;
    }

    /// Undoes what a move that is taken back has earned. That alone makes no flag fall.
    pub fn take_increment_back(&mut self, side: Color) {
        if let TimeControl::Fischer { increment, .. } = self.control {
            let left = self.left(side);
            self.left[self.place(side)] = left.saturating_sub(seconds(increment)).max(left.min(seconds(1)));
        }
    }

    /// How long the player can think before the display changes.
    pub fn until_next_second(&self, side: Color) -> Duration {
        let left = self.left(side);
        self.free + left - Duration::from_secs(seconds_shown(left).saturating_sub(1))
    }

    /// What a four-digit display shows: minutes and seconds, or hours and minutes from 100 minutes on.
    pub fn face(&self, side: Color) -> String {
        let seconds = seconds_shown(self.left(side));
        let units = if seconds < 6_000 { seconds } else { (seconds / 60).min(5_999) };
        format!("{}:{:02}", units / 60, units % 60)
    }
}
