use cyberchess_chips::tmc2209::{SetUp, Stall};
use serde::Deserialize;
use smart_default::SmartDefault;

use super::{Config, PerAxis, Role};

/// A stall is looked for above this share of the homing speed, which leaves out the run-up.
const STALL_FROM: f64 = 0.7;

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Drivers {
    pub chip: DriverChip,
    #[default(PerAxis::Both(0.5))]
    pub current_a: PerAxis<f64>,
    #[default = 0.11]
    pub sense_ohms: f64,
    #[default(PerAxis::Both(16))]
    pub microsteps: PerAxis<u16>,
    #[default = true]
    pub quiet: bool,
    #[default(PerAxis::Both(0))]
    pub addresses: PerAxis<u8>,
    pub stall_threshold: Option<PerAxis<u32>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum DriverChip {
    /// Any that is set by jumpers and a screw.
    #[default]
    Plain,
    Tmc2208,
    Tmc2209,
}

impl Config {
    /// Whether the carriage homes against the frame, with the drivers' DIAG on the pins of the end stops.
    pub(crate) fn homes_by_stall(&self) -> bool {
        self.drivers.stall_threshold.is_some()
    }

    /// A motor's UART, counted from 0, and its driver's address on that.
    pub(crate) fn driver_place(&self, motor: usize) -> (usize, u8) {
        let uart = if self.pin_names(Role::Uart).len() > 1 { motor } else { 0 };
        (uart, self.drivers.addresses.each()[motor])
    }

    pub(crate) fn driver_set_up(&self, motor: usize) -> SetUp {
        let Drivers { current_a, sense_ohms, microsteps, quiet, stall_threshold, .. } = self.drivers;
        let from_rate = STALL_FROM * self.homing().speed * self.gantry.steps_per_mm.each()[motor];
        SetUp {
            amperes: current_a.each()[motor],
            sense_ohms,
            microsteps: microsteps.each()[motor],
            is_quiet: quiet,
            stall: stall_threshold
                .map(|threshold| Stall { threshold: threshold.each()[motor].min(255) as u8, from_rate }),
        }
    }
}
