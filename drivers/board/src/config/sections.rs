use std::path::PathBuf;

use cyberchess_table::Cell;
use serde::Deserialize;
use smart_default::SmartDefault;

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Table {
    #[default = 63.5]
    pub pitch_mm: f64,
    pub clearance_mm: Option<f64>,
    pub margin_mm: f64,
}

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Gantry {
    pub kinematics: Drive,
    #[default = 26.7347]
    pub steps_per_mm: f64,
    pub reverse_x: bool,
    pub reverse_y: bool,
    pub origin_mm: [f64; 2],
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

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Magnet {
    pub kind: MagnetKind,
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
pub struct Reeds {
    #[default = "/dev/cyberchess/reeds"]
    pub device: PathBuf,
    #[default = 1_000_000]
    pub speed_hz: u32,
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

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Leds {
    pub chip: LedChip,
    #[default = "/dev/cyberchess/leds"]
    pub device: PathBuf,
    #[default = 2_000_000]
    pub speed_hz: u32,
    pub colours: ColourOrder,
    pub order: LedOrder,
    pub first_corner: Corner,
    #[default = 20.0]
    pub channel_ma: f64,
    #[default = 2_000.0]
    pub current_cap_ma: f64,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum LedOrder {
    #[default]
    Rows,
    SnakingRows,
    Columns,
    SnakingColumns,
}

/// As White sees the table.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Corner {
    #[default]
    NearLeft,
    NearRight,
    FarLeft,
    FarRight,
}

impl Leds {
    /// The place in the chain of the LED under `cell`.
    pub fn index_of(&self, cell: Cell) -> usize {
        let mirror = |flip: bool, place: u8, count: u8| if flip { count - 1 - place } else { place };
        let column =
            mirror(matches!(self.first_corner, Corner::NearRight | Corner::FarRight), cell.column(), Cell::COLUMNS);
        let row = mirror(matches!(self.first_corner, Corner::FarLeft | Corner::FarRight), cell.row(), Cell::ROWS);
        let (line, along, length) = match self.order {
            LedOrder::Rows | LedOrder::SnakingRows => (row, column, Cell::COLUMNS),
            LedOrder::Columns | LedOrder::SnakingColumns => (column, row, Cell::ROWS),
        };
        let turned_back = matches!(self.order, LedOrder::SnakingRows | LedOrder::SnakingColumns) && line % 2 == 1;
        usize::from(line * length + mirror(turned_back, along, length))
    }
}

#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Simulator {
    pub seed: u64,
    pub origin_mm: Option<[f64; 2]>,
    pub slip_speed: Option<f64>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MagnetKind {
    #[default]
    Servo,
    Electromagnet,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LedChip {
    #[default]
    Tlc59711,
    Apa102,
    Tlc5930,
    None,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ColourOrder {
    #[default]
    Rgb,
    Rbg,
    Grb,
    Gbr,
    Brg,
    Bgr,
}

impl ColourOrder {
    /// Red, green and blue in the order of a chip's outputs.
    pub fn arrange<T>(self, [r, g, b]: [T; 3]) -> [T; 3] {
        match self {
            Self::Rgb => [r, g, b],
            Self::Rbg => [r, b, g],
            Self::Grb => [g, r, b],
            Self::Gbr => [g, b, r],
            Self::Brg => [b, r, g],
            Self::Bgr => [b, g, r],
        }
    }
}

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Tlc5930 {
    pub link: Tlc5930Link,
    #[default = 1_000]
    pub edge_spacing_ns: u32,
    pub grey_scale_command: Option<u8>,
    pub last_channel_first: Option<bool>,
    pub lowest_bit_first: Option<bool>,
    pub padding_byte: Option<u8>,
    pub set_up: Option<Vec<u8>>,
    pub after_frame: Option<Vec<u8>>,
}

impl Tlc5930 {
    /// The codes, or the first key that is missing. None has a default, as none is known.
    pub fn codes(&self) -> Result<cyberchess_chips::tlc5930::Codes, &'static str> {
        Ok(cyberchess_chips::tlc5930::Codes {
            grey_scale: self.grey_scale_command.ok_or("grey_scale_command")?,
            last_channel_first: self.last_channel_first.ok_or("last_channel_first")?,
            lowest_bit_first: self.lowest_bit_first.ok_or("lowest_bit_first")?,
            padding: self.padding_byte.ok_or("padding_byte")?,
            set_up: self.set_up.clone().ok_or("set_up")?,
            after_frame: self.after_frame.clone().ok_or("after_frame")?,
        })
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tlc5930Link {
    #[default]
    Gpio,
    Spi,
}

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Clocks {
    pub chip: Option<ClockChip>,
    #[default = "/dev/i2c-1"]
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
    #[default = "/dev/i2c-1"]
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
pub struct Pins {
    pub chip: Option<String>,
    #[default = 22]
    pub x_step: u32,
    #[default = 23]
    pub x_dir: u32,
    #[default = 24]
    pub y_step: u32,
    #[default = 25]
    pub y_dir: u32,
    #[default = 26]
    pub not_sleep: u32,
    #[default = 27]
    pub not_fault: u32,
    #[default = 16]
    pub x_end_stop: u32,
    #[default = 17]
    pub y_end_stop: u32,
    #[default = 12]
    pub electromagnet: u32,
    #[default = 10]
    pub led_data: u32,
    #[default = 11]
    pub led_strobe: u32,
    #[default = 20]
    pub white_pinch: u32,
    #[default = 21]
    pub black_pinch: u32,
    #[default = 19]
    pub button: u32,
}

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Steps {
    #[default = 80]
    pub priority: u8,
    #[default = 60]
    pub spin_us: u32,
}
