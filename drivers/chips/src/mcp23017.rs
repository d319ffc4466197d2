//! MCP23017 port expanders on I2C, with a switch on each input.

use embedded_hal::i2c::I2c;

use crate::ChipError;
use crate::mcp23s17::Register;
use crate::parts::{Inputs, Reeds};

/// An erratum: as inputs, GPA7 and GPB7 can corrupt SDA. So each port has seven.
const PORT_WIDTH: usize = 7;
const INPUT_PINS: u8 = (1 << PORT_WIDTH) - 1;
/// The inputs of one chip: GPA0 to GPA6, and GPB0 to GPB6. They are numbered chip by chip.
pub const INPUTS: usize = 2 * PORT_WIDTH;

/// Up to eight chips. One that has been reset is set up again.
pub struct Mcp23017<Bus> {
    /// Their bus.
    pub bus: Bus,
    /// From 0x20 to 0x27.
    pub addresses: Vec<u8>,
}

impl<Bus: I2c + Send> Reeds for Mcp23017<Bus> {
    fn scan(&mut self) -> Result<Inputs, ChipError> {
        let mut low = 0;
        for (chip, address) in self.addresses.iter().copied().enumerate() {
            let ports = read(&mut self.bus, address).map_err(|_| ChipError::silent_on_i2c("MCP23017", address))?;
            for (port, levels) in ports.into_iter().enumerate() {
                low |= Inputs::from(!levels & INPUT_PINS) << (chip * INPUTS + port * PORT_WIDTH);
            }
        }
        Ok(low)
    }
}

fn read<Bus: I2c>(bus: &mut Bus, address: u8) -> Result<[u8; 2], Bus::Error> {
    let mut ports = [0; 2];
    bus.write_read(address, &[Register::PullUp as u8], &mut ports)?;
    if ports != [INPUT_PINS; 2] {
        bus.write(address, &[Register::Direction as u8, INPUT_PINS, INPUT_PINS])?;
        bus.write(address, &[Register::PullUp as u8, INPUT_PINS, INPUT_PINS])?;
    }
    bus.write_read(address, &[Register::Levels as u8], &mut ports)?;
    Ok(ports)
}

#[cfg(test)]
mod tests {
    use embedded_hal_mock::eh1::i2c::{Mock, Transaction};

    use super::*;

    #[test]
    fn a_fresh_chip_is_set_up_with_its_eighth_pins_as_outputs() {
        let mut bus = Mock::new(&[
            Transaction::write_read(0x21, vec![0x0C], vec![0, 0]),
            Transaction::write(0x21, vec![0x00, 0x7F, 0x7F]),
            Transaction::write(0x21, vec![0x0C, 0x7F, 0x7F]),
            Transaction::write_read(0x21, vec![0x12], vec![0x7E, 0x3F]),
        ]);
        assert_eq!(Mcp23017 { bus: bus.clone(), addresses: vec![0x21] }.scan(), Ok(1 | 1 << 13));
        bus.done();
    }
}
