use std::time::Duration;

use cyberchess_table::{Cell, CellSet};
use glam::DVec2;

use crate::Spec;

const BOUNCE: Duration = Duration::from_millis(2);
/// How far, in cells, the carriage's magnet throws the reeds.
const DISTURBED_CELLS: f64 = 1.5;

/// The reed switches, with their bounce, the carriage's pull on them, and their faults.
pub struct Reeds {
    pub stuck_closed: CellSet,
    pub stuck_open: CellSet,
    noise: fastrand::Rng,
    sensed: CellSet,
    bouncing: CellSet,
    bouncing_until: Duration,
}

impl Reeds {
    pub fn new(seed: u64, sensed: CellSet) -> Self {
        let none = CellSet::EMPTY;
        let noise = fastrand::Rng::with_seed(seed);
        Self { stuck_closed: none, stuck_open: none, noise, sensed, bouncing: none, bouncing_until: Duration::ZERO }
    }

    /// The switches that are closed, given the cells with a piece and where the magnet is, if it is off its rest.
    pub fn closed(&mut self, sensed: CellSet, magnet: Option<DVec2>, spec: &Spec, now: Duration) -> CellSet {
        if sensed != self.sensed {
            self.bouncing = sensed ^ self.sensed;
            self.bouncing_until = now + BOUNCE;
            self.sensed = sensed;
        }
        let mut erratic = if now < self.bouncing_until { self.bouncing } else { CellSet::EMPTY };
        if let Some(magnet) = magnet {
            let reach = (DISTURBED_CELLS * spec.pitch).powi(2);
            erratic = erratic | CellSet::matching(|cell: Cell| spec.centre(cell).distance_squared(magnet) < reach);
        }
        let flipped: CellSet = erratic.iter().filter(|_| self.noise.bool()).collect();
        ((sensed ^ flipped) | self.stuck_closed) - self.stuck_open
    }
}
