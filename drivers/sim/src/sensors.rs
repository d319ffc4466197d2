//! The chips and wires between the switches under the cells and the computer.

use cyberchess_table::CellSet;

use crate::chips::mcp23x17::Expander;
use crate::{SensorWiring, Spec};

/// The inputs that their switches pull low, a bit for each.
pub type Low = u128;

pub fn pulled_low(closed: CellSet, spec: &Spec) -> Low {
    let is_low =
        spec.sensor_cells.iter().map(|cell| cell.is_some_and(|cell| closed.contains(cell) != spec.senses_high));
    is_low.rev().fold(0, |low, is_low| low << 1 | Low::from(is_low))
}

#[derive(Default)]
pub struct Sensors {
    /// Of a matrix's two, the first has the rows.
    pub expanders: [Expander; 8],
    /// The multiplexers' S0 to S3.
    channel: usize,
    /// The rows of a matrix on the computer's pins that are driven low.
    sinking: u32,
}

/// The columns of a matrix that a closed switch joins to a row which is `sinking`.
fn low_columns(low: Low, sinking: u32, width: usize) -> Low {
    let rows = (0..u32::BITS).filter(|row| sinking >> row & 1 == 1);
    rows.fold(0, |columns, row| columns | low.unbounded_shr(row * width as u32)) & ((1 << width) - 1)
}

impl Sensors {
    pub fn set_select(&mut self, bit: usize, high: bool) {
        self.channel = self.channel & !(1 << bit) | usize::from(high) << bit;
    }

    pub fn set_row(&mut self, row: usize, high: bool) {
        self.sinking = self.sinking & !(1 << row) | u32::from(!high) << row;
    }

    /// Whether a multiplexer's signal, or a matrix's column, is high.
    pub fn line(&self, index: usize, low: Low, spec: &Spec) -> bool {
        match spec.sensors {
            SensorWiring::Hc4067 => low >> (16 * index + self.channel) & 1 == 0,
            SensorWiring::GpioMatrix(width) => low_columns(low, self.sinking, width) >> index & 1 == 0,
            _ => true,
        }
    }

    /// One exchange under the MCP23S17s' chip select.
    pub fn exchange(&mut self, frame: &mut [u8], low: Low) {
        let [opcode, register, data @ ..] = frame else { return };
        let (opcode, register) = (std::mem::take(opcode), std::mem::take(register));
        let outside = [u16::MAX, !(low_columns(low, (self.expanders[0].sinking() & 0xFF).into(), 12) as u16)];
        let addressed = [0, 1].map(|chip| {
            let address = if self.expanders[chip].heeds_address() { chip as u8 } else { 0 };
            opcode & !1 == 0x40 | address << 1
        });
        self.expanders[..2].iter_mut().for_each(|expander| expander.point_at(register));
        for byte in data {
            let sent = std::mem::take(byte);
            for chip in (0..2).filter(|chip| addressed[*chip]) {
                match opcode & 1 {
                    1 => *byte = self.expanders[chip].read(outside[chip]),
                    _ => self.expanders[chip].write(sent),
                }
            }
        }
    }

    /// Returns whether an MCP23017 acknowledged.
    pub fn write_i2c(&mut self, address: u8, bytes: &[u8], spec: &Spec) -> bool {
        let (Some(chip), [register, data @ ..]) = (chip_at(address, spec), bytes) else { return false };
        self.expanders[chip].point_at(*register);
        data.iter().for_each(|byte| self.expanders[chip].write(*byte));
        true
    }

    /// The same. An input that nothing pulls up is taken to float low.
    pub fn read_i2c(&mut self, address: u8, bytes: &mut [u8], low: Low, spec: &Spec) -> bool {
        let Some(chip) = chip_at(address, spec) else { return false };
        let expander = &mut self.expanders[chip];
        let ports = [0, 7].map(|first| !(low >> (14 * chip + first)) as u8 | 0x80);
        let outside = u16::from_le_bytes(ports) & expander.pulled_up();
        bytes.fill_with(|| expander.read(outside));
        true
    }
}

fn chip_at(address: u8, spec: &Spec) -> Option<usize> {
    let SensorWiring::Mcp23017(addresses) = &spec.sensors else { return None };
    addresses.iter().position(|own| *own == address)
}
