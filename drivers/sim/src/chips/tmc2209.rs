//! A TMC2209 or TMC2208 at its UART: the registers that matter here, and what they do to the motor.

use std::collections::BTreeMap;
use std::time::Duration;

const GCONF: u8 = 0x00;
const GSTAT: u8 = 0x01;
const IFCNT: u8 = 0x02;
const IHOLD_IRUN: u8 = 0x10;
const TCOOLTHRS: u8 = 0x14;
const SGTHRS: u8 = 0x40;
const CHOPCONF: u8 = 0x6C;
const DRV_STATUS: u8 = 0x6F;

const CLOCK_HERTZ: f64 = 12e6;
/// What StallGuard makes of a motor that turns freely, and of one that is blocked. Both are made up.
const FREE_LOAD: u32 = 300;
const BLOCKED_LOAD: u32 = 60;
/// Below ten turns a minute a stall cannot be told, by Klipper's TMC_Drivers.md.
const SLOWEST_TSTEP: f64 = 1_400.0;
/// How long DIAG stays high after a stall. It is a guess.
const STALL_LINGERS: Duration = Duration::from_secs(1);

/// How a driver and its motor fare.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
pub enum DriverHealth {
    /// Nothing is amiss.
    #[default]
    Well,
    /// It warns of its heat, and goes on.
    Warm,
    /// It has switched itself off.
    Overheated,
    /// A coil is shorted to ground, so it has switched itself off.
    Shorted,
    /// A coil is not connected, so the motor stands.
    OpenCoil,
}

pub struct Tmc2209 {
    pub health: DriverHealth,
    /// Its pins MS1 and MS2.
    address: u8,
    registers: BTreeMap<u8, u32>,
    last_step: Duration,
    /// The steps in a row that the motor could not make.
    blocked_steps: u32,
    stalled_until: Duration,
}

fn checksum(bytes: &[u8]) -> u8 {
    let bits = bytes.iter().flat_map(|byte| (0..8).map(move |place| byte >> place & 1));
    bits.fold(0, |sum, bit| if sum >> 7 == bit { sum << 1 } else { sum << 1 ^ 7 })
}

impl Tmc2209 {
    /// As it is when its supply comes.
    pub fn new(address: u8) -> Self {
        Self {
            health: DriverHealth::Well,
            address,
            registers: [(GCONF, 0x101), (GSTAT, 1), (IHOLD_IRUN, 0x1_1F10), (CHOPCONF, 0x1000_0053)].into(),
            last_step: Duration::ZERO,
            blocked_steps: 0,
            stalled_until: Duration::ZERO,
        }
    }

    fn field(&self, register: u8, first_bit: u32, bits: u32) -> u32 {
        self.registers.get(&register).map_or(0, |value| value >> first_bit & ((1 << bits) - 1))
    }

    /// Takes a datagram, and answers if it is a sound request to this driver.
    pub fn hear(&mut self, datagram: &[u8]) -> Option<[u8; 8]> {
        let [body @ .., sum] = datagram else { return None };
        let [sync, address, register, data @ ..] = body else { return None };
        if sync & 0x0F != 5 || *address != self.address || checksum(body) != *sum {
            return None;
        }
        if let (Ok(bytes), Some(register)) = (data.try_into(), register.checked_sub(0x80)) {
            self.write(register, u32::from_be_bytes(bytes));
            return None;
        }
        let [a, b, c, d] = self.read(*register).to_be_bytes();
        let mut answer = [0x05, 0xFF, *register, a, b, c, d, 0];
        answer[7] = checksum(&answer[..7]);
        Some(answer)
    }

    fn write(&mut self, register: u8, value: u32) {
        let value = if register == GSTAT { self.field(GSTAT, 0, 3) & !value } else { value };
        self.registers.extend([(register, value), (IFCNT, (self.field(IFCNT, 0, 8) + 1) % 256)]);
    }

    fn read(&self, register: u8) -> u32 {
        match (register, self.health) {
            (GCONF | GSTAT | IFCNT | CHOPCONF, _) => self.registers.get(&register).copied().unwrap_or(0),
            (DRV_STATUS, DriverHealth::Warm) => 0b1,
            (DRV_STATUS, DriverHealth::Overheated) => 0b11,
            (DRV_STATUS, DriverHealth::Shorted) => 0b100,
            (DRV_STATUS, DriverHealth::OpenCoil) => 0b1000_0000,
            // The rest that are kept here can only be written.
            _ => 0,
        }
    }

    /// Until it is told otherwise, the pins that give its address also choose these.
    pub fn microsteps(&self) -> u32 {
        if self.field(GCONF, 7, 1) == 1 {
            256 >> self.field(CHOPCONF, 24, 4).min(8)
        } else {
            [8, 32, 64, 16][usize::from(self.address % 4)]
        }
    }

    /// The running current in amperes RMS, or 0 while its VREF pin has a say in that.
    pub fn amperes(&self, sense_ohms: f64) -> f64 {
        let volts = if self.field(CHOPCONF, 17, 1) == 1 { 0.180 } else { 0.325 };
        let peak = f64::from(self.field(IHOLD_IRUN, 8, 5) + 1) / 32.0 * volts / (sense_ohms + 0.02);
        if self.field(GCONF, 0, 1) == 1 { 0.0 } else { peak / std::f64::consts::SQRT_2 }
    }

    pub fn is_quiet(&self) -> bool {
        self.field(GCONF, 2, 1) == 0
    }

    pub fn turns_its_motor(&self) -> bool {
        matches!(self.health, DriverHealth::Well | DriverHealth::Warm) && self.field(CHOPCONF, 0, 4) > 0
    }

    /// Takes note of a step, for StallGuard. That works in quiet mode only, and above a set speed.
    pub fn feel_step(&mut self, is_blocked: bool, now: Duration) {
        let interval = now - std::mem::replace(&mut self.last_step, now);
        let tstep = interval.as_secs_f64() * CLOCK_HERTZ * f64::from(self.microsteps()) / 256.0;
        self.blocked_steps = if is_blocked { self.blocked_steps + 1 } else { 0 };
        let load =
            if self.blocked_steps >= self.microsteps() && tstep < SLOWEST_TSTEP { BLOCKED_LOAD } else { FREE_LOAD };
        let is_watching = self.is_quiet() && tstep <= self.field(TCOOLTHRS, 0, 20).into();
        if is_watching && load <= 2 * self.field(SGTHRS, 0, 8) {
            self.stalled_until = now + STALL_LINGERS;
        }
    }

    pub fn is_diag_high(&self, now: Duration) -> bool {
        now < self.stalled_until
    }
}
