//! When the clock runs, and what is said as it runs out.

use std::time::Duration;

use shakmaty::{Color, Position};

use crate::clock::{Clock, seconds_shown};
use crate::io::Outbox;
use crate::message::GameMessage;
use crate::rules::Game;

/// A running clock is stored this often, so a power cut hands a player at most this much.
const STORING_PERIOD: Duration = Duration::from_secs(5);
pub const COUNTDOWN_SECONDS: u64 = 5;

#[derive(Clone, Copy, Default, PartialEq)]
enum Hands {
    /// They start as soon as nothing is in the way.
    #[default]
    Standing,
    Running(Color),
    /// They wait for a player's word or move.
    Paused,
}

#[derive(Clone, Default)]
pub struct Timing {
    clock: Option<Clock>,
    hands: Hands,
    /// The clock as it is stored, and since when.
    stored: Option<Clock>,
    stored_at: Duration,
}

impl Timing {
    pub fn new(clock: Option<Clock>) -> Self {
        Self { stored: clock.clone(), clock, ..Self::default() }
    }

    pub fn clock(&self) -> Option<&Clock> {
        self.clock.as_ref()
    }

    pub fn stored(&self) -> Option<Clock> {
        self.stored.clone()
    }

    pub fn running(&self) -> Option<Color> {
        if let Hands::Running(side) = self.hands { Some(side) } else { None }
    }

    pub fn is_paused(&self) -> bool {
        self.hands == Hands::Paused
    }

    pub fn pause(&mut self) {
        if self.clock.is_some() {
            self.hands = Hands::Paused;
        }
    }

    pub fn resume(&mut self) {
        if self.is_paused() {
            self.hands = Hands::Standing;
        }
    }

    /// Runs that side's clock, or neither.
    pub fn switch_to(&mut self, side: Option<Color>, now: Duration) {
        let before = self.running();
        if !self.is_paused() {
            self.hands = side.filter(|_| self.clock.is_some()).map_or(Hands::Standing, Hands::Running);
        }
        if self.running().is_none() || self.running() != before || now >= self.stored_at + STORING_PERIOD {
            self.stored = self.clock.clone();
            self.stored_at = now;
        }
    }

    /// Charges `span` to the clock that runs. Returns its side if that leaves no time.
    pub fn spend(&mut self, span: Duration, counts_down: bool, out: &mut Outbox) -> Option<Color> {
        let side = self.running()?;
        let clock = self.clock.as_mut()?;
        let before = seconds_shown(clock.left(side));
        clock.spend(side, span);
        let shown = seconds_shown(clock.left(side));
        if shown == 0 {
            return Some(side);
        }
        if shown < before && shown <= COUNTDOWN_SECONDS && counts_down {
            out.say(GameMessage::Countdown(shown));
        } else if (shown..before).contains(&warning_at(clock)) {
            out.say(GameMessage::TimeIsShort(Some(side).filter(|_| !clock.is_shared()), clock.left(side)));
        }
        None
    }

    /// Ends a move that was over some time `ago`, and returns the mover's time. The opponent gets `deduction` free.
    pub fn press(&mut self, mover: Color, ago: Duration, deduction: Duration) -> Option<Duration> {
        let clock = self.clock.as_mut()?;
        let overcharged = clock.refund(mover, ago);
        clock.press(mover, deduction);
        let left = clock.left(mover);
        clock.spend(!mover, overcharged);
        self.hands = Hands::Standing;
        Some(left)
    }

    pub fn take_increment_back(&mut self, mover: Color) {
        if let Some(clock) = &mut self.clock {
            clock.take_increment_back(mover);
        }
    }

    /// Takes White's and Black's time from a clock that rules.
    pub fn set_left(&mut self, left: [Duration; 2]) {
        if let Some(clock) = &mut self.clock {
            clock.set_left(left);
        }
    }

    /// Gives each side the time that it had after its last move in `game`.
    pub fn rewind(&mut self, game: &Game) {
        let Some(allowance) = self.clock().map(|clock| clock.control.allowance()) else { return };
        let after_last_move = |side: Color| {
            let own_moves = game.played().iter().rev().filter(|played| played.after.turn() != side);
            own_moves.filter_map(|played| played.clock).find(|left| !left.is_zero()).unwrap_or(allowance)
        };
        self.set_left([Color::White, Color::Black].map(after_last_move));
    }

    /// How long it is until a display changes.
    pub fn until_next_second(&self) -> Option<Duration> {
        Some(self.clock()?.until_next_second(self.running()?))
    }
}

/// The seconds at which a player is warned: a minute, or less where there never was much more.
fn warning_at(clock: &Clock) -> u64 {
    match clock.control.allowance().as_secs() {
        181.. => 60,
        61.. => 30,
        _ => 10,
    }
}
