//! What the board needs of its parts, whichever chips they are built from.

use crate::ChipError;

/// For each of the two motors: one step back (-1), none (0) or one step forward (1).
pub type Steps = [i8; 2];

/// The two motors, with the switches that guard them.
pub trait Motors: Send {
    /// Powers the coils, and returns once the drivers take steps.
    fn wake(&mut self) -> Result<(), ChipError>;
    /// Cuts the coils' current. The carriage can then be pushed, so its position is lost.
    fn sleep(&mut self) -> Result<(), ChipError>;
    /// Sends one pulse to each motor that is to move.
    fn step(&mut self, steps: Steps) -> Result<(), ChipError>;
    /// Whether the end stops of x and y are pressed.
    fn end_stops(&mut self) -> Result<[bool; 2], ChipError>;
    /// Whether a driver reports overcurrent, overheating or undervoltage.
    fn faulted(&mut self) -> Result<bool, ChipError>;
}

/// The magnet on the carriage.
pub trait Magnet: Send {
    /// Starts to take hold of a piece, or to let go. The caller allows time for it.
    fn hold(&mut self, holding: bool) -> Result<(), ChipError>;
    /// Stops driving a magnet that has let go, so that it is silent.
    fn rest(&mut self) -> Result<(), ChipError>;
}

/// Some of up to 128 inputs, as a bit for each. Which cell an input belongs to is a matter of the build.
pub type Inputs = u128;

/// The reeds or Hall switches under the cells.
pub trait Reeds: Send {
    /// The inputs that are low at this instant, bounce and all.
    fn scan(&mut self) -> Result<Inputs, ChipError>;
}

/// Red, green and blue of one LED, in linear light from 0 to 65535.
pub type Rgb = [u16; 3];

/// A chain of LEDs.
pub trait Leds: Send {
    /// Shows one colour per LED, starting with the one nearest to the computer.
    fn show(&mut self, frame: &[Rgb]) -> Result<(), ChipError>;
}

/// One place of a clock's display.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Glyph {
    /// Dark.
    #[default]
    Blank,
    /// A dash.
    Dash,
    /// From 0 to 9.
    Digit(u8),
}

/// What one clock shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Face {
    /// From left to right.
    pub glyphs: [Glyph; 4],
    /// Whether the colon in the middle is lit.
    pub colon: bool,
}

impl Face {
    /// Reads text such as "5:00" or "--:--", and sets it to the right.
    pub fn parse(text: &str) -> Option<Self> {
        let (before, after) = text.split_once(':').map_or((text, None), |(before, after)| (before, Some(after)));
        let symbols = format!("{before}{}", after.unwrap_or_default());
        let glyph = |symbol| match symbol {
            b' ' => Some(Glyph::Blank),
            b'-' => Some(Glyph::Dash),
            _ => symbol.is_ascii_digit().then(|| Glyph::Digit(symbol - b'0')),
        };
        let glyphs = format!("{symbols:>4}").bytes().map(glyph).collect::<Option<Vec<_>>>()?.try_into().ok()?;
        after.is_none_or(|after| after.len() == 2).then_some(Self { glyphs, colon: after.is_some() })
    }
}

/// The players' two clock displays.
pub trait Clocks: Send {
    /// Shows White's face and Black's.
    fn show(&mut self, faces: [Face; 2]) -> Result<(), ChipError>;
}

/// What tells a glove's tilt.
pub trait Accelerometer: Send {
    /// The acceleration along x, y and z, in g. At rest, the axis that points up reads 1.
    fn read(&mut self) -> Result<[f64; 3], ChipError>;
}

/// A button, or a glove's pinch.
pub trait Contact: Send {
    /// Whether it is closed, bounce aside.
    fn is_closed(&mut self) -> Result<bool, ChipError>;
}
