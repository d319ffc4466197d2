use std::path::PathBuf;

use cyberchess_sim::{Adapter, ControllerChip};
use cyberchess_table::{Cell, CellSet, Floor};
use embedded_hal::digital::PinState;
use serde::Deserialize;
use smart_default::SmartDefault;

use super::{Config, USUAL_I2C};

/// One value for both axes, or x's and y's.
#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(untagged, expecting = "write one value for both axes, or two as [x, y]; a level is \"high\" or \"low\"")]
pub enum PerAxis<T> {
    Both(T),
    Each([T; 2]),
}

impl<T: Copy> PerAxis<T> {
    pub fn each(self) -> [T; 2] {
        match self {
            Self::Both(value) => [value; 2],
            Self::Each(values) => values,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Level {
    High,
    Low,
}

impl From<Level> for PinState {
    fn from(level: Level) -> Self {
        Self::from(level == Level::High)
    }
}

/// Which cells have a sensor, or a light.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Coverage {
    #[default]
    All,
    Squares,
}

impl Coverage {
    pub fn on(self, floor: Floor) -> CellSet {
        if self == Self::All { floor.standing_room() } else { CellSet::SQUARES }
    }
}

/// A length for those kinds of piece that differ from the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ByKind {
    pawn: Option<f64>,
    knight: Option<f64>,
    bishop: Option<f64>,
    rook: Option<f64>,
    queen: Option<f64>,
    king: Option<f64>,
}

impl ByKind {
    /// From the pawn to the king.
    pub fn or(self, rest: f64) -> [f64; 6] {
        [self.pawn, self.knight, self.bishop, self.rook, self.queen, self.king].map(|length| length.unwrap_or(rest))
    }
}

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Table {
    #[default = 63.5]
    pub pitch_mm: f64,
    pub piece_mm: Option<f64>,
    pub piece_by_kind_mm: ByKind,
    pub clearance_mm: Option<f64>,
    pub margin_mm: f64,
    pub captures: Captures,
    pub gap_mm: f64,
    #[default(Cell::new(1, 3).expect("it is on the table"))]
    pub bin: Cell,
}

impl Table {
    /// Whether it says how wide any of the pieces are.
    pub fn has_widths(&self) -> bool {
        self.piece_mm.or(self.clearance_mm).is_some() || self.piece_by_kind_mm != ByKind::default()
    }

    /// The widths of the bases, from the pawn to the king.
    pub fn widths(&self) -> [f64; 6] {
        self.piece_by_kind_mm.or(self.piece_mm.or(self.clearance_mm).unwrap_or(self.pitch_mm / 2.0))
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Captures {
    #[default]
    Beside,
    Behind,
    Rim,
    Bin,
}

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Gantry {
    pub kinematics: Drive,
    #[default(PerAxis::Both(26.7347))]
    pub steps_per_mm: PerAxis<f64>,
    pub reverse_x: bool,
    pub reverse_y: bool,
    pub home_x: Side,
    pub home_y: End,
    #[default(PerAxis::Both(Level::High))]
    pub end_stops_pressed: PerAxis<Level>,
    #[default = true]
    pub fault_line: bool,
    pub origin_mm: [f64; 2],
    #[default(PerAxis::Both(1.0))]
    pub scale: PerAxis<f64>,
    pub skew_degrees: f64,
    pub turn_degrees: f64,
    #[default(PerAxis::Both(0.0))]
    pub backlash_mm: PerAxis<f64>,
    pub drag_speed: Option<f64>,
    pub drag_acceleration: Option<f64>,
    pub travel_speed: Option<f64>,
    pub travel_acceleration: Option<f64>,
    pub homing_speed: Option<f64>,
    #[default = 8]
    pub check_after_carries: u32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Drive {
    #[default]
    Cartesian,
    Corexy,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Side {
    #[default]
    Left,
    Right,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum End {
    #[default]
    Near,
    Far,
}

impl Gantry {
    /// How far the rails of x and of y are turned anticlockwise from the ranks and the files, in radians.
    pub fn rail_angles(&self) -> [f64; 2] {
        [self.turn_degrees, self.turn_degrees + self.skew_degrees].map(f64::to_radians)
    }

    /// Whether the end stops of x and y are at the ends away from the table's origin.
    pub fn homes_far(&self) -> [bool; 2] {
        [self.home_x == Side::Right, self.home_y == End::Far]
    }
}

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Magnet {
    pub kind: MagnetKind,
    pub lag_mm: Option<f64>,
    pub lag_by_kind_mm: ByKind,
    pub lag_spread_mm: f64,
    pub tug_mm: f64,
    pub pwm_device: String,
    pub pwm_channel: u32,
    #[default = 20.0]
    pub longest_on_s: f64,
    pub swing_s: Option<f64>,
    #[default = 1_000]
    pub lowered_us: u16,
    #[default = 2_000]
    pub raised_us: u16,
}

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Simulator {
    pub seed: u64,
    pub origin_mm: Option<[f64; 2]>,
    pub slip_speed: Option<f64>,
    pub stall_speed: Option<f64>,
    pub stall_acceleration: Option<f64>,
    #[default = 1.9]
    pub shortest_pulse_us: f64,
    #[default = 15.0]
    pub level_spread: f64,
    pub level_drift_per_hour: f64,
    pub chip: ControllerChip,
    pub adapter: Adapter,
    pub powered_after_s: f64,
    pub firmware_lacks: Vec<String>,
    pub damaged_blocks: f64,
    pub build: Option<Box<Config>>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MagnetKind {
    #[default]
    Servo,
    Electromagnet,
}

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Clocks {
    pub chip: Option<ClockChip>,
    #[default(USUAL_I2C.into())]
    pub device: PathBuf,
    pub addresses: Option<Vec<u8>>,
    #[default = 8]
    pub brightness: u8,
    pub mirrored: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ClockChip {
    Ht16k33,
    Icm7211,
    None,
}

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Glove {
    pub fitted: Option<bool>,
    #[default(USUAL_I2C.into())]
    pub device: PathBuf,
    pub address: Option<u8>,
    #[default = 10.0]
    pub dead_zone_degrees: f64,
    #[default = 1.0]
    pub sensitivity: f64,
    pub left_handed: bool,
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Button {
    pub fitted: Option<bool>,
}

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Steps {
    #[default = 5]
    pub pulse_us: u32,
    #[default = 80]
    pub priority: u8,
    #[default = 60]
    pub spin_us: u32,
    #[default = 10]
    pub late_limit_ms: u32,
}
