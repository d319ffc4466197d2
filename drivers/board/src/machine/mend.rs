//! Finds a piece that did not arrive, and puts back those that were pushed.

use cyberchess_dbus::board::{Cause, State};
use cyberchess_table::{Cell, CellSet};
use glam::DVec2;

use super::{Failure, Machine, Work};
use crate::geometry::Point;
use crate::motion::{Limits, Path};
use crate::store::Trip;

/// The shares of the usual drag speed for one sweep after another. A piece that slipped once may slip again.
const SWEEP_PACES: [f64; 2] = [0.6, 0.3];
/// How far from a cell's centre the magnet feels for its piece, in cells. It reaches no neighbour from there.
const FEELING_RADIUS: f64 = 0.3;
const FEELING_POINTS: u8 = 6;

impl Machine {
    /// Homes if need be, and finishes the trip that was cut short, if one was.
    pub(super) fn recover(&mut self) -> Work {
        if !self.is_homed() {
            self.home()?;
        }
        let Some(trip) = self.trip.clone() else { return Ok(()) };
        let newcomers = self.beside(&trip, self.seen() - trip.others);
        if self.seen().contains(trip.from) || newcomers.contains(trip.to) {
            // It never left, or it is there. It may stand off centre, though.
            self.set_state(State::Mending);
            self.wake = newcomers;
            newcomers
                .iter()
                .filter(|cell| [trip.from, trip.to].contains(cell))
                .try_for_each(|cell| self.centre_piece(cell))?;
        } else if let Some(intruder) = newcomers.iter().nth(1) {
            // One newcomer is the piece itself, lying on a reed. With two, a sweep would drag one into the other.
            self.forget_trip();
            return Err(Failure::Hand(intruder));
        } else {
            self.set_state(State::Mending);
            self.wake = newcomers.with(trip.to);
            self.sweep(&trip, SWEEP_PACES[0])?;
            self.set_occupied((self.occupied - newcomers).without(trip.from).with(trip.to), Cause::Gantry);
            return self.see_trip_through();
        }
        self.read_wake()?;
        self.close_wake(Cause::Gantry);
        self.forget_trip();
        Ok(())
    }

    /// Reads the cells that the trip passed, and mends whatever is amiss there.
    pub(super) fn see_trip_through(&mut self) -> Work {
        let Some(trip) = self.trip.clone() else { return Ok(()) };
        // A piece that turns up while none is missing was put there by a hand.
        let missing = |machine: &Self| machine.amiss() & machine.occupied;
        self.read_wake()?;
        if !missing(self).is_empty() {
            self.set_state(State::Mending);
            self.touch_end_stops()?;
            for pace in SWEEP_PACES {
                if missing(self).contains(trip.to) {
                    self.sweep(&trip, pace)?;
                    self.read_wake()?;
                }
            }
            for cell in missing(self).iter() {
                self.feel_for(cell)?;
            }
        }
        let lost = missing(self).contains(trip.to);
        self.close_wake(if lost { Cause::Gantry } else { Cause::Hand });
        // More sweeps would find no more than these did.
        self.forget_trip();
        if lost { Err(Failure::PieceLost(trip.to)) } else { Ok(()) }
    }

    /// Waits for the wake to be readable. Where even the lowered magnet disturbs the reeds, it steps aside first.
    pub(super) fn read_wake(&mut self) -> Work {
        let blind = self.config.reeds.lowered_mask_cells;
        if blind > 0.0 {
            let grid = self.config.grid();
            let clear = CellSet::matching(|cell| {
                self.wake.iter().all(|watched| grid.cells_between(watched, cell) > blind + 0.5)
            });
            if let Some(cell) = self.nearest(clear & grid.floor.cells()) {
                self.travel(grid.centre(cell))?;
            }
        }
        self.await_wake(|_| false)
    }

    /// Drives the trip's route again. The magnet picks the piece up wherever it lies on it.
    fn sweep(&mut self, trip: &Trip, pace: f64) -> Work {
        let start = self.config.grid().centre(trip.from);
        self.wake = self.wake | self.beside(trip, CellSet::ALL);
        self.drag_gently(start, &trip.route, pace)
    }

    /// Feels around a cell for a piece that stands too far off centre for the reed, and draws it in.
    fn feel_for(&mut self, cell: Cell) -> Work {
        let grid = self.config.grid();
        let centre = grid.centre(cell);
        let around = (0..FEELING_POINTS).map(|point| {
            let angle = std::f64::consts::TAU * f64::from(point) / f64::from(FEELING_POINTS);
            grid.within_reach(centre + DVec2::from_angle(angle) * FEELING_RADIUS * grid.pitch)
        });
        for start in [centre].into_iter().chain(around) {
            self.drag_gently(start, &Path::line(start, centre), SWEEP_PACES[0])?;
            self.read_wake()?;
            if !self.amiss().contains(cell) {
                break;
            }
        }
        Ok(())
    }

    /// Draws a piece that stands near a cell's centre onto it.
    pub(super) fn centre_piece(&mut self, cell: Cell) -> Work {
        self.drag_gently(self.config.grid().centre(cell), &Path::default(), 1.0)
    }

    fn drag_gently(&mut self, start: Point, path: &Path, pace: f64) -> Work {
        let Limits { speed, acceleration } = self.config.drag();
        self.travel(start)?;
        self.swing(true)?;
        self.follow(path, Limits { speed: speed * pace, acceleration: acceleration * pace })?;
        self.swing(false)
    }
}
