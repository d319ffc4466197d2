//! The description of one build, read from a TOML file. The sample `board.toml` explains every key.

mod check;
#[expect(missing_docs, reason = "the sample board.toml documents the keys")]
mod controller;
#[expect(missing_docs, reason = "the sample board.toml documents the keys")]
mod drivers;
#[expect(missing_docs, reason = "the sample board.toml documents the keys")]
mod lights;
#[expect(missing_docs, reason = "the sample board.toml documents the keys")]
mod pins;
mod roles;
#[expect(missing_docs, reason = "the sample board.toml documents the keys")]
mod sections;
#[expect(missing_docs, reason = "the sample board.toml documents the keys")]
mod sensors;

use std::time::Duration;

pub use controller::{Controller, ControllerPins};
use cyberchess_chips::playback::SLOT;
use cyberchess_table::{self as table, Floor, Seat};
use cyberchess_ways::{Bases, Costs, Speeds, Ways};
pub use drivers::{DriverChip, Drivers};
use glam::{DAffine2, DMat2, DVec2};
pub use lights::*;
use pins::I2C_PINS;
pub(crate) use pins::PI_LABELS;
pub use pins::Pins;
pub(crate) use roles::{Line, Part, Role};
pub use sections::*;
pub use sensors::*;
use serde::Deserialize;

use crate::geometry::{Grid, Kinematics, Point};
use crate::motion::{Limits, Router};

const USUAL_I2C: &str = "/dev/i2c-1";
/// The room that a route keeps between two bases unasked, in millimetres.
const USUAL_MARGIN: f64 = 3.0;
/// The seconds that this may cost a route. The ideal machine gains nothing by it, so there it must be all but free.
const PATIENCE: f64 = 0.3;
const IDEAL_PATIENCE: f64 = 0.001;

/// Everything that differs between builds.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[expect(missing_docs, reason = "the sample board.toml documents the keys")]
pub struct Config {
    pub table: Table,
    pub gantry: Gantry,
    pub drivers: Drivers,
    pub magnet: Magnet,
    pub reeds: Reeds,
    pub leds: Leds,
    pub tlc5930: Tlc5930,
    pub clocks: Clocks,
    pub white_glove: Glove,
    pub black_glove: Glove,
    pub button: Button,
    pub pins: Pins,
    pub controller: Option<Controller>,
    pub steps: Steps,
    pub simulator: Simulator,
    /// Speeds that the file leaves out are the reference machine's on the simulator, and cautious ones otherwise.
    #[serde(skip)]
    pub simulated: bool,
}

impl Config {
    /// The simulator's default machine.
    pub fn reference() -> Self {
        Self { simulated: true, ..Self::default() }
    }

    /// Reads and checks a file's text. An error gives the line and the fix.
    pub fn parse(text: &str, simulated: bool) -> Result<Self, String> {
        let mut config = Self { simulated, ..cyberchess_files::settings::parse(text)? };
        if let Some(build) = &mut config.simulator.build {
            build.simulated = true;
            // The pieces are those of the settings, unless the build describes its own.
            build.magnet.lag_mm = build.magnet.lag_mm.or(config.magnet.lag_mm);
            if !build.table.has_widths() && config.table.has_widths() {
                build.table.piece_mm = config.table.piece_mm.or(config.table.clearance_mm);
                build.table.piece_by_kind_mm = config.table.piece_by_kind_mm;
            }
        }
        check::check(&config).map_err(|objection| objection.locate_in(text))?;
        Ok(config)
    }

    fn either(&self, set: Option<f64>, reference: f64, cautious: f64) -> f64 {
        set.unwrap_or(if self.simulated { reference } else { cautious })
    }

    fn speed(&self, set: Option<f64>, reference: f64, cautious: f64) -> f64 {
        set.unwrap_or_else(|| self.either(None, reference, cautious).min(self.top_speed()))
    }

    /// A simulated build has each extra that the file is silent about, if its pins are free.
    fn has_by_default(&self, pins: &[u32]) -> bool {
        self.simulated && self.lines_of_the_table().iter().all(|line| !pins.contains(&line.pin))
    }

    /// What the carriage may do with a piece.
    pub fn drag(&self) -> Limits {
        Limits {
            speed: self.speed(self.gantry.drag_speed, 200.0, 80.0),
            acceleration: self.either(self.gantry.drag_acceleration, 1000.0, 300.0),
        }
    }

    /// What the carriage may do when empty.
    pub fn travel(&self) -> Limits {
        Limits {
            speed: self.speed(self.gantry.travel_speed, 400.0, 200.0),
            acceleration: self.either(self.gantry.travel_acceleration, 2000.0, 800.0),
        }
    }

    /// What the carriage may do while it looks for an end stop.
    pub fn homing(&self) -> Limits {
        Limits { speed: self.speed(self.gantry.homing_speed, 150.0, 20.0), ..self.travel() }
    }

    /// How long the magnet takes to take hold or to let go.
    pub fn swing(&self) -> Duration {
        Duration::from_secs_f64(self.either(self.magnet.swing_s, 0.25, 0.6))
    }

    /// The longest that the magnet may hold. Only an electromagnet has a limit, as it heats up.
    pub fn longest_hold(&self) -> Duration {
        match self.magnet.kind {
            MagnetKind::Servo => Duration::MAX,
            MagnetKind::Electromagnet => Duration::from_secs_f64(self.magnet.longest_on_s),
        }
    }

    /// The clock displays. Unless the file says otherwise the simulator has a pair, and a real build none.
    pub fn clock_chip(&self) -> ClockChip {
        self.clocks.chip.unwrap_or(if self.has_by_default(&I2C_PINS) { ClockChip::Ht16k33 } else { ClockChip::None })
    }

    /// White's display's address and Black's. The ICM7211s share the first.
    pub fn clock_addresses(&self) -> [u8; 2] {
        let usual = if self.clock_chip() == ClockChip::Icm7211 { [0x20; 2] } else { [0x70, 0x71] };
        let given = self.clocks.addresses.as_deref().unwrap_or_default();
        [0, 1].map(|side| given.get(side).copied().unwrap_or(usual[side]))
    }

    /// A player's glove, if it is fitted. Unless the file says otherwise the simulator has both, and a real build none.
    pub fn glove(&self, seat: Seat) -> Option<&Glove> {
        let glove = [&self.white_glove, &self.black_glove][seat as usize];
        let by_default = self.has_by_default(&I2C_PINS) && self.has_by_default(&[self.pins.pinch(seat)]);
        glove.fitted.unwrap_or(by_default).then_some(glove)
    }

    /// The addresses of White's glove and Black's.
    pub fn glove_addresses(&self) -> [u8; 2] {
        [self.white_glove.address.unwrap_or(0x53), self.black_glove.address.unwrap_or(0x1D)]
    }

    /// Whether there is a button for one-switch play. By default only the simulator has one.
    pub fn has_button(&self) -> bool {
        self.button.fitted.unwrap_or(self.has_by_default(&[self.pins.button]))
    }

    /// The highest speed, in mm/s, that step pulses can keep up with.
    pub fn top_speed(&self) -> f64 {
        let diagonal = if self.gantry.kinematics == Drive::Corexy { std::f64::consts::SQRT_2 } else { 1.0 };
        let steps_per_mm =
            self.kinematics().steps_per_mm.max_element() / DVec2::from(self.gantry.scale.each()).min_element();
        (SLOT.as_secs_f64().recip() / steps_per_mm / diagonal).floor()
    }

    /// Where the cells lie.
    pub fn floor(&self) -> Floor {
        let captures = match self.table.captures {
            Captures::Beside => table::Captures::Beside,
            Captures::Behind => table::Captures::Behind,
            Captures::Rim => table::Captures::Rim,
            Captures::Bin => table::Captures::Bin(self.table.bin),
        };
        Floor { captures, gap: self.table.gap_mm / self.table.pitch_mm }
    }

    /// Where the end stops trip.
    pub fn end_stops(&self) -> Point {
        let beyond = DVec2::from(self.gantry.origin_mm);
        DVec2::select(self.gantry.homes_far().into(), self.grid().size() + beyond, -beyond)
    }

    /// For x and y, the way from the end stop into the table: 1 or -1.
    pub fn inwards(&self) -> DVec2 {
        self.gantry.homes_far().map(|is_far| if is_far { -1.0 } else { 1.0 }).into()
    }

    /// The cells in millimetres.
    pub fn grid(&self) -> Grid {
        Grid { pitch: self.table.pitch_mm, floor: self.floor() }
    }

    /// How the motors drive the carriage.
    pub fn kinematics(&self) -> Kinematics {
        let [x_rail, y_rail] = self.gantry.rail_angles().map(DVec2::from_angle);
        let rails = DMat2::from_cols(x_rail, y_rail.perp()) * DMat2::from_diagonal(self.gantry.scale.each().into());
        // However the rails lie, both end stops trip where the origin says.
        let rails = DAffine2::from_mat2_translation(rails, self.end_stops() - rails * self.end_stops());
        Kinematics::new(self.gantry.steps_per_mm.each().into(), self.gantry.kinematics == Drive::Corexy, rails)
    }

    /// How far a piece trails the magnet.
    pub fn lag(&self) -> f64 {
        self.magnet.lag_mm.unwrap_or(0.0)
    }

    /// The widths of the pieces, in cells.
    pub fn bases(&self) -> Bases {
        Bases(self.table.widths().map(|width| width / self.table.pitch_mm))
    }

    /// The width of the widest piece, in millimetres.
    pub fn widest(&self) -> f64 {
        self.bases().widest() * self.table.pitch_mm
    }

    /// The route planner for this build.
    pub fn router(&self) -> Router {
        let is_ideal = self.simulated && self.lag() == 0.0 && self.bases() == Bases([0.5; 6]);
        let (margin, patience) = match self.table.margin_mm {
            asked if asked > 0.0 => (asked, f64::INFINITY),
            _ => (USUAL_MARGIN, if is_ideal { IDEAL_PATIENCE } else { PATIENCE }),
        };
        Router { grid: self.grid(), bases: self.bases(), lag: self.lag(), margin, patience, limits: self.drag() }
    }

    /// The planner that has pieces step aside for each other.
    pub fn ways(&self) -> Ways {
        let [drag, travel] = [self.drag(), self.travel()].map(|limits| (limits.speed, limits.acceleration));
        let speeds = Speeds::from_millimetres(self.table.pitch_mm, drag, travel, self.swing().as_secs_f64());
        Ways::new(Costs::new(speeds, self.floor()), self.bases())
    }
}
