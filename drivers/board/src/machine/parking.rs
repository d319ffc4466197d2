//! What the gantry does while the players think: it checks its bearings, and waits where it will be wanted.
//!
//! A piece that lands up to 15 mm off centre still closes its reed, so a few lost steps show only at the end stops.

use std::time::Duration;

use cyberchess_dbus::board::State;
use cyberchess_table::{Cell, CellSet};

use super::{Machine, Work};
use crate::geometry::Point;
use crate::mishaps::Mishap;

/// A job that follows at once should not have to wait for a needless trip.
const GRACE: Duration = Duration::from_millis(500);
/// Less drift than this, in millimetres, is put down to the end stops themselves.
const HARMLESS_DRIFT: f64 = 1.0;

#[derive(Default)]
pub struct Parking {
    spot: Option<Cell>,
    pub under_way: bool,
    unchecked_carries: u32,
    /// The cells that those carries came close to.
    handled: CellSet,
    off_centre: CellSet,
}

impl Parking {
    pub fn note_carry(&mut self, from: Cell, to: Cell, wake: CellSet) {
        self.unchecked_carries += 1;
        self.handled = self.handled | wake;
        self.off_centre = self.off_centre.without(from).without(to);
    }

    pub fn call_off(&mut self) {
        self.spot = None;
    }
}

impl Machine {
    /// Takes note of how far off the carriage turned out to be at the end stops.
    pub(super) fn note_drift(&mut self, millimetres: f64) {
        self.drift = millimetres;
        if millimetres > HARMLESS_DRIFT {
            self.parking.off_centre = self.parking.off_centre | self.parking.handled;
            self.note_mishap(Mishap::LostSteps);
        }
        self.parking.unchecked_carries = 0;
        self.parking.handled = CellSet::EMPTY;
    }

    pub fn park_at(&mut self, cell: Cell) {
        self.lift_stop();
        self.parking.spot = Some(cell);
    }

    pub(super) fn wants_to_park(&self) -> bool {
        self.parking.spot.is_some() && self.is_homed() && self.trip.is_none() && !self.jobs.any_waiting()
    }

    /// Each step gives way to a job.
    pub(super) fn park(&mut self) -> Work {
        self.wait_at_most(GRACE, |machine| !machine.wants_to_park())?;
        self.parking.under_way = true;
        let due = self.config.gantry.check_after_carries;
        if self.wants_to_park() && due > 0 && self.parking.unchecked_carries >= due {
            self.home()?;
        }
        while let Some(cell) = self.nearest(self.parking.off_centre & self.occupied).filter(|_| self.wants_to_park()) {
            self.set_state(State::Mending);
            self.centre_piece(cell)?;
            self.parking.off_centre = self.parking.off_centre.without(cell);
        }
        if let Some(spot) = self.parking.spot.filter(|_| self.wants_to_park()) {
            self.parking.call_off();
            self.set_state(State::Moving);
            self.travel(self.harmless_place_near(spot))?;
        }
        self.parking.under_way = false;
        Ok(())
    }

    pub(super) fn nearest(&self, cells: CellSet) -> Option<Cell> {
        let away = |cell: &Cell| self.config.grid().centre(*cell).distance(self.carriage());
        cells.iter().min_by(|a, b| away(a).total_cmp(&away(b)))
    }

    /// Where even the lowered magnet throws the reeds, it keeps away from the squares and from captured pieces.
    fn harmless_place_near(&self, spot: Cell) -> Point {
        let grid = self.config.grid();
        let harm = |cell: &Cell| {
            let blinded = self.thrown_by_magnet(grid.centre(*cell), self.config.reeds.lowered_mask_cells);
            (blinded.iter().filter(|cell| cell.is_square()).count(), (blinded & self.occupied).len())
        };
        let away = |cell: &Cell| grid.cells_between(*cell, spot);
        let better = |a: &Cell, b: &Cell| harm(a).cmp(&harm(b)).then(away(a).total_cmp(&away(b)));
        grid.centre(grid.floor.cells().iter().min_by(better).unwrap_or(spot))
    }
}
