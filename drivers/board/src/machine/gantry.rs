//! The carriage and its magnet: single motions, and making both safe.

use std::time::Duration;

use cyberchess_chips::ChipError;
use cyberchess_chips::parts::Motors;
use cyberchess_chips::playback::{Halt, Playback};

use super::{Failure, Machine, Work};
use crate::geometry::Point;
use crate::motion::{self, Limits, Path, Profile};

pub const BOTH_END_STOPS: [bool; 2] = [true; 2];

/// How well the carriage's place is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bearings {
    /// Not at all.
    Lost,
    /// It was halted abruptly, so some steps may be missing.
    Rough,
    /// To the step.
    Exact,
}

/// What the magnet is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grip {
    /// It has not been told anything yet, and on a new build is not, until someone asks for motion.
    Untouched,
    /// It may be up.
    Unknown,
    /// It was told to hold at this time.
    Holding(Duration),
    /// It is on its way down, and will be there at this time.
    Releasing(Duration),
    Released,
}

impl Grip {
    pub fn is_down(self) -> bool {
        matches!(self, Self::Released | Self::Untouched)
    }
}

impl Machine {
    /// Where the carriage is believed to be.
    pub fn carriage(&self) -> Point {
        let moved = self.pace.moved();
        self.config.kinematics().point([0, 1].map(|motor| self.position[motor] + moved[motor]))
    }

    pub fn is_holding(&self) -> bool {
        matches!(self.grip, Grip::Holding(_))
    }

    pub(super) fn is_homed(&self) -> bool {
        self.bearings == Bearings::Exact
    }

    pub(super) fn motors<T>(&mut self, action: impl Fn(&mut dyn Motors) -> Result<T, ChipError>) -> Work<T> {
        // Waiting for the step thread would leave the machine deaf to a stop.
        if self.pace.is_stepping() {
            return Err(Failure::Fault("the motors cannot be reached during a motion".into()));
        }
        let mut result = None;
        self.pace.with_motors(&mut |motors| result = Some(action(motors)));
        Ok(result.expect("with_motors calls its action")?)
    }

    /// Goes straight to `goal` with the magnet down.
    pub(super) fn travel(&mut self, goal: Point) -> Work {
        self.follow(&Path::line(self.carriage(), goal), self.config.travel())
    }

    pub(super) fn follow(&mut self, path: &Path, limits: Limits) -> Work {
        let halt = self.drive(path, limits, BOTH_END_STOPS)?;
        if halt.is_some() {
            self.bearings = Bearings::Lost;
        }
        halt.map_or(Ok(()), |halt| Err(halt.into()))
    }

    /// Plays a motion, and returns what halted it early, if a switch did.
    pub(super) fn drive(&mut self, path: &Path, limits: Limits, guarded: [bool; 2]) -> Work<Option<Halt>> {
        let schedule = motion::schedule(&Profile::fastest(path, limits), self.config.kinematics(), self.position);
        if schedule.pulses.is_empty() {
            return Ok(None);
        }
        self.pace.play(Playback::new(schedule, guarded, self.now()));
        self.wait_until(|machine| machine.pace.has_ended())?;
        Ok(self.end_motion().and_then(|playback| playback.outcome()?.clone().err()))
    }

    fn end_motion(&mut self) -> Option<Playback> {
        let playback = self.pace.take()?;
        self.position = [0, 1].map(|motor| self.position[motor] + playback.moved()[motor]);
        Some(playback)
    }

    /// Starts the magnet swinging, and returns when it will have arrived.
    pub(super) fn start_swing(&mut self, holding: bool) -> Work<Duration> {
        if let (Grip::Releasing(down_at), false) = (self.grip, holding) {
            return Ok(down_at);
        }
        self.grip = Grip::Unknown;
        self.magnet.hold(holding)?;
        let arrival = self.now() + self.config.swing();
        self.grip = if holding { Grip::Holding(self.now()) } else { Grip::Releasing(arrival) };
        Ok(arrival)
    }

    pub(super) fn finish_swing(&mut self, arrival: Duration) -> Work {
        self.wait_at_most(arrival.saturating_sub(self.now()), |_| false)?;
        if matches!(self.grip, Grip::Releasing(_)) {
            self.grip = Grip::Released;
        }
        Ok(())
    }

    pub(super) fn swing(&mut self, holding: bool) -> Work {
        if !holding && self.grip == Grip::Released {
            return Ok(());
        }
        let arrival = self.start_swing(holding)?;
        self.finish_swing(arrival)
    }

    /// Stops the steps and lets go of any piece, at once.
    pub(super) fn halt(&mut self) {
        if self.end_motion().is_some_and(|playback| playback.moved() != [0; 2]) && self.is_homed() {
            self.bearings = Bearings::Rough;
        }
        if !self.grip.is_down()
            && let Err(failure) = self.start_swing(false)
        {
            // A magnet that may still be up must not be moved about.
            tracing::error!("cannot release the magnet: {failure}");
            self.bearings = Bearings::Lost;
        }
    }

    /// Cuts the motors' current, after which the carriage can be pushed anywhere.
    pub(super) fn power_down(&mut self) {
        self.bearings = Bearings::Lost;
        if let Err(failure) = self.motors(|motors| motors.sleep()) {
            tracing::error!("cannot turn the motors off: {failure}");
        }
    }
}

impl Drop for Machine {
    /// Even a panic must not leave the magnet holding.
    fn drop(&mut self) {
        if !self.grip.is_down() {
            let _ = self.magnet.hold(false);
        }
    }
}
