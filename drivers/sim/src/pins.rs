//! The names of the simulated board's pins and buses.

use cyberchess_table::Seat;

/// A pin that the computer drives. Motors are numbered 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// A driver's STEP.
    Step(usize),
    /// A driver's DIR.
    Direction(usize),
    /// The pin that switches a driver on, or both.
    Enable(usize),
    /// The gate of the electromagnet's MOSFET, on a build without a servo.
    Electromagnet,
    /// DATA of a chain of TLC5930.
    LedData,
    /// Its STROBE.
    LedStrobe,
    /// One of the multiplexers' S0 to S3.
    SensorSelect(usize),
    /// The E of a multiplexer that shares its signal with others.
    SensorEnable(usize),
    /// A row of a matrix on the computer's pins.
    SensorRow(usize),
    /// Nothing is wired to it.
    Nowhere,
}

/// A pin that the computer reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// Both drivers' nFAULT.
    NotFault,
    /// The end stop of x (0) or y (1).
    EndStop(usize),
    /// A glove's pinch: low when closed.
    Pinch(Seat),
    /// The button: low when pressed.
    Button,
    /// A multiplexer's signal, or a column of a matrix on the computer's pins.
    Sensors(usize),
    /// Nothing is wired to it, so it stays pulled up.
    Nowhere,
}

/// An SPI bus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bus {
    /// The two MCP23S17.
    Reeds,
    /// The chain of LED drivers, clocked at so many hertz.
    Leds(u32),
}

/// Some pins or a bus that can fail together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    /// STEP and DIR.
    Motors,
    /// The servo's signal, or the electromagnet's pin.
    Magnet,
    /// The sensors' pins, or their SPI bus.
    Reeds,
    /// The LEDs' pins, or their SPI bus.
    Leds,
    /// The I2C bus.
    I2c,
}
