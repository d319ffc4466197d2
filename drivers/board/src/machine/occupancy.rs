//! Keeps the record of occupied cells in step with the reeds, and tells hands from the gantry's own doing.

use std::time::Duration;

use cyberchess_dbus::board::{Cause, Event, State};
use cyberchess_table::CellSet;

use super::gantry::{Bearings, Grip};
use super::{Failure, Machine, Task, Work};
use crate::geometry::Point;
use crate::store::Trip;

/// The magnet may be this far from its believed place, in millimetres: lost steps, and its way during a scan.
const DOUBT: f64 = 17.0;
/// A reed that has not settled by then is flickering, and is not waited for.
const LONGEST_SETTLING: Duration = Duration::from_secs(3);

impl Machine {
    pub(super) fn scan(&mut self, now: Duration) {
        if self.jobs.any_open() || self.parking.under_way {
            self.sensing.stay_alert(now);
        }
        let disturbed = self.disturbed();
        match self.sensing.scan(|| self.pace.now(), disturbed) {
            Ok(()) => self.reed_fault = None,
            Err(error) if self.reed_fault.is_none() => {
                tracing::error!("{error}");
                self.reed_fault = Some(error.to_string());
                // What silences the reeds may well have cut the motors' supply too.
                self.bearings = Bearings::Lost;
                self.interrupt(error.into());
            }
            Err(_) => {}
        }
        if let Some(trip) = self.trip.as_ref().filter(|_| self.is_holding()) {
            self.wake = self.wake | self.beside(trip, disturbed - self.wake);
        }
        let touched = self.sensing.contradictions(self.occupied) - self.wake;
        if let Some(cell) = touched.iter().next() {
            self.set_occupied(self.occupied ^ touched, Cause::Hand);
            // The magnet hides the reeds around it, so pieces are not centred while a hand is about.
            if self.state == State::Mending {
                self.parking.call_off();
            }
            if self.is_handling_pieces() {
                self.interrupt(Failure::Hand(cell));
            } else if !self.jobs.any_open() && self.trip.as_ref().is_some_and(|trip| trip.ends_in(touched)) {
                // A hand has dealt with the piece.
                self.forget_trip();
            }
        }
    }

    fn is_handling_pieces(&self) -> bool {
        self.is_holding() || self.jobs.running.is_some_and(|job| matches!(job.task, Task::Carry { .. }))
    }

    /// The cells whose reeds the magnet throws.
    fn disturbed(&self) -> CellSet {
        let reeds = &self.config.reeds;
        let cells = if self.grip.is_down() { reeds.lowered_mask_cells } else { reeds.raised_mask_cells };
        if self.outage.is_some() {
            // A servo that has lost its pulses stays where it is.
            CellSet::ALL
        } else if self.bearings != Bearings::Lost {
            self.thrown_by_magnet(self.carriage(), cells)
        } else if self.grip.is_down() || cells == 0.0 {
            // It could be anywhere. A lowered one is risked, or an unhomed board would be blind.
            CellSet::EMPTY
        } else {
            CellSet::ALL
        }
    }

    /// The cells within the reach, in cells, of a magnet at `place`.
    pub(super) fn thrown_by_magnet(&self, place: Point, reach: f64) -> CellSet {
        if reach == 0.0 {
            return CellSet::EMPTY;
        }
        self.config.grid().cells_near(place, reach * self.config.table.pitch_mm + DOUBT)
    }

    /// Stops reading the reeds of `cells`, and takes it that `occupied` tells the truth about them.
    pub fn ignore(&mut self, cells: CellSet, occupied: CellSet) {
        self.sensing.ignored = cells;
        self.set_occupied((self.occupied - cells) | (occupied & cells), Cause::Hand);
    }

    /// Those of `cells` in which the trip's piece could be dropped, or could push another.
    pub(super) fn beside(&self, trip: &Trip, cells: CellSet) -> CellSet {
        let grid = self.config.grid();
        let reach = self.config.widest() + DOUBT;
        cells.iter().filter(|cell| trip.route.distance_to(grid.centre(*cell)) < reach).collect()
    }

    pub(super) fn set_occupied(&mut self, occupied: CellSet, cause: Cause) {
        let occupied = occupied & self.config.floor().standing_room();
        if occupied != self.occupied {
            self.occupied = occupied;
            self.emit(Event::OccupancyChanged { occupied, cause });
        }
    }

    /// Waits until the cells in the trip's wake can be read, or until `otherwise`.
    pub(super) fn await_wake(&mut self, otherwise: impl Fn(&Self) -> bool) -> Work {
        self.wait_at_most(LONGEST_SETTLING, |machine| {
            let hidden = machine.wake - machine.sensing.readable() - machine.disturbed();
            hidden.is_empty() || otherwise(machine)
        })
    }

    /// The cells in the trip's wake that do not read as they should.
    pub(super) fn amiss(&self) -> CellSet {
        self.sensing.contradictions(self.occupied) & self.wake
    }

    /// Believes the reeds in the trip's wake again.
    pub(super) fn close_wake(&mut self, cause: Cause) {
        self.set_occupied(self.occupied ^ self.amiss(), cause);
        self.wake = CellSet::EMPTY;
    }

    /// After a failure: waits for the magnet to be down, and takes the reeds' word for how things stand.
    pub(super) fn take_stock(&mut self) {
        let settle = |machine: &mut Self| {
            if !machine.grip.is_down() {
                machine.swing(false)?;
            }
            machine.await_wake(|machine| machine.reed_fault.is_some())
        };
        while let Err(failure) = settle(self) {
            if failure == Failure::Shutdown {
                self.interrupt(failure);
                break;
            }
            if self.grip == Grip::Unknown {
                break;
            }
        }
        self.close_wake(Cause::Gantry);
    }

    pub(super) fn forget_trip(&mut self) {
        self.trip = None;
        self.store.forget_trip();
    }

    /// The occupied cells that have a sensor. The others cannot show where a trip has left its piece.
    pub(super) fn seen(&self) -> CellSet {
        self.occupied - self.sensing.absent
    }

    /// The trip that was cut short, if one was.
    pub(super) fn stranded(&self) -> Option<&Trip> {
        let carrying = self.jobs.running.is_some_and(|job| matches!(job.task, Task::Carry { .. }));
        self.trip.as_ref().filter(|trip| !carrying && self.jobs.unconfirmed.is_none() && !trip.ends_in(self.seen()))
    }
}
