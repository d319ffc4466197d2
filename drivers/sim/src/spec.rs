use std::time::Duration;

use cyberchess_table::{Cell, Floor};
use glam::DVec2;

use crate::{ControllerSpec, HallSpec, StallLimits, Tlc5930Codes};

/// The side of the reference machine's cells.
const REFERENCE_PITCH: f64 = 63.5;

/// The LED drivers that are fitted.
#[derive(Clone, Debug)]
#[expect(missing_docs, reason = "these are part numbers")]
pub enum LedChip {
    Tlc59711,
    Apa102,
    Tlc5930(Tlc5930Codes),
    Ws2812,
}

/// The clock displays that are fitted.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "these are part numbers")]
pub enum ClockChip {
    Ht16k33,
    Icm7211,
    None,
}

/// How the sensors' inputs reach the computer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum SensorWiring {
    /// Eight rows of twelve, between two MCP23S17.
    Mcp23s17,
    /// Multiplexers. Where they have enables, each of those joins one chip to each of the signals.
    #[expect(missing_docs, reason = "these are counts")]
    Multiplexers { channels: usize, signals: usize, enables: usize },
    /// Rows of so many, on the computer's own pins.
    GpioMatrix(usize),
    /// Fourteen to each MCP23017, at these addresses.
    Mcp23017(Vec<u8>),
    /// There are none.
    None,
}

/// The switch at one end of an axis.
#[derive(Clone, Copy, Debug)]
pub struct EndStop {
    /// Whether it is at the end away from the table's origin.
    pub is_far: bool,
    /// How far beyond the table's edge it trips.
    pub beyond: f64,
    /// Whether its pin is high when it is pressed.
    pub is_high_when_pressed: bool,
}

/// Two Trinamic drivers that are set up over a UART.
#[derive(Clone, Debug)]
pub struct TrinamicSpec {
    /// Each one's UART, and its address on that.
    pub places: [(usize, u8); 2],
    /// Those with which a motor makes its steps to the millimetre.
    pub microsteps: [u16; 2],
    /// Their sense resistors.
    pub sense_ohms: f64,
    /// Whether the build has no switches: the carriage runs against the frame, and the end stops' pins are DIAG.
    pub homes_by_stall: bool,
}

/// A length for each kind of piece.
#[derive(Clone, Copy, Debug)]
pub struct ByKind(pub [f64; 6]);

impl ByKind {
    /// The order of the kinds.
    const LETTERS: &str = "PNBRQK";

    /// A letter that names no kind gets the greatest.
    pub(crate) fn of(self, label: char) -> f64 {
        let greatest = || self.0.into_iter().fold(0.0, f64::max);
        Self::LETTERS.find(label.to_ascii_uppercase()).map_or_else(greatest, |kind| self.0[kind])
    }
}

/// How loosely the magnet holds a piece.
#[derive(Clone, Copy, Debug)]
pub struct Hold {
    /// How far a piece trails the magnet, from the pawn to the king.
    pub lag: ByKind,
    /// Each time that a piece is caught, its lag differs from that by up to so much.
    pub spread: f64,
    /// A standing piece creeps towards a magnet that passes closer than this.
    pub tug: f64,
}

/// How the simulated board was built. Lengths are in millimetres.
#[derive(Clone, Debug)]
pub struct Spec {
    /// The side of a cell.
    pub pitch: f64,
    /// Where the cells lie.
    pub floor: Floor,
    /// The widths of the pieces' bases, from the pawn to the king.
    pub bases: ByKind,
    /// How a piece follows the magnet.
    pub hold: Hold,
    /// Each motor's steps to the millimetre.
    pub steps_per_mm: [f64; 2],
    /// How far the carriage really goes along x and along y for a millimetre of steps.
    pub scale: [f64; 2],
    /// How far the rails of x and of y are turned anticlockwise from the table's own axes, in radians.
    pub rail_angles: [f64; 2],
    /// How far each motor turns back before the carriage follows.
    pub backlash: [f64; 2],
    /// Whether the motors drive x + y and x - y, not x and y.
    pub core_xy: bool,
    /// Whether each motor turns backwards when DIR is high.
    pub reversed: [bool; 2],
    /// Whether the motors run with their enable pin high.
    pub runs_when_high: bool,
    /// How many enable pins there are. One serves both motors, and without any they are always on.
    pub enables: usize,
    /// The drivers ignore a shorter pulse.
    pub shortest_pulse: Duration,
    /// The drivers, if they have a UART.
    pub trinamic: Option<TrinamicSpec>,
    /// What the motors cannot follow.
    pub stall: Option<StallLimits>,
    /// Those of x and y.
    pub end_stops: [EndStop; 2],
    /// How the sensors are read.
    pub sensors: SensorWiring,
    /// The cell whose sensor is on each input.
    pub sensor_cells: Vec<Option<Cell>>,
    /// Whether a piece makes its input high.
    pub senses_high: bool,
    /// How long a sensor's signal takes to follow a change of the pins that choose it.
    pub settling: Duration,
    /// The sensors, if they give a voltage.
    pub halls: Option<HallSpec>,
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
    /// The microcontroller between the computer and some of the wires, if there is one.
    pub controller: Option<ControllerSpec>,
    /// Seeds the carriage's first place, the reeds' noise and the spread of the lag.
    pub seed: u64,
}

impl Default for Spec {
    /// The reference machine.
    fn default() -> Self {
        Self {
            pitch: REFERENCE_PITCH,
            floor: Floor::default(),
            bases: ByKind([31.75; 6]),
            hold: Hold { lag: ByKind([0.0; 6]), spread: 0.0, tug: 0.0 },
            steps_per_mm: [26.7347; 2],
            scale: [1.0; 2],
            rail_angles: [0.0; 2],
            backlash: [0.0; 2],
            core_xy: false,
            reversed: [false; 2],
            runs_when_high: true,
            enables: 1,
            shortest_pulse: Duration::from_nanos(1_900),
            trinamic: None,
            stall: None,
            end_stops: [EndStop { is_far: false, beyond: 0.0, is_high_when_pressed: true }; 2],
            sensors: SensorWiring::Mcp23s17,
            sensor_cells: Cell::all().map(Some).collect(),
            senses_high: false,
            settling: Duration::ZERO,
            halls: None,
            servo_us: [1_000, 2_000],
            swing: Duration::from_millis(250),
            slip_speed: f64::INFINITY,
            leds: LedChip::Tlc59711,
            clocks: ClockChip::Ht16k33,
            clock_addresses: [0x70, 0x71],
            glove_addresses: [0x53, 0x1D],
            controller: None,
            seed: 0,
        }
    }
}

impl Spec {
    pub(crate) fn centre(&self, cell: Cell) -> DVec2 {
        DVec2::from(self.floor.centre(cell)) * self.pitch
    }

    pub(crate) fn cell_under(&self, point: DVec2) -> Option<Cell> {
        self.floor.cell_at((point / self.pitch).into())
    }

    pub(crate) fn size(&self) -> DVec2 {
        DVec2::from(self.floor.size()) * self.pitch
    }

    /// A reach on the reference machine, for this one. A smaller board has smaller magnets.
    pub(crate) fn scaled(&self, millimetres: f64) -> f64 {
        millimetres * (self.pitch / REFERENCE_PITCH).min(1.0)
    }

    pub(crate) fn homes_by_stall(&self) -> bool {
        self.trinamic.as_ref().is_some_and(|drivers| drivers.homes_by_stall)
    }

    /// The corners of the space between the end stops and the table's other edges.
    pub(crate) fn travel(&self) -> [DVec2; 2] {
        let beyond = |is_far| self.end_stops.map(|stop| if stop.is_far == is_far { stop.beyond } else { 0.0 });
        [-DVec2::from(beyond(false)), self.size() + DVec2::from(beyond(true))]
    }
}
