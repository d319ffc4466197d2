//! The description of one build, read from a TOML file. The sample `board.toml` explains every key.

mod check;
#[expect(missing_docs, reason = "the sample board.toml documents the keys")]
mod controller;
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
use glam::DVec2;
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

/// Everything that differs between builds.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[expect(missing_docs, reason = "the sample board.toml documents the keys")]
pub struct Config {
    pub table: Table,
    pub gantry: Gantry,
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
        (SLOT.as_secs_f64().recip() / self.kinematics().steps_per_mm.max_element() / diagonal).floor()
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
        Kinematics {
            steps_per_mm: self.gantry.steps_per_mm.each().into(),
            core_xy: self.gantry.kinematics == Drive::Corexy,
        }
    }

    /// The route planner for this build.
    pub fn router(&self) -> Router {
        let clearance = self.table.clearance_mm.unwrap_or(self.table.pitch_mm / 2.0);
        Router { grid: self.grid(), clearance, margin: self.table.margin_mm, limits: self.drag() }
    }
}
