//! Carries one piece, and has the reeds confirm it.

use cyberchess_dbus::board::{Cause, Event, JobId, State};
use cyberchess_table::CellSet;
use cyberchess_ways::{Carry, Crowd};

use super::{Failure, Machine, Work};
use crate::store::Trip;

/// The count of carries is stored once in so many.
const COUNT_STORED_EVERY: u32 = 16;

impl Machine {
    /// Pieces that are too wide to pass are parked first, and put back afterwards.
    pub(super) fn carry(&mut self, job: JobId, errand: Carry, kinds: Crowd) -> Work {
        self.set_state(State::Moving);
        self.require_homed()?;
        let mut crowd = kinds.on(self.occupied);
        // A client that has made way itself expects no other piece to move, even if that would be quicker.
        let is_open = self.ways.is_open(crowd, errand);
        let carries = if is_open { vec![errand] } else { self.ways.plan(crowd, errand.from, &[errand]).carries };
        for (index, carry) in carries.into_iter().enumerate() {
            self.travel(self.config.grid().centre(carry.from))?;
            if index == 0 {
                self.confirm()?;
            } else {
                self.see_trip_through()?;
            }
            self.drag(carry, crowd)?;
            crowd.apply(carry);
            self.emit(Event::Carried { job, from: carry.from, to: carry.to });
            self.set_occupied(self.occupied.without(carry.from).with(carry.to), Cause::Gantry);
        }
        self.jobs.running = None;
        self.jobs.unconfirmed = Some(job);
        Ok(())
    }

    fn drag(&mut self, carry: Carry, kinds: Crowd) -> Work {
        let Carry { from, to } = carry;
        // Mending the carry before this one takes the carriage elsewhere.
        self.set_state(State::Moving);
        self.travel(self.config.grid().centre(from))?;
        if let Some(changed) =
            [(from, true), (to, false)].into_iter().find(|(cell, full)| self.occupied.contains(*cell) != *full)
        {
            return Err(Failure::Hand(changed.0));
        }

        // Planning and the disk's time hide in the magnet's swing.
        let raised_at = self.start_swing(true)?;
        let route = self.config.router().route(carry, kinds.on(self.occupied));
        let route = route.ok_or_else(|| {
            Failure::Fault(format!("there is no way from {from} to {to}, and no room to make one: move it by hand"))
        })?;
        let trip = Trip { from, to, others: self.occupied.without(from), route: route.path };
        if let Err(error) = self.store.save_trip(&trip) {
            tracing::warn!("cannot store the route, so a power cut now would need a hand: {error}");
        }
        self.mishaps.note_carry();
        if self.mishaps.carries.is_multiple_of(COUNT_STORED_EVERY) {
            self.store.save_mishaps(&self.mishaps);
        }
        self.trip = Some(trip);
        self.wake = CellSet::EMPTY.with(from);
        self.finish_swing(raised_at)?;
        self.follow(&route.track, self.config.drag())?;
        self.wake = self.wake.with(to);
        self.parking.note_carry(from, to, self.wake);
        self.swing(false)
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
