//! The microcontrollers that can be simulated, and how they differ.

use serde::Deserialize;

/// A microcontroller, or a family that names its pins alike.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "these are part numbers")]
pub enum ControllerChip {
    #[default]
    Atmega328p,
    Atmega2560,
    Stm32,
    /// In its package of 64 pins.
    Stm32f103r,
    Rp2040,
    Lpc176x,
    Sam,
}

impl ControllerChip {
    pub(super) fn hertz(self) -> f64 {
        match self {
            Self::Atmega328p | Self::Atmega2560 => 16e6,
            Self::Stm32 | Self::Stm32f103r => 72e6,
            Self::Rp2040 => 12e6,
            Self::Lpc176x => 100e6,
            Self::Sam => 84e6,
        }
    }

    /// How many moves it can queue. Only the ATmega328P's has been measured, in an emulator. The others have more memory.
    pub(super) fn queue(self, analog_inputs: usize) -> usize {
        if self == Self::Atmega328p { 87_usize.saturating_sub(8 * analog_inputs) } else { 500 }
    }

    /// An Arduino has an AVR, and is reset when its port is opened.
    pub(super) fn is_arduino(self) -> bool {
        matches!(self, Self::Atmega328p | Self::Atmega2560)
    }

    /// The name of each port that the firmware knows, and how many pins it has.
    pub(super) fn ports(self) -> Vec<(String, i64)> {
        let lettered = |letters: &str, width| letters.chars().map(|letter| (format!("P{letter}"), width)).collect();
        match self {
            Self::Atmega328p => lettered("BCDE", 8),
            Self::Atmega2560 => lettered("ABCDEFGHJKL", 8),
            Self::Stm32 | Self::Stm32f103r => lettered("ABCDEFGHI", 16),
            Self::Rp2040 => vec![("gpio".into(), 30)],
            Self::Lpc176x => (0..5).map(|port| (format!("P{port}."), 32)).collect(),
            Self::Sam => lettered("ABCDE", 32),
        }
    }

    /// The firmware takes more pins than a small package has legs for.
    pub(super) fn has_leg(self, port: &str, bit: i64) -> bool {
        match self {
            Self::Atmega328p => port != "PE" || self.is_analog_only(port, bit),
            Self::Stm32f103r => matches!((port, bit), ("PA" | "PB" | "PC", _) | ("PD", 0..=2)),
            _ => true,
        }
    }

    /// A Nano's A6 and A7.
    pub(super) fn is_analog_only(self, port: &str, bit: i64) -> bool {
        matches!((self, port, bit), (Self::Atmega328p, "PE", 2 | 3))
    }

    /// Whether the pin can measure a voltage. On the last two families any pin is taken to.
    pub(super) fn has_converter(self, port: &str, bit: i64) -> bool {
        match self {
            Self::Atmega328p => matches!((port, bit), ("PC", 0..=5) | ("PE", 2 | 3)),
            Self::Atmega2560 => matches!(port, "PF" | "PK"),
            Self::Stm32 | Self::Stm32f103r => matches!((port, bit), ("PA", 0..=7) | ("PB", 0 | 1) | ("PC", 0..=5)),
            Self::Rp2040 => bit >= 26,
            Self::Lpc176x | Self::Sam => true,
        }
    }

    /// What its converter gives for the highest voltage.
    pub(super) fn full_scale(self) -> u32 {
        if self.is_arduino() { 1_023 } else { 4_095 }
    }
}
