//! Where the drivers' pins and buses come from.

pub mod linux;
pub mod safe;
pub mod simulated;
mod sysfs_pwm;
mod udev;

use std::path::Path;

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{InputPin, OutputPin, PinState};
use embedded_hal::i2c::I2c;
use embedded_hal::pwm::SetDutyCycle;
use embedded_hal::spi::SpiDevice;

/// How a pin is driven.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// Both ways, starting at this level.
    Driven(PinState),
    /// Low or floating, starting afloat.
    OpenDrain,
}

impl Output {
    pub const LOW: Self = Self::Driven(PinState::Low);
}

/// An SPI bus.
#[derive(Clone, Copy, Debug)]
pub enum Bus {
    Reeds,
    Leds,
}

/// A pin or a bus cannot be opened. The message says which, and what to look at.
#[derive(Clone, Debug, thiserror::Error)]
#[error("{0}")]
pub struct WiringError(pub String);

/// A source of pins and buses.
pub trait Wiring {
    type Output: OutputPin + Send + 'static;
    type Input: InputPin + Send + 'static;
    type Pwm: SetDutyCycle + Send + 'static;
    type Spi: SpiDevice + Send + 'static;
    type I2c: I2c + Send + 'static;
    type StepDelay: DelayNs + Send + 'static;
    type ScanDelay: DelayNs + Send + 'static;

    fn output(&self, pin: u32, kind: Output) -> Result<Self::Output, WiringError>;
    /// It is pulled up.
    fn input(&self, pin: u32) -> Result<Self::Input, WiringError>;
    fn servo(&self) -> Result<Self::Pwm, WiringError>;
    fn spi(&self, bus: Bus) -> Result<Self::Spi, WiringError>;
    /// `key` is the setting that names the device.
    fn i2c(&self, device: &Path, key: &str) -> Result<Self::I2c, WiringError>;
    /// For the microseconds of a step pulse, which must be exact.
    fn step_delay(&self) -> Self::StepDelay;
    /// For the reeds and the LEDs, whose waits may take longer than asked.
    fn scan_delay(&self) -> Self::ScanDelay;
}
