//! The description of one build, read from a TOML file. The sample `board.toml` explains every key.

mod check;
#[expect(missing_docs, reason = "the sample board.toml documents the keys")]
mod sections;

use std::time::Duration;

use cyberchess_chips::playback::SLOT;
use cyberchess_table::Seat;
pub use sections::*;
use serde::Deserialize;

use crate::geometry::{Grid, Kinematics};
use crate::motion::{Limits, Router};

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
        let config = Self { simulated, ..toml::from_str(text).map_err(|error| error.to_string())? };
        check::check(&config).map_err(|objection| objection.locate_in(text))?;
        Ok(config)
    }

    fn either(&self, set: Option<f64>, reference: f64, cautious: f64) -> f64 {
        set.unwrap_or(if self.simulated { reference } else { cautious })
    }

    /// What the carriage may do with a piece.
    pub fn drag(&self) -> Limits {
        Limits {
            speed: self.either(self.gantry.drag_speed, 200.0, 80.0),
            acceleration: self.either(self.gantry.drag_acceleration, 1000.0, 300.0),
        }
    }

    /// What the carriage may do when empty.
    pub fn travel(&self) -> Limits {
        Limits {
            speed: self.either(self.gantry.travel_speed, 400.0, 200.0),
            acceleration: self.either(self.gantry.travel_acceleration, 2000.0, 800.0),
        }
    }

    /// What the carriage may do while it looks for an end stop.
    pub fn homing(&self) -> Limits {
        Limits { speed: self.either(self.gantry.homing_speed, 150.0, 20.0), ..self.travel() }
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
        self.clocks.chip.unwrap_or(if self.simulated { ClockChip::Ht16k33 } else { ClockChip::None })
    }

    /// White's display's address and Black's. The ICM7211s share the first.
    pub fn clock_addresses(&self) -> [u8; 2] {
        let usual = if self.clock_chip() == ClockChip::Icm7211 { [0x20; 2] } else { [0x70, 0x71] };
        let given = self.clocks.addresses.as_deref().unwrap_or_default();
        [0, 1].map(|side| given.get(side).copied().unwrap_or(usual[side]))
    }

    /// A player's glove, if it is fitted. Unless the file says otherwise the simulator has both, and a real build none.
    pub fn glove(&self, seat: Seat) -> Option<&Glove> {
        Some([&self.white_glove, &self.black_glove][seat as usize])
            .filter(|glove| glove.fitted.unwrap_or(self.simulated))
    }

    /// The addresses of White's glove and Black's.
    pub fn glove_addresses(&self) -> [u8; 2] {
        [self.white_glove.address.unwrap_or(0x53), self.black_glove.address.unwrap_or(0x1D)]
    }

    /// Whether there is a button for one-switch play. By default only the simulator has one.
    pub fn has_button(&self) -> bool {
        self.button.fitted.unwrap_or(self.simulated)
    }

    /// The highest speed, in mm/s, that step pulses can keep up with.
    pub fn top_speed(&self) -> f64 {
        let diagonal = if self.gantry.kinematics == Drive::Corexy { std::f64::consts::SQRT_2 } else { 1.0 };
        (SLOT.as_secs_f64().recip() / self.gantry.steps_per_mm / diagonal).floor()
    }

    /// The cells in millimetres.
    pub fn grid(&self) -> Grid {
        Grid { pitch: self.table.pitch_mm }
    }

    /// How the motors drive the carriage.
    pub fn kinematics(&self) -> Kinematics {
        Kinematics { steps_per_mm: self.gantry.steps_per_mm, core_xy: self.gantry.kinematics == Drive::Corexy }
    }

    /// The route planner for this build.
    pub fn router(&self) -> Router {
        let clearance = self.table.clearance_mm.unwrap_or(self.table.pitch_mm / 2.0);
        Router { grid: self.grid(), clearance, margin: self.table.margin_mm, limits: self.drag() }
    }
}
