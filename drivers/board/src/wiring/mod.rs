//! Where the drivers' pins and buses come from.

pub mod linux;
pub mod simulated;
mod sysfs_pwm;

use std::path::Path;

use cyberchess_table::Seat;
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{InputPin, OutputPin};
use embedded_hal::i2c::I2c;
use embedded_hal::pwm::SetDutyCycle;
use embedded_hal::spi::SpiDevice;

/// A pin that the computer drives. Motors are numbered 0 and 1.
#[derive(Clone, Copy, Debug)]
pub enum OutputLine {
    Step(usize),
    Direction(usize),
    NotSleep,
    Electromagnet,
    LedData,
    LedStrobe,
}

/// A pin that the computer reads.
#[derive(Clone, Copy, Debug)]
pub enum InputLine {
    EndStop(usize),
    NotFault,
    Pinch(Seat),
    Button,
}

/// An SPI bus.
#[derive(Clone, Copy, Debug)]
pub enum Bus {
    Reeds,
    Leds,
}

/// A pin or a bus cannot be opened. The message says which, and what to look at.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WiringError(pub String);

/// A source of pins and buses. Outputs start low.
pub trait Wiring {
    type Output: OutputPin + Send + 'static;
    type Input: InputPin + Send + 'static;
    type Pwm: SetDutyCycle + Send + 'static;
    type Spi: SpiDevice + Send + 'static;
    type I2c: I2c + Send + 'static;
    type StepDelay: DelayNs + Send + 'static;
    type ScanDelay: DelayNs + Send + 'static;

    fn output(&self, line: OutputLine) -> Result<Self::Output, WiringError>;
    fn input(&self, line: InputLine) -> Result<Self::Input, WiringError>;
    fn servo(&self) -> Result<Self::Pwm, WiringError>;
    fn spi(&self, bus: Bus) -> Result<Self::Spi, WiringError>;
    /// `key` is the setting that names the device.
    fn i2c(&self, device: &Path, key: &str) -> Result<Self::I2c, WiringError>;
    /// For the microseconds of a step pulse, which must be exact.
    fn step_delay(&self) -> Self::StepDelay;
    /// For the reeds and the LEDs, whose waits may take longer than asked.
    fn scan_delay(&self) -> Self::ScanDelay;
}
