//! Scans the reeds, and leaves out those that the carriage's magnet disturbs.

use std::time::Duration;

use cyberchess_chips::ChipError;
use cyberchess_chips::debounce::{Debouncer, Reading};
use cyberchess_chips::parts::Reeds;
use cyberchess_table::{Cell, CellSet};

use crate::config;

pub struct Sensing {
    /// The cells whose reeds are known to be dead.
    pub ignored: CellSet,
    reeds: Box<dyn Reeds>,
    debouncer: Debouncer,
    period: Duration,
    mask_after: Duration,
    masked_until: [Duration; Cell::COUNT],
    next_scan: Duration,
    reading: Reading,
}

impl Sensing {
    pub fn new(reeds: Box<dyn Reeds>, config: &config::Reeds) -> Self {
        Self {
            ignored: CellSet::EMPTY,
            reeds,
            debouncer: Debouncer::new(config.equal_scans.into()),
            period: Duration::from_secs_f64(config.scan_hz.recip()),
            mask_after: Duration::from_secs_f64(config.mask_after_s),
            masked_until: [Duration::ZERO; Cell::COUNT],
            next_scan: Duration::ZERO,
            reading: Reading::default(),
        }
    }

    pub fn next_scan(&self) -> Duration {
        self.next_scan
    }

    /// Scans once. The cells in `disturbed` mean nothing now, nor for a while to come.
    pub fn scan(&mut self, now: Duration, disturbed: CellSet) -> Result<(), ChipError> {
        self.next_scan = now + self.period;
        for cell in disturbed.iter() {
            self.masked_until[cell.index()] = self.next_scan + self.mask_after;
        }
        let scanned = self.reeds.scan();
        self.reading = match scanned {
            Ok(closed) => self.debouncer.feed(closed, CellSet::matching(|cell| now < self.masked_until[cell.index()])),
            Err(_) => self.debouncer.feed(CellSet::EMPTY, CellSet::ALL),
        };
        scanned.map(drop)
    }

    /// The cells whose reading is steady and can be trusted.
    pub fn readable(&self) -> CellSet {
        self.reading.closed | self.reading.open | self.ignored
    }

    /// The cells where the reeds contradict `occupied`.
    pub fn contradictions(&self, occupied: CellSet) -> CellSet {
        ((self.reading.closed - occupied) | (self.reading.open & occupied)) - self.ignored
    }
}
