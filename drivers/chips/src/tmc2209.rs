//! The TMC2209 and TMC2208 stepper drivers at their UART: datagrams, the registers for a build, and their status.
//!
//! Nothing here sends anything. The registers and the formula for the current are as in Klipper's tmc2208.py,
//! tmc2209.py and tmc2130.py.

use crc::{Algorithm, Crc};

const SYNC: u8 = 0xF5;
const WRITE: u8 = 0x80;
const CHECKSUM: Crc<u8> = Crc::<u8>::new(&Algorithm {
    width: 8,
    poly: 0x07,
    init: 0,
    refin: true,
    refout: false,
    xorout: 0,
    check: 0x04,
    residue: 0,
});
const CLOCK_HERTZ: f64 = 12e6;

/// The registers that are used.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Register {
    /// GCONF.
    General = 0x00,
    /// GSTAT: flags that stay set until they are written with ones.
    Events = 0x01,
    /// IFCNT: it counts the writes that were taken.
    WriteCount = 0x02,
    /// SLAVECONF.
    ReplyDelay = 0x03,
    /// IHOLD_IRUN.
    Currents = 0x10,
    /// TPWMTHRS.
    QuietUpTo = 0x13,
    /// TCOOLTHRS.
    StallFrom = 0x14,
    /// SGTHRS.
    StallThreshold = 0x40,
    /// CHOPCONF.
    Chopper = 0x6C,
    /// DRV_STATUS.
    Status = 0x6F,
}

/// Those of a set-up that can be read back.
pub const READABLE: [Register; 2] = [Register::General, Register::Chopper];

fn sealed(body: &[u8]) -> Vec<u8> {
    [body, &[CHECKSUM.checksum(body)]].concat()
}

/// The datagram that sets a register of the driver at `address`.
pub fn write(address: u8, register: Register, value: u32) -> Vec<u8> {
    sealed(&[&[SYNC, address, register as u8 | WRITE], &value.to_be_bytes()[..]].concat())
}

/// The datagram that asks for a register.
pub fn request(address: u8, register: Register) -> Vec<u8> {
    sealed(&[SYNC, address, register as u8])
}

/// The bytes in the answer to a request.
pub const ANSWER_BYTES: usize = 8;

/// The value in an answer, if that is sound and about this register.
pub fn value_in(answer: &[u8], register: Register) -> Option<u32> {
    let &[0x05, 0xFF, named, a, b, c, d, sum] = answer else { return None };
    (named == register as u8 && sum == CHECKSUM.checksum(&answer[..7])).then_some(u32::from_be_bytes([a, b, c, d]))
}

/// When a TMC2209 raises DIAG.
#[derive(Clone, Copy, Debug)]
pub struct Stall {
    /// Higher is more sensitive.
    pub threshold: u8,
    /// In steps a second. At a lower rate a free motor would look stalled.
    pub from_rate: f64,
}

/// How one driver is to run.
#[derive(Clone, Copy, Debug)]
pub struct SetUp {
    /// RMS, moving or standing.
    pub amperes: f64,
    /// Its sense resistors.
    pub sense_ohms: f64,
    /// A power of two, up to 256.
    pub microsteps: u16,
    /// StealthChop, and not SpreadCycle.
    pub is_quiet: bool,
    /// For homing without end stops.
    pub stall: Option<Stall>,
}

/// The voltages across the sense resistors at full current, with the sensitive range and without.
const FULL_VOLTS: [f64; 2] = [0.18, 0.32];
const CURRENT_STEPS: f64 = 32.0;

/// The most amperes RMS that can be set with such sense resistors.
pub fn most_amperes(sense_ohms: f64) -> f64 {
    full_amperes(FULL_VOLTS[1], sense_ohms)
}

fn full_amperes(volts: f64, sense_ohms: f64) -> f64 {
    volts / (sense_ohms + 0.02) / std::f64::consts::SQRT_2
}

impl SetUp {
    /// What to write, in order.
    pub fn registers(&self) -> Vec<(Register, u32)> {
        const SPREAD_CYCLE: u32 = 1 << 2;
        // The UART has its pin to itself, the microsteps come from a register, and the step rate is smoothed.
        const GENERAL: u32 = 1 << 6 | 1 << 7 | 1 << 8;
        // The chopper's timing as after a reset but for a longer blank time, and steps that are interpolated.
        const CHOPPER: u32 = 0x1001_0053;

        let is_sensitive = self.amperes <= full_amperes(FULL_VOLTS[0], self.sense_ohms);
        let full = full_amperes(FULL_VOLTS[usize::from(!is_sensitive)], self.sense_ohms);
        let current = (CURRENT_STEPS * self.amperes / full).round().clamp(1.0, CURRENT_STEPS) as u32 - 1;
        let resolution = 8 - self.microsteps.ilog2();
        let mut registers = vec![
            (Register::Events, 0b111),
            (Register::General, GENERAL | if self.is_quiet { 0 } else { SPREAD_CYCLE }),
            (Register::Chopper, CHOPPER | u32::from(is_sensitive) << 17 | resolution << 24),
            (Register::Currents, current | current << 8 | 8 << 16),
            (Register::QuietUpTo, 0),
        ];
        if let Some(Stall { threshold, from_rate }) = self.stall {
            let ticks_to_a_finest_step = CLOCK_HERTZ / from_rate * f64::from(self.microsteps) / 256.0;
            registers.push((Register::StallFrom, (ticks_to_a_finest_step as u32).min(0xF_FFFF)));
            registers.push((Register::StallThreshold, threshold.into()));
        }
        registers
    }
}

/// What has drivers that share a wire wait before they answer, so that the others do not take that for a request.
pub const REPLY_DELAY: (Register, u32) = (Register::ReplyDelay, 2 << 8);

/// What a driver can say is amiss. Each follows "the x motor's driver ".
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Ailment {
    #[error("has overheated and switched off: let it cool, and lower drivers.current_a or give it a fan")]
    Overheated,
    #[error("has found a short and switched off: cut the supply, and check the motor's wires")]
    Shorted,
    #[error("has lost its supply, and its settings with it: check the motors' supply")]
    Reset,
    #[error("is close to overheating: lower drivers.current_a, or give it a fan")]
    Hot,
    #[error("finds a coil open: cut the supply, and check the motor's plug and wires")]
    OpenCoil,
}

impl Ailment {
    /// The worst that a register's value tells of.
    pub fn in_register(register: Register, value: u32) -> Option<Self> {
        let flags: &[(u32, Self)] = match register {
            Register::Status => {
                &[(0b10, Self::Overheated), (0b11_1100, Self::Shorted), (0b1100_0000, Self::OpenCoil), (0b1, Self::Hot)]
            }
            Register::Events => &[(0b101, Self::Reset)],
            _ => &[],
        };
        flags.iter().find(|(bits, _)| value & bits != 0).map(|(_, ailment)| *ailment)
    }

    /// Whether the motor has surely stopped. A sound coil can look open at some speeds, so that is only a warning.
    pub fn stops_the_motor(self) -> bool {
        !matches!(self, Self::Hot | Self::OpenCoil)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn datagrams_carry_the_checksum_that_a_driver_expects() {
        assert_eq!(sealed(&[0x05, 0x00, 0x00]), [0x05, 0x00, 0x00, 0x48]);
        let mut answer = sealed(&[0x05, 0xFF, 0x6C, 0x10, 0, 0, 0x53]);
        assert_eq!(
            [Register::Chopper, Register::General].map(|named| value_in(&answer, named)),
            [Some(0x1000_0053), None]
        );
        answer[4] ^= 1;
        assert_eq!(value_in(&answer, Register::Chopper), None);
    }

    #[test]
    fn a_small_current_takes_the_sensitive_range() {
        for (amperes, chopper, currents) in [(0.58, 0x1403_0053, 0x8_1212), (1.2, 0x1401_0053, 0x8_1515)] {
            let registers =
                SetUp { amperes, sense_ohms: 0.11, microsteps: 16, is_quiet: true, stall: None }.registers();
            assert_eq!(registers[2..4], [(Register::Chopper, chopper), (Register::Currents, currents)]);
        }
    }
}
