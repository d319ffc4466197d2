//! The carriage and its magnet: single motions, and making both safe.

use std::time::Duration;

use cyberchess_chips::ChipError;
use cyberchess_chips::parts::Motors;
use cyberchess_chips::playback::{Halt, Playback};
use cyberchess_dbus::board::State;

use super::{Failure, Machine, Work};
use crate::geometry::Point;
use crate::motion::{self, Limits, Profile, Track};

/// How often one motion is started over after a late pulse.
const RETRIES: u8 = 2;
const CAREFUL: Limits = Limits { speed: 100.0, acceleration: 400.0 };
const RELEASE_AGAIN_AFTER: Duration = Duration::from_millis(100);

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
        let mut backlash = self.backlash;
        let moved = backlash.absorb(self.pace.moved());
        self.kinematics.point([0, 1].map(|motor| self.position[motor] + moved[motor]))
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

    /// Those of some end stops that can guard a motion. A stall is told reliably only at the homing speed.
    pub(super) fn guarding(&self, end_stops: [bool; 2]) -> [bool; 2] {
        if self.config.homes_by_stall() { [false; 2] } else { end_stops }
    }

    /// Goes straight to `goal` with the magnet down.
    pub(super) fn travel(&mut self, goal: Point) -> Work {
        self.follow(&Track::line(self.carriage(), goal), self.travel_limits())
    }

    /// A builder's tool may be about to find that the set speeds are too high.
    pub(super) fn travel_limits(&self) -> Limits {
        let set = self.config.travel();
        let careful =
            Limits { speed: set.speed.min(CAREFUL.speed), acceleration: set.acceleration.min(CAREFUL.acceleration) };
        if self.is_claimed() { careful } else { set }
    }

    /// Drives along a track. If a pulse comes too late, it homes and starts over.
    pub(super) fn follow(&mut self, track: &Track, limits: Limits) -> Work {
        let was_holding = self.is_holding();
        let mut halt = self.follow_once(track, limits)?;
        for _ in 0..RETRIES {
            let (Some(Halt::Late), Some([start, end])) = (&halt, track.ends()) else { break };
            tracing::warn!("a step pulse was late, so the carriage homes again");
            self.touch_end_stops()?;
            let resume_at = if was_holding { start } else { end };
            halt = self.follow_once(&Track::line(self.carriage(), resume_at), self.travel_limits())?;
            if was_holding && halt.is_none() {
                // The magnet picks the piece up wherever it lies on its path.
                self.swing(true)?;
                halt = self.follow_once(track, limits)?;
            }
        }
        halt.map_or(Ok(()), |halt| Err(halt.into()))
    }

    fn follow_once(&mut self, track: &Track, limits: Limits) -> Work<Option<Halt>> {
        let late_limit = Duration::from_millis(self.config.steps.late_limit_ms.into());
        let halt = self.play(track, limits, self.guarding([true; 2]), late_limit)?;
        match halt {
            Some(Halt::Late) => self.bearings = Bearings::Rough,
            Some(_) => self.bearings = Bearings::Lost,
            None => {}
        }
        Ok(halt)
    }

    /// Plays a motion in which lost steps do not matter, and returns what halted it early, if anything did.
    pub(super) fn drive(&mut self, track: &Track, limits: Limits, guarded: [bool; 2]) -> Work<Option<Halt>> {
        self.play(track, limits, guarded, Duration::MAX)
    }

    fn play(&mut self, track: &Track, limits: Limits, guarded: [bool; 2], late_limit: Duration) -> Work<Option<Halt>> {
        for stretch in self.backlash.split(track) {
            let schedule = motion::schedule(&Profile::fastest(&stretch, limits), self.kinematics, self.position);
            if schedule.pulses.is_empty() {
                continue;
            }
            let schedule = self.backlash.take_up_before(schedule);
            self.pace.play(Playback::new(schedule, guarded, self.now()).late_by_at_most(late_limit));
            self.wait_until(|machine| machine.pace.has_ended())?;
            if let Some(halt) = self.end_motion().and_then(|playback| playback.outcome()?.clone().err()) {
                return Ok(Some(halt));
            }
        }
        Ok(None)
    }

    fn end_motion(&mut self) -> Option<Playback> {
        let playback = self.pace.take()?;
        let moved = self.backlash.absorb(playback.moved());
        self.position = [0, 1].map(|motor| self.position[motor] + moved[motor]);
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
        self.let_go();
    }

    /// A magnet that may still be up must not be moved about, so if it cannot be released the motors go off.
    fn let_go(&mut self) {
        let fault = if self.grip.is_down() { None } else { self.start_swing(false).err() };
        let fault = fault.map(|failure| format!("cannot release the magnet, so switch its supply off: {failure}"));
        if let (Some(fault), None) = (&fault, &self.magnet_fault) {
            tracing::error!("{fault}");
            self.power_down();
        }
        self.magnet_fault = fault;
    }

    /// Returns once the magnet is down, however long its wire fails.
    pub(super) fn insist_on_release(&mut self) -> Work {
        loop {
            self.let_go();
            if self.magnet_fault.is_none() {
                return if self.grip.is_down() { Ok(()) } else { self.swing(false) };
            }
            self.set_state(State::Fault);
            self.wait_at_most(RELEASE_AGAIN_AFTER, |_| false)?;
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
