//! Motions for building and calibrating a board, and who may ask for motion at all.

use std::time::Duration;

use cyberchess_dbus::board::{Cause, Event, State};
use cyberchess_dbus::{Error, Result};
use cyberchess_table::{Cell, CellSet};
use glam::DVec2;

use super::gantry::Bearings;
use super::{Failure, Machine, Work};
use crate::geometry::Point;
use crate::mishaps::Mishaps;
use crate::motion::{Limits, Path, Track};

/// The farthest that a carriage which does not know its place is moved, in millimetres.
const LONGEST_BLIND_JOG: f64 = 50.0;

/// Whether a claimant has just got the board, or had it already.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Claim {
    New,
    Repeated,
}

impl Machine {
    /// Fails if a client other than `caller` has the board.
    pub fn admit(&self, caller: &str) -> Result<()> {
        match &self.claimant {
            Some(claimant) if claimant != caller => {
                Err(Error::Busy("a builder's tool has the board: wait for it to finish".into()))
            }
            _ => Ok(()),
        }
    }

    pub fn claim(&mut self, caller: String) -> Result<Claim> {
        self.admit(&caller)?;
        if self.is_claimed() {
            return Ok(Claim::Repeated);
        }
        self.claimant = Some(caller);
        self.emit(Event::ClaimChanged { claimed: true });
        Ok(Claim::New)
    }

    /// Gives the board back, and halts whatever its claimant had left running.
    pub fn release(&mut self, caller: &str) {
        if self.claimant.take_if(|claimant| claimant == caller).is_some() {
            self.end_all_work();
            self.emit(Event::ClaimChanged { claimed: false });
        }
    }

    pub fn is_claimed(&self) -> bool {
        self.claimant.is_some()
    }

    /// Whether the motors have passed their test, and so may move unasked.
    pub fn is_commissioned(&self) -> bool {
        self.commissioned
    }

    pub fn commission(&mut self) -> Result<()> {
        if !self.is_homed() {
            return Err(Error::NotHomed("the motors cannot pass before the carriage has homed".into()));
        }
        self.store.mark_commissioned().map_err(|error| Error::Unavailable(format!("cannot store that: {error}")))?;
        self.commissioned = true;
        Ok(())
    }

    pub fn drift(&self) -> f64 {
        self.drift
    }

    pub fn mishaps(&self) -> &Mishaps {
        &self.mishaps
    }

    pub fn forget_mishaps(&mut self) {
        self.mishaps = Mishaps::default();
        self.store.save_mishaps(&self.mishaps);
    }

    pub fn admit_reading_switches(&self) -> Result<()> {
        if self.jobs.any_open() {
            return Err(Error::Busy("the switches cannot be read while the gantry works".into()));
        }
        Ok(())
    }

    /// The end stops of x and y, and nFAULT.
    pub fn switches(&mut self) -> Result<(bool, bool, bool)> {
        let read = self.motors(|motors| Ok((motors.end_stops()?, motors.faulted()?)));
        read.map(|([x, y], faulted)| (x, y, faulted)).map_err(|failure| Error::Unavailable(failure.to_string()))
    }

    pub(super) fn jog(&mut self, by: DVec2) -> Work {
        self.set_state(State::Moving);
        self.swing(false)?;
        // After a sleep or a halt it is most likely still where it was, so the table's rim still counts.
        let goal = self.carriage() + by;
        let goal = if self.was_ever_homed { self.config.grid().within_reach(goal) } else { goal };
        if self.is_homed() {
            return self.travel(goal);
        }
        if (self.jogged_blindly + by).length() > LONGEST_BLIND_JOG {
            let reason =
                format!("an unhomed carriage is jogged by at most {LONGEST_BLIND_JOG} mm in all: home it first");
            return Err(Failure::Fault(reason));
        }
        self.jogged_blindly += by;
        self.bearings = Bearings::Lost;
        self.motors(|motors| motors.wake())?;
        let track = Track::line(self.carriage(), goal);
        let inwards = (goal - self.carriage()) * self.config.inwards();
        self.drive(&track, self.config.homing(), self.guarding([inwards.x < 0.0, inwards.y < 0.0]))?
            .map_or(Ok(()), |halt| Err(halt.into()))
    }

    /// Raises the magnet where it is, and lowers it again.
    pub(super) fn flex(&mut self, span: Duration) -> Work {
        self.set_state(State::Moving);
        self.swing(true)?;
        self.wait_at_most(span, |_| false)?;
        self.swing(false)
    }

    /// Drags whatever is at `from` straight to `to`, and then believes the reeds.
    pub(super) fn push(&mut self, from: Point, to: Point, limits: Limits) -> Work {
        let grid = self.config.grid();
        let line = Path::line(from, to);
        self.set_state(State::Moving);
        self.require_homed()?;
        let is_passed = |cell: &Cell| line.distance_to(grid.centre(*cell)) < self.config.widest();
        if let Some(second) = self.occupied.iter().filter(is_passed).nth(1) {
            return Err(Failure::Fault(format!("more than one piece is on the way: clear {second}")));
        }
        self.travel(from)?;
        // Before it is calibrated the magnet may be far from where it is thought to be, and throw any reed.
        let near = CellSet::matching(|cell| line.distance_to(grid.centre(cell)) < grid.pitch);
        self.wake = if self.seen().len() <= 1 { CellSet::ALL } else { near };
        self.swing(true)?;
        self.follow(&Track::line(from, to), limits)?;
        self.swing(false)?;
        self.wake = near;
        self.read_wake()?;
        self.close_wake(Cause::Gantry);
        Ok(())
    }
}
