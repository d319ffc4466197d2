//! Scans the reeds, and leaves out those that the carriage's magnet disturbs.

use std::time::Duration;

use cyberchess_chips::ChipError;
use cyberchess_chips::debounce::{Debouncer, Reading};
use cyberchess_chips::parts::{Inputs, Reeds};
use cyberchess_table::{Cell, CellSet};

use crate::config::{Config, Level};
use crate::thresholds::{FULL_SCALE, Thresholds};

/// After this long without a change, the slower rate will do. Waking up is most of what an idle board costs.
const DOZE_AFTER: Duration = Duration::from_secs(3);
/// Any pause at all lets requests in, and lets virtual time stand still.
const BETWEEN_PARTS: Duration = Duration::from_micros(1);

/// One reading of all the sensors.
pub enum Scan {
    /// The inputs that are low.
    Low(Inputs),
    /// Each input's level, up to [`FULL_SCALE`].
    Levels(Vec<f64>),
}

/// Whatever reads the sensors.
pub trait Sensors: Send {
    /// Where a scan is slow, this does a part of it, and gives `None` until the last.
    fn scan_on(&mut self) -> Result<Option<Scan>, ChipError>;
}

impl<Chip: Reeds> Sensors for Chip {
    fn scan_on(&mut self) -> Result<Option<Scan>, ChipError> {
        self.scan().map(|low| Some(Scan::Low(low)))
    }
}

pub struct Sensing {
    /// The cells whose reeds are known to be dead.
    pub ignored: CellSet,
    /// The cells that have none.
    pub absent: CellSet,
    /// How long the last scan took.
    pub scan_time: Duration,
    reeds: Option<Box<dyn Sensors>>,
    /// The cell on each input.
    order: Vec<Option<Cell>>,
    active: Level,
    debouncer: Debouncer,
    period: Duration,
    idle_period: Duration,
    alert_until: Duration,
    /// An analogue input counts as low while it shows a piece.
    low: Inputs,
    thresholds: Thresholds,
    /// Those of the last scan, if the sensors are analogue.
    levels: Option<Vec<f64>>,
    inputs: usize,
    mask_after: Duration,
    masked_until: [Duration; Cell::COUNT],
    next_scan: Duration,
    /// When the scan that is under way began.
    begun: Option<Duration>,
    reading: Reading,
}

impl Sensing {
    pub fn new(reeds: Option<Box<dyn Sensors>>, build: &Config) -> Self {
        let config = &build.reeds;
        Self {
            ignored: CellSet::EMPTY,
            absent: !build.sensed_cells(),
            scan_time: Duration::ZERO,
            reeds,
            order: build.sensor_order(),
            active: if config.analog { Level::Low } else { config.active },
            debouncer: Debouncer::new(config.equal_scans.into()),
            period: Duration::from_secs_f64(config.scan_hz.recip()),
            idle_period: Duration::from_secs_f64(config.idle_scan_hz.min(config.scan_hz).recip()),
            alert_until: Duration::ZERO,
            low: 0,
            thresholds: Thresholds::new(build.sensor_levels()),
            levels: None,
            inputs: build.sensor_inputs().0,
            mask_after: Duration::from_secs_f64(config.mask_after_s),
            masked_until: [Duration::ZERO; Cell::COUNT],
            next_scan: Duration::ZERO,
            begun: None,
            reading: Reading::default(),
        }
    }

    pub fn next_scan(&self) -> Duration {
        self.next_scan
    }

    /// Keeps to the full rate for a while.
    pub fn stay_alert(&mut self, now: Duration) {
        self.alert_until = now + DOZE_AFTER;
    }

    /// Scans once, or goes on with a slow scan. The cells in `disturbed` mean nothing now, nor for a while to come.
    pub fn scan(&mut self, clock: impl Fn() -> Duration, disturbed: CellSet) -> Result<(), ChipError> {
        let now = clock();
        let begun = *self.begun.get_or_insert(now);
        let scanned = self.reeds.as_mut().map_or(Ok(Some(Scan::Low(0))), |reeds| reeds.scan_on()).transpose();
        let scanned = scanned.map(|scan| scan.map(|scan| self.low_in(scan, begun)));
        if let Some(Ok(low)) = scanned
            && std::mem::replace(&mut self.low, low) != low
        {
            self.stay_alert(now);
        }
        let period = if now < self.alert_until { self.period } else { self.idle_period };
        self.next_scan = if scanned.is_some() { now + period } else { clock() + BETWEEN_PARTS };
        for cell in disturbed.iter() {
            self.masked_until[cell.index()] = self.next_scan + self.mask_after;
        }
        let Some(scanned) = scanned else { return Ok(()) };
        self.begun = None;
        self.scan_time = clock() - begun;
        self.reading = match scanned {
            Ok(_) => {
                self.debouncer.feed(self.closed(), CellSet::matching(|cell| begun < self.masked_until[cell.index()]))
            }
            Err(_) => self.debouncer.feed(CellSet::EMPTY, CellSet::ALL),
        };
        scanned.map(drop)
    }

    fn low_in(&mut self, scan: Scan, begun: Duration) -> Inputs {
        let levels = match scan {
            Scan::Low(low) => return low,
            Scan::Levels(levels) => self.levels.insert(levels),
        };
        let is_trusted = |cell: &Option<Cell>| cell.is_some_and(|cell| begun >= self.masked_until[cell.index()]);
        let trusted = self.order.iter().rev().fold(0, |trusted, cell| trusted << 1 | Inputs::from(is_trusted(cell)));
        self.thresholds.judge(levels, trusted, begun)
    }

    /// Each input's level in the last scan. A switch gives the lowest or the highest.
    pub fn levels(&self) -> Vec<f64> {
        let of_switch = |input| if self.low >> input & 1 == 1 { 0.0 } else { FULL_SCALE };
        self.levels.clone().unwrap_or_else(|| (0..self.inputs).map(of_switch).collect())
    }

    /// The inputs that were low in the last scan.
    pub fn low_inputs(&self) -> Vec<u32> {
        (0..Inputs::BITS).filter(|input| self.low >> input & 1 == 1).collect()
    }

    fn closed(&self) -> CellSet {
        let active = if self.active == Level::Low { self.low } else { !self.low };
        self.order
            .iter()
            .enumerate()
            .filter(|(input, _)| active >> input & 1 == 1)
            .filter_map(|(_, cell)| *cell)
            .collect()
    }

    /// The cells whose reading is steady and can be trusted.
    pub fn readable(&self) -> CellSet {
        self.reading.closed | self.reading.open | self.ignored | self.absent
    }

    /// The cells where the reeds contradict `occupied`.
    pub fn contradictions(&self, occupied: CellSet) -> CellSet {
        ((self.reading.closed - occupied) | (self.reading.open & occupied)) - self.ignored - self.absent
    }
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{self, Receiver};

    use super::*;

    struct Scripted(Receiver<Inputs>);

    impl Reeds for Scripted {
        fn scan(&mut self) -> Result<Inputs, ChipError> {
            Ok(self.0.try_recv().unwrap_or_default())
        }
    }

    #[test]
    fn a_still_table_is_scanned_slowly_until_the_first_sign_of_a_hand() {
        let (table, reeds) = mpsc::channel();
        let mut sensing = Sensing::new(Some(Box::new(Scripted(reeds))), &Config::default());
        let mut milliseconds_to_next = || {
            let now = sensing.next_scan();
            sensing.scan(|| now, CellSet::EMPTY).unwrap();
            (sensing.next_scan() - now).as_millis()
        };
        assert_eq!(milliseconds_to_next(), 33);
        table.send(1).unwrap();
        let waits: Vec<u128> = (0..302).map(|_| milliseconds_to_next()).collect();
        assert_eq!([waits[0], waits[300], waits[301]], [10, 10, 33]);
    }
}
