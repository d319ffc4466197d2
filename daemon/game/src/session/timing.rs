//! When the clock runs, and what happens as it runs out.

use std::time::Duration;

use shakmaty::{Color, Position};

use super::questions::Question;
use super::{Importance, Session};
use crate::clock::{Clock, TimeControl, seconds_shown};
use crate::wording;

/// A running clock is stored this often, so a power cut hands a player at most this much.
const STORING_PERIOD: Duration = Duration::from_secs(5);
pub const COUNTDOWN_SECONDS: u64 = 5;

#[derive(Default)]
pub struct Timing {
    pub clock: Option<Clock>,
    pub running: Option<Color>,
    /// The clock as it is stored, and since when.
    pub stored: Option<Clock>,
    stored_at: Duration,
}

impl Timing {
    pub fn set(&mut self, clock: Option<Clock>) {
        *self = Self { stored: clock.clone(), clock, ..Self::default() };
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

impl Session {
    pub(super) fn time_control(&self) -> TimeControl {
        self.timing.clock.as_ref().map(|clock| clock.control).unwrap_or_default()
    }

    pub(super) fn run_clock(&mut self, span: Duration) {
        let (Some(clock), Some(side)) = (&mut self.timing.clock, self.timing.running) else { return };
        let before = seconds_shown(clock.left(side));
        clock.spend(side, span);
        let (left, warning) = (clock.left(side), warning_at(clock));
        let shown = seconds_shown(left);
        if shown == 0 {
            self.let_flag_fall(side);
        } else if shown < before && shown <= COUNTDOWN_SECONDS && self.settings.counts_down() {
            self.say(Importance::Urgent, format!("{shown}."));
        } else if shown <= warning && warning < before {
            let whose = if clock.is_shared() { "The game" } else { wording::side(side) };
            self.say(Importance::Urgent, format!("{whose} has {} left.", wording::duration(left)));
        }
    }

    fn let_flag_fall(&mut self, side: Color) {
        if self.online.game.is_some() {
            return;
        }
        // A hand may have finished its move in time, with the reeds still settling.
        self.settle_touches();
        let Some(clock) = self.timing.clock.as_ref().filter(|_| self.game.ending.is_none()) else { return };
        if clock.is_shared() && clock.left(side).is_zero() {
            // The saved game gets as long again.
            self.timing.set(Clock::new(clock.control));
            self.ask(Question::Save);
        } else if self.game.position().turn() == side {
            self.end(self.game.timeout());
        }
    }

    /// Returns the mover's time.
    pub(super) fn press_clock(&mut self, mover: Color, deduction: Duration) -> Option<Duration> {
        let clock = self.timing.clock.as_mut()?;
        clock.press(mover, deduction);
        self.timing.running = None;
        Some(clock.left(mover))
    }

    /// Runs after every input. The gantry's time, and any spent on putting things right, is charged to nobody.
    pub(super) fn switch_clock(&mut self) {
        let is_deducted = self.settings.machine_time().is_some() && self.gantry_is_making_a_move();
        let machine_is_done = (self.table_is_ready() && !self.gantry.is_working()) || is_deducted;
        let waits_for_engine = self.engine.is_given_up() && self.is_engine(self.game.position().turn());
        let is_held = self.asleep || waits_for_engine || self.question().is_some_and(Question::holds_play);
        let runs = self.timing.clock.is_some() && self.require_game().is_ok() && machine_is_done && !is_held;
        let (running, timing) =
            (self.server_clock_runs().unwrap_or(runs).then(|| self.game.position().turn()), &mut self.timing);
        if running.is_none() || running != timing.running || self.now >= timing.stored_at + STORING_PERIOD {
            (timing.stored, timing.stored_at) = (timing.clock.clone(), self.now);
        }
        timing.running = running;
    }

    pub(super) fn clock_deadline(&self) -> Option<Duration> {
        Some(self.now + self.timing.clock.as_ref()?.until_next_second(self.timing.running?))
    }

    /// What White's display and Black's show.
    pub fn clock_faces(&self) -> [String; 2] {
        let clock = self.timing.clock.as_ref().filter(|_| !self.asleep);
        [Color::White, Color::Black].map(|side| clock.map(|clock| clock.face(side)).unwrap_or_default())
    }

    pub(super) fn say_time_left(&mut self) {
        self.reply(match &self.timing.clock {
            None => "There is no clock in this game.".into(),
            Some(clock) => {
                let [white, black] = [Color::White, Color::Black].map(|side| wording::duration(clock.left(side)));
                if clock.is_shared() {
                    format!("The game has {white} left.")
                } else {
                    format!("White has {white}. Black has {black}.")
                }
            }
        });
    }
}
