//! MCP23S17 port expanders, any number of them behind one chip select.

use embedded_hal::spi::SpiDevice;

use crate::ChipError;

const OPCODE: u8 = 0x40;
const READ: u8 = 0x01;
/// The bit of IOCON that makes a chip heed its address pins.
const HAEN: u8 = 0x08;

/// A register of port A. Port B's follows it, and transfers run on into it.
#[derive(Clone, Copy)]
pub enum Register {
    /// IODIR: a set bit makes the pin an input.
    Direction = 0x00,
    /// IOCON.
    Configuration = 0x0A,
    /// GPPU: a set bit turns the pin's pull-up on.
    PullUp = 0x0C,
    /// GPIO: the levels at the pins.
    Levels = 0x12,
    /// OLAT: the levels that outputs drive.
    Latch = 0x14,
}

/// The chips on one chip select.
pub struct Mcp23s17<Spi>(Spi);

impl<Spi: SpiDevice> Mcp23s17<Spi> {
    /// Takes the bus, in mode 0.
    pub fn new(spi: Spi) -> Self {
        Self(spi)
    }

    /// Makes every chip heed its address pins.
    pub fn enable_addresses(&mut self) -> Result<(), ChipError> {
        // An erratum: until HAEN is set, a chip whose A2 pin is high answers only to addresses 4 to 7.
        [0, 4].into_iter().try_for_each(|address| self.write(address, Register::Configuration, HAEN))
    }

    /// Fails unless the chip at `address` still holds its configuration.
    pub fn check(&mut self, address: u8) -> Result<(), ChipError> {
        match self.read_both(address, Register::Configuration)?.to_le_bytes() {
            [HAEN, _] => Ok(()),
            _ => Err(ChipError::Silent {
                chip: "MCP23S17",
                address,
                check: "its 3.3 V supply, RESET, the pins A0 to A2, and the reeds' CS, SCLK, MOSI and MISO",
            }),
        }
    }

    /// Writes port A's register.
    pub fn write(&mut self, address: u8, register: Register, value: u8) -> Result<(), ChipError> {
        self.exchange(&mut [OPCODE | address << 1, register as u8, value])
    }

    /// Writes both ports' registers, port A from the low byte.
    pub fn write_both(&mut self, address: u8, register: Register, value: u16) -> Result<(), ChipError> {
        let [port_a, port_b] = value.to_le_bytes();
        self.exchange(&mut [OPCODE | address << 1, register as u8, port_a, port_b])
    }

    /// Reads both ports' registers, port A into the low byte.
    pub fn read_both(&mut self, address: u8, register: Register) -> Result<u16, ChipError> {
        let mut frame = [OPCODE | address << 1 | READ, register as u8, 0, 0];
        self.exchange(&mut frame)?;
        Ok(u16::from_le_bytes([frame[2], frame[3]]))
    }

    fn exchange(&mut self, frame: &mut [u8]) -> Result<(), ChipError> {
        self.0.transfer_in_place(frame).map_err(ChipError::bus("the reeds' SPI bus"))
    }
}
