//! Turns bouncing scans into steady readings.

use cyberchess_table::CellSet;

/// Accepts a cell's reading once enough scans in a row agree on it.
pub struct Debouncer {
    /// The latest scans, each with the cells that it could be trusted on.
    recent: Vec<(CellSet, CellSet)>,
    oldest: usize,
}

/// What the latest scans agree on. A cell in neither set is bouncing or was masked.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Reading {
    /// Steadily closed.
    pub closed: CellSet,
    /// Steadily open.
    pub open: CellSet,
}

impl Debouncer {
    /// `scans` must agree; at least one.
    pub fn new(scans: usize) -> Self {
        Self { recent: vec![(CellSet::EMPTY, CellSet::EMPTY); scans.max(1)], oldest: 0 }
    }

    /// Takes in a scan, of which the cells in `masked` mean nothing.
    pub fn feed(&mut self, closed: CellSet, masked: CellSet) -> Reading {
        self.recent[self.oldest] = (closed, !masked);
        self.oldest = (self.oldest + 1) % self.recent.len();
        let everything = Reading { closed: CellSet::ALL, open: CellSet::ALL };
        self.recent.iter().fold(everything, |agreed, (closed, trusted)| Reading {
            closed: agreed.closed & *trusted & *closed,
            open: agreed.open & (*trusted - *closed),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_three_equal_trusted_scans_count() {
        let e2 = "e2".parse().unwrap();
        let (on, off) = (CellSet::EMPTY.with(e2), CellSet::EMPTY);
        let mut debouncer = Debouncer::new(3);
        let scans =
            [(on, off), (off, off), (on, off), (on, off), (on, off), (on, on), (off, off), (off, off), (off, off)];
        let readings = scans.map(|(closed, masked)| match debouncer.feed(closed, masked) {
            reading if reading.closed.contains(e2) => '#',
            reading if reading.open.contains(e2) => '.',
            _ => '?',
        });
        assert_eq!(String::from_iter(readings), "????#???.");
    }
}
