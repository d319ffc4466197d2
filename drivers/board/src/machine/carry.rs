//! Carries one piece, and has the reeds confirm it.

use cyberchess_dbus::board::{Cause, Event, JobId, State};
use cyberchess_table::{Cell, CellSet};

use super::{Failure, Machine, Work};
use crate::store::Trip;

impl Machine {
    pub(super) fn carry(&mut self, job: JobId, from: Cell, to: Cell) -> Work {
        let grid = self.config.grid();
        self.set_state(State::Moving);
        self.require_homed()?;
        self.travel(grid.centre(from))?;
        self.confirm()?;
        // Mending the carry before this one takes the carriage elsewhere.
        self.set_state(State::Moving);
        self.travel(grid.centre(from))?;
        if let Some(changed) =
            [(from, true), (to, false)].into_iter().find(|(cell, full)| self.occupied.contains(*cell) != *full)
        {
            return Err(Failure::Hand(changed.0));
        }

        // Planning and the disk's time hide in the magnet's swing.
        let raised_at = self.start_swing(true)?;
        let others = self.occupied.without(from);
        let route = self.config.router().route(grid.centre(from), grid.centre(to), others);
        let route = route.ok_or_else(|| Failure::Fault(format!("there is no way from {from} to {to}")))?;
        let trip = Trip { from, to, others, route: route.clone() };
        if let Err(error) = self.store.save_trip(&trip) {
            tracing::warn!("cannot store the route, so a power cut now would need a hand: {error}");
        }
        self.trip = Some(trip);
        self.wake = CellSet::EMPTY.with(from);
        self.finish_swing(raised_at)?;
        self.follow(&route, self.config.drag())?;
        self.wake = self.wake.with(to);
        self.parking.note_carry(from, to, self.wake);
        self.swing(false)?;

        self.jobs.running = None;
        self.jobs.unconfirmed = Some(job);
        self.emit(Event::Carried { job, from, to });
        self.set_occupied(self.occupied.without(from).with(to), Cause::Gantry);
        Ok(())
    }

    pub(super) fn require_homed(&self) -> Work {
        if self.is_homed() { Ok(()) } else { Err(Failure::Fault("the carriage has not been homed".into())) }
    }

    /// Ends the last carry's job, once the reeds agree with it. If they do not, it is mended first.
    pub(super) fn confirm(&mut self) -> Work {
        let Some(job) = self.jobs.unconfirmed else { return Ok(()) };
        self.see_trip_through()?;
        self.jobs.unconfirmed = None;
        self.end_job(job, None);
        Ok(())
    }
}
