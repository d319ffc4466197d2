use std::path::PathBuf;

use cyberchess_chips::{mcp23017, reed_matrix};
use cyberchess_table::{Cell, CellSet};
use serde::Deserialize;
use serde_with::{NoneAsEmptyString, serde_as};
use smart_default::SmartDefault;

use super::{Config, Coverage, Level, Role, USUAL_I2C};

pub(super) const OVERLAYS_REEDS: &str = "/dev/cyberchess/reeds";

#[serde_as]
#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Reeds {
    pub chip: ReedChip,
    pub cells: Coverage,
    pub analog: bool,
    #[default(PerInput::All(512.0))]
    pub levels: PerInput,
    #[default(PerInput::All(50.0))]
    pub thresholds: PerInput,
    #[default(Level::Low)]
    pub active: Level,
    #[serde_as(as = "Vec<NoneAsEmptyString>")]
    pub order: Vec<Option<Cell>>,
    #[default(OVERLAYS_REEDS.into())]
    pub device: PathBuf,
    #[default = 1_000_000]
    pub speed_hz: u32,
    #[default(USUAL_I2C.into())]
    pub i2c_device: PathBuf,
    pub addresses: Vec<u8>,
    #[default = 100]
    pub settle_us: u32,
    #[default = 100.0]
    pub scan_hz: f64,
    #[default = 30.0]
    pub idle_scan_hz: f64,
    #[default = 3]
    pub equal_scans: u8,
    #[default = 1.5]
    pub raised_mask_cells: f64,
    pub lowered_mask_cells: f64,
    #[default = 0.1]
    pub mask_after_s: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ReedChip {
    #[default]
    Mcp23s17,
    #[serde(rename = "74hc4067")]
    Hc4067,
    #[serde(rename = "74hc4051")]
    Hc4051,
    Gpio,
    Mcp23017,
    None,
}

impl ReedChip {
    /// How many select pins it has, if it is a multiplexer.
    pub(crate) fn selects(self) -> Option<usize> {
        match self {
            Self::Hc4067 => Some(4),
            Self::Hc4051 => Some(3),
            _ => None,
        }
    }

    /// The inputs of one multiplexer.
    pub(crate) fn channels(self) -> usize {
        1 << self.selects().unwrap_or(0)
    }
}

/// One level for all the sensors' inputs, or one for each.
#[derive(Clone, Debug, Deserialize)]
#[serde(untagged, expecting = "write one number for all the sensors, or a list with one for each input")]
pub enum PerInput {
    All(f64),
    Each(Vec<f64>),
}

impl PerInput {
    pub fn of(&self, input: usize) -> Option<f64> {
        match self {
            Self::All(level) => Some(*level),
            Self::Each(levels) => levels.get(input).copied(),
        }
    }
}

impl Config {
    /// The cells that have a reed or a Hall switch.
    pub fn sensed_cells(&self) -> CellSet {
        if self.reeds.chip == ReedChip::None { CellSet::EMPTY } else { self.reeds.cells.on(self.floor()) }
    }

    /// The cell on each input. Unless the file says otherwise, they are wired row by row.
    pub fn sensor_order(&self) -> Vec<Option<Cell>> {
        let sensed = self.sensed_cells();
        match self.reeds.chip {
            ReedChip::None => Vec::new(),
            _ if !self.reeds.order.is_empty() => self.reeds.order.clone(),
            ReedChip::Mcp23s17 => Cell::all().map(|cell| sensed.contains(cell).then_some(cell)).collect(),
            _ => sensed.iter().map(Some).collect(),
        }
    }

    /// For each input in that order, an analogue sensor's level under an empty cell and its threshold.
    pub(crate) fn sensor_levels(&self) -> Vec<(f64, f64)> {
        let Reeds { levels, thresholds, .. } = &self.reeds;
        (0..self.sensor_order().len()).map_while(|input| levels.of(input).zip(thresholds.of(input))).collect()
    }

    /// How many inputs there are, and the key that decides it.
    pub(crate) fn sensor_inputs(&self) -> (usize, &'static str) {
        let reeds = &self.reeds;
        let [enables, rows, inputs] =
            [Role::ReedEnable, Role::ReedRow, Role::ReedInput].map(|role| self.pin_names(role).len());
        match reeds.chip {
            ReedChip::Mcp23s17 => (reed_matrix::ROWS * reed_matrix::COLUMNS, "reeds.chip"),
            ReedChip::Hc4067 | ReedChip::Hc4051 => {
                (enables.max(1) * inputs * reeds.chip.channels(), "pins.reed_signals")
            }
            ReedChip::Gpio => (rows * inputs, "pins.reed_columns"),
            ReedChip::Mcp23017 => (reeds.addresses.len() * mcp23017::INPUTS, "reeds.addresses"),
            ReedChip::None => (0, "reeds.chip"),
        }
    }

    /// The wires or chips that an input shares with others, for finding what a group of dead sensors has in common.
    pub fn sensor_wires(&self, input: usize) -> Vec<String> {
        let reeds = &self.reeds;
        let [enables, rows, inputs] =
            [Role::ReedEnable, Role::ReedRow, Role::ReedInput].map(|role| self.pin_names(role));
        match reeds.chip {
            ReedChip::Mcp23s17 => {
                let width = reed_matrix::COLUMNS;
                let (row, column) = (input / width, input % width);
                let pin = format!("GP{}{}", if column < 8 { 'A' } else { 'B' }, column % 8);
                vec![
                    format!("row {row} (GPA{row} of the MCP23S17 at address 0)"),
                    format!("column {column} ({pin} of the MCP23S17 at address 1)"),
                ]
            }
            ReedChip::Hc4067 | ReedChip::Hc4051 => {
                let (name, chip) = (
                    if reeds.chip == ReedChip::Hc4067 { "74HC4067" } else { "74HC4051" },
                    input / reeds.chip.channels(),
                );
                let enable = enables.get(chip / inputs.len()).map(|pin| format!(" that {pin} enables"));
                vec![format!("the {name} on {}{}", inputs[chip % inputs.len()], enable.unwrap_or_default())]
            }
            ReedChip::Gpio => {
                let [row, column] = [&rows[input / inputs.len()], &inputs[input % inputs.len()]];
                vec![format!("the row on {row}"), format!("the column on {column}")]
            }
            ReedChip::Mcp23017 => vec![format!("the MCP23017 at {:#04x}", reeds.addresses[input / mcp23017::INPUTS])],
            ReedChip::None => Vec::new(),
        }
    }
}
