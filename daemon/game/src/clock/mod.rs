//! Time controls, and a clock that keeps one.

mod control;

use std::time::Duration;

pub use control::{BadTimeControl, Period, Share, TimeControl};
use serde::{Deserialize, Serialize};
use serde_with::{DurationMilliSeconds, serde_as};
use shakmaty::Color;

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
        let left = [Color::White, Color::Black].map(|side| control.allowance(side));
        let full = Self { control, left, free: control.delay(), charged: Duration::ZERO };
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

    /// Ends a player's move, which follows those `made`. The other gets `deduction` free, for the machine's time.
    pub fn press(&mut self, side: Color, made: u32, deduction: Duration) {
        if let TimeControl::PerMove(_) = self.control {
            self.left = [self.control.allowance(side); 2];
        }
        let new_period = self.control.new_period(side, made + 1).unwrap_or_default();
        self.left[self.place(side)] += self.control.increment(side, made) + new_period;
        self.free = self.control.delay() + deduction;
        self.charged = Duration::ZERO;
    }

    /// Undoes the increment of the move that followed those `made`. That alone makes no flag fall.
    pub fn take_increment_back(&mut self, side: Color, made: u32) {
        let (left, increment) = (self.left(side), self.control.increment(side, made));
        self.left[self.place(side)] = left.saturating_sub(increment).max(left.min(Duration::from_secs(1)));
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
