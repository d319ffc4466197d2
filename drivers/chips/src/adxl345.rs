//! The accelerometer in a glove.

use embedded_hal::i2c::I2c;

use crate::ChipError;
use crate::parts::Accelerometer;

const DEVICE_ID: u8 = 0x00;
const EXPECTED_ID: u8 = 0xE5;
/// 100 samples a second, full resolution, and measuring.
const SET_UP: [[u8; 2]; 3] = [[0x2C, 0x0A], [0x31, 0x08], [0x2D, 0x08]];
const DATA: u8 = 0x32;
const G_PER_COUNT: f64 = 0.0039;

/// One chip. It is set up at its first reading, and again whenever it has been unplugged.
pub struct Adxl345<Bus> {
    bus: Bus,
    address: u8,
    is_measuring: bool,
}

impl<Bus: I2c> Adxl345<Bus> {
    /// Nothing is sent yet.
    pub fn new(bus: Bus, address: u8) -> Self {
        Self { bus, address, is_measuring: false }
    }

    fn registers<const COUNT: usize>(&mut self, first: u8) -> Option<[u8; COUNT]> {
        let mut bytes = [0; COUNT];
        self.bus.write_read(self.address, &[first], &mut bytes).ok().map(|()| bytes)
    }

    fn sample(&mut self) -> Option<[i16; 3]> {
        if !self.is_measuring {
            self.registers(DEVICE_ID).filter(|id| *id == [EXPECTED_ID])?;
            SET_UP.iter().try_for_each(|write| self.bus.write(self.address, write)).ok()?;
        }
        let bytes = self.registers::<6>(DATA)?;
        Some([0, 2, 4].map(|low| i16::from_le_bytes([bytes[low], bytes[low + 1]])))
    }
}

impl<Bus: I2c + Send> Accelerometer for Adxl345<Bus> {
    fn read(&mut self) -> Result<[f64; 3], ChipError> {
        let sample = self.sample();
        // A chip that has lost its supply for a moment answers again, but from standby.
        self.is_measuring = sample.is_some_and(|counts| counts != [0; 3]);
        let counts = sample.ok_or(ChipError::silent_on_i2c("ADXL345", self.address))?;
        Ok(counts.map(|count| f64::from(count) * G_PER_COUNT))
    }
}

#[cfg(test)]
mod tests {
    use embedded_hal_mock::eh1::i2c::{Mock, Transaction};

    use super::*;

    #[test]
    fn it_is_set_up_once_and_another_chip_is_left_alone() {
        let mut bus = Mock::new(&[
            Transaction::write_read(0x53, vec![0x00], vec![0x68]),
            Transaction::write_read(0x53, vec![0x00], vec![0xE5]),
            Transaction::write(0x53, vec![0x2C, 0x0A]),
            Transaction::write(0x53, vec![0x31, 0x08]),
            Transaction::write(0x53, vec![0x2D, 0x08]),
            Transaction::write_read(0x53, vec![0x32], vec![0, 0, 0, 0, 0, 1]),
            Transaction::write_read(0x53, vec![0x32], vec![0x80, 0xFF, 0x80, 0, 0, 0]),
        ]);
        let mut chip = Adxl345::new(bus.clone(), 0x53);
        assert!(chip.read().unwrap_err().to_string().starts_with("the ADXL345 at address 0x53 is silent"));
        let mut milli_g = || chip.read().unwrap().map(|g| (g * 1_000.0).round());
        assert_eq!([milli_g(), milli_g()], [[0.0, 0.0, 998.0], [-499.0, 499.0, 0.0]]);
        bus.done();
    }
}
