use std::path::PathBuf;

use cyberchess_table::{Cell, Floor};
use itertools::Itertools;
use serde::Deserialize;
use smart_default::SmartDefault;

use super::Coverage;

/// If an interrupt stretches a bit for the LEDs beyond this, the firmware gives the frame up.
const LONGEST_LED_BIT_US: u32 = 4;
/// On an AVR, the timer's own interrupt falls within every frame of over 50 LEDs, and so has to be borne.
const LONGEST_LED_BIT_ON_AVR_US: u32 = 40;

pub(super) const OVERLAYS_LEDS: &str = "/dev/cyberchess/leds";

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Leds {
    pub chip: LedChip,
    #[default(OVERLAYS_LEDS.into())]
    pub device: PathBuf,
    pub speed_hz: Option<u32>,
    pub longest_bit_us: Option<u32>,
    pub cells: Coverage,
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
    /// The microseconds to which a controller's interrupt may stretch a bit.
    pub fn longest_bit(&self, is_on_an_avr: bool) -> u32 {
        self.longest_bit_us.unwrap_or(if is_on_an_avr { LONGEST_LED_BIT_ON_AVR_US } else { LONGEST_LED_BIT_US })
    }

    /// The SPI clock, in hertz.
    pub fn speed(&self) -> u32 {
        self.speed_hz.unwrap_or(if self.chip == LedChip::Ws2812 { 3_000_000 } else { 2_000_000 })
    }

    /// The cells that have an LED, in the order of the chain.
    pub fn chain(&self, floor: Floor) -> Vec<Cell> {
        if self.chip == LedChip::None {
            return Vec::new();
        }
        let line_and_place = |cell: &Cell| {
            let (x, y) = floor.closed_up().centre(*cell);
            let x = if matches!(self.first_corner, Corner::NearRight | Corner::FarRight) { -x } else { x };
            let y = if matches!(self.first_corner, Corner::FarLeft | Corner::FarRight) { -y } else { y };
            let [x, y] = [x, y].map(|cells| cells.floor() as i32);
            if matches!(self.order, LedOrder::Rows | LedOrder::SnakingRows) { (y, x) } else { (x, y) }
        };
        let snakes = matches!(self.order, LedOrder::SnakingRows | LedOrder::SnakingColumns);
        let cells = self.cells.on(floor).iter().sorted_by_key(line_and_place).collect_vec();
        let lines = cells.chunk_by(|a, b| line_and_place(a).0 == line_and_place(b).0);
        let laid = |(number, line): (usize, &[Cell])| match snakes && number % 2 == 1 {
            true => line.iter().rev().copied().collect(),
            false => line.to_vec(),
        };
        lines.enumerate().flat_map(laid).collect()
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum LedChip {
    #[default]
    Tlc59711,
    Apa102,
    Tlc5930,
    Ws2812,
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
