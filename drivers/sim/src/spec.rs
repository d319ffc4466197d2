use std::time::Duration;

use cyberchess_table::Cell;
use glam::DVec2;

use crate::Tlc5930Codes;

/// The LED drivers that are fitted.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "these are part numbers")]
pub enum LedChip {
    Tlc59711,
    Apa102,
    Tlc5930(Tlc5930Codes),
}

/// The clock displays that are fitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "these are part numbers")]
pub enum ClockChip {
    Ht16k33,
    Icm7211,
}

/// How the simulated board was built. Lengths are in millimetres.
#[derive(Clone, Debug)]
pub struct Spec {
    /// The side of a cell.
    pub pitch: f64,
    /// Pieces touch when their centres are this close.
    pub piece_width: f64,
    /// Motor steps to the millimetre.
    pub steps_per_mm: f64,
    /// Whether the motors drive x + y and x - y, not x and y.
    pub core_xy: bool,
    /// Whether each motor turns backwards when DIR is high.
    pub reversed: [bool; 2],
    /// Where the carriage is when the end stops trip.
    pub end_stops: DVec2,
    /// The servo's pulse widths with the magnet lowered and raised.
    pub servo_us: [u16; 2],
    /// How long the magnet takes to swing either way.
    pub swing: Duration,
    /// The speed in mm/s above which a dragged piece is left behind.
    pub slip_speed: f64,
    /// The LED drivers.
    pub leds: LedChip,
    /// The clock displays.
    pub clocks: ClockChip,
    /// Their I2C addresses. The ICM7211s' one expander has the first.
    pub clock_addresses: [u8; 2],
    /// Those of White's glove and Black's.
    pub glove_addresses: [u8; 2],
    /// Seeds the carriage's first place and the reeds' noise.
    pub seed: u64,
}

impl Default for Spec {
    /// The reference machine.
    fn default() -> Self {
        Self {
            pitch: 63.5,
            piece_width: 31.75,
            steps_per_mm: 26.7347,
            core_xy: false,
            reversed: [false; 2],
            end_stops: DVec2::ZERO,
            servo_us: [1_000, 2_000],
            swing: Duration::from_millis(250),
            slip_speed: f64::INFINITY,
            leds: LedChip::Tlc59711,
            clocks: ClockChip::Ht16k33,
            clock_addresses: [0x70, 0x71],
            glove_addresses: [0x53, 0x1D],
            seed: 0,
        }
    }
}

impl Spec {
    pub(crate) fn centre(&self, cell: Cell) -> DVec2 {
        (DVec2::new(cell.column().into(), cell.row().into()) + 0.5) * self.pitch
    }

    pub(crate) fn cell_under(&self, point: DVec2) -> Option<Cell> {
        let place = point / self.pitch;
        Cell::new(place.x as u8, place.y as u8).filter(|_| place.min_element() >= 0.0)
    }

    pub(crate) fn size(&self) -> DVec2 {
        DVec2::new(Cell::COLUMNS.into(), Cell::ROWS.into()) * self.pitch
    }
}
