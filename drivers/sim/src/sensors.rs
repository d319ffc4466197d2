//! The chips and wires between the switches under the cells and the computer.

use std::time::Duration;

use cyberchess_table::CellSet;

use crate::chips::mcp23x17::Expander;
use crate::pins::Output;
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
    pins: Choice,
    /// What the signals still follow, and when the pins changed from that.
    earlier: (Choice, Duration),
}

/// The levels of the pins that choose among the sensors, a bit for each that is high.
#[derive(Clone, Copy)]
struct Choice {
    selects: u32,
    enables: u32,
    rows: u32,
}

impl Default for Choice {
    /// With no enable or row driven.
    fn default() -> Self {
        Self { selects: 0, enables: u32::MAX, rows: u32::MAX }
    }
}

/// The columns of a matrix that a closed switch joins to a row which is `sinking`.
fn low_columns(low: Low, sinking: u32, width: usize) -> Low {
    let rows = (0..u32::BITS).filter(|row| sinking >> row & 1 == 1);
    rows.fold(0, |columns, row| columns | low.unbounded_shr(row * width as u32)) & ((1 << width) - 1)
}

impl Sensors {
    /// Drives a select, an enable or a row.
    pub fn set_pin(&mut self, pin: Output, high: bool, spec: &Spec, now: Duration) {
        self.earlier = (self.settled(spec, now), now);
        let (bits, bit) = match pin {
            Output::SensorSelect(bit) => (&mut self.pins.selects, bit),
            Output::SensorEnable(bit) => (&mut self.pins.enables, bit),
            Output::SensorRow(bit) => (&mut self.pins.rows, bit),
            _ => return,
        };
        *bits = *bits & !(1 << bit) | u32::from(high) << bit;
    }

    fn settled(&self, spec: &Spec, now: Duration) -> Choice {
        let (earlier, changed) = self.earlier;
        if now < changed + spec.settling { earlier } else { self.pins }
    }

    /// The inputs that are joined to a multiplexer's signal or a matrix's column, a bit for each.
    pub fn joined_to(&self, signal: usize, spec: &Spec, now: Duration) -> Low {
        let Choice { selects, enables: high_enables, rows } = self.settled(spec, now);
        let bit = |input: usize| Low::from(1_u8).unbounded_shl(input as u32);
        match spec.sensors {
            SensorWiring::Multiplexers { channels, signals, enables } => {
                let enabled = (0..enables.max(1)).filter(|enable| enables == 0 || high_enables >> enable & 1 == 0);
                enabled.map(|enable| bit((enable * signals + signal) * channels + selects as usize % channels)).sum()
            }
            SensorWiring::GpioMatrix(width) => {
                // A row of switches is chosen by sinking it, and one of Hall sensors by powering it.
                let chosen = if spec.halls.is_some() { rows } else { !rows };
                let height = spec.sensor_cells.len().div_ceil(width);
                (0..height).filter(|row| chosen >> row & 1 == 1).map(|row| bit(row * width + signal)).sum()
            }
            _ => 0,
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
