//! Finds a piece that did not arrive, and puts back those that were pushed.

use cyberchess_dbus::board::{Cause, State};
use cyberchess_table::{Cell, CellSet};
use glam::DVec2;

use super::{Failure, Machine, Work};
use crate::mishaps::Mishap;
use crate::motion::{Limits, Path, Track};
use crate::store::Trip;

/// The shares of the usual drag speed for one sweep after another. A piece that slipped once may slip again.
const SWEEP_PACES: [f64; 2] = [0.6, 0.3];
/// How far from a cell's centre the magnet feels for its piece, in cells. It reaches no neighbour from there.
const FEELING_RADIUS: f64 = 0.3;
const FEELING_POINTS: u8 = 6;
/// How far a trailing piece is drawn back to be centred, in lags. It loses most of its offset on the way.
const RUN_UP: f64 = 1.5;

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
            self.note_mishap(Mishap::DroppedPiece);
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
        self.wake = self.wake | self.beside(trip, CellSet::ALL);
        self.drag_gently(&[self.leading(&trip.route)], pace)
    }

    /// Feels around a cell for a piece that stands too far off centre for the reed, and draws it in.
    fn feel_for(&mut self, cell: Cell) -> Work {
        let grid = self.config.grid();
        let centre = grid.centre(cell);
        let around = (0..FEELING_POINTS).map(|point| {
            let angle = std::f64::consts::TAU * f64::from(point) / f64::from(FEELING_POINTS);
            grid.within_reach(centre + DVec2::from_angle(angle) * FEELING_RADIUS * grid.pitch)
        });
        let drawing_in = around.map(|start| vec![self.leading(&Path::line(start, centre))]);
        let tries: Vec<Vec<Track>> = [self.centring(cell)].into_iter().chain(drawing_in).collect();
        for tracks in tries {
            self.drag_gently(&tracks, SWEEP_PACES[0])?;
            self.read_wake()?;
            if !self.amiss().contains(cell) {
                break;
            }
        }
        Ok(())
    }

    /// Draws a piece that stands near a cell's centre onto it.
    pub(super) fn centre_piece(&mut self, cell: Cell) -> Work {
        self.drag_gently(&self.centring(cell), 1.0)
    }

    /// The magnet leaves a piece anywhere within its lag, so it draws that back a little and leads it in again.
    fn centring(&self, cell: Cell) -> Vec<Track> {
        let (grid, lag) = (self.config.grid(), self.config.lag());
        let centre = grid.centre(cell);
        let run_up = (RUN_UP * lag).min((grid.pitch - self.config.widest()) / 2.0);
        let back = grid.within_reach(centre - DVec2::X * (run_up + lag));
        vec![Track::line(centre, back), Track::line(back, centre + DVec2::X * lag)]
    }

    fn leading(&self, path: &Path) -> Track {
        Track::leading(path, self.config.lag(), |_| 1.0)
    }

    fn drag_gently(&mut self, tracks: &[Track], pace: f64) -> Work {
        let Limits { speed, acceleration } = self.config.drag();
        let Some([start, _]) = tracks.first().and_then(Track::ends) else { return Ok(()) };
        self.travel(start)?;
        self.swing(true)?;
        for track in tracks {
            self.follow(track, Limits { speed: speed * pace, acceleration: acceleration * pace })?;
        }
        self.swing(false)
    }

    /// What goes wrong under a builder's tool is meant to.
    pub(super) fn note_mishap(&mut self, mishap: Mishap) {
        if !self.is_claimed() {
            self.mishaps.note(mishap);
            self.store.save_mishaps(&self.mishaps);
        }
    }
}
