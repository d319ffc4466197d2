//! Two four-digit LED displays, each on an HT16K33.

use embedded_hal::i2c::I2c;

use crate::ChipError;
use crate::parts::{Clocks, Face, Glyph};

const OSCILLATOR_ON: u8 = 0x21;
const DISPLAY_ON: u8 = 0x81;
const BRIGHTNESS: u8 = 0xE0;
const NUMERALS: [u8; 10] = [0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F];
const DASH: u8 = 0x40;
const COLON: u8 = 0x02;

/// The pair.
pub struct Ht16k33Pair<Bus> {
    /// The bus.
    pub bus: Bus,
    /// White's and Black's.
    pub addresses: [u8; 2],
    /// From 0 to 15.
    pub brightness: u8,
}

impl<Bus: I2c + Send> Clocks for Ht16k33Pair<Bus> {
    fn show(&mut self, faces: [Face; 2]) -> Result<(), ChipError> {
        let shown = [0, 1].map(|side| {
            let [a, b, c, d] = faces[side].glyphs.map(|glyph| match glyph {
                Glyph::Blank => 0,
                Glyph::Dash => DASH,
                Glyph::Digit(digit) => NUMERALS[usize::from(digit % 10)],
            });
            let memory = [0x00, a, 0, b, 0, if faces[side].colon { COLON } else { 0 }, 0, c, 0, d, 0];
            // The set-up goes out each time. It is three bytes, and brings back a display that was unplugged.
            let writes: [&[u8]; 4] =
                [&[OSCILLATOR_ON], &memory, &[DISPLAY_ON], &[BRIGHTNESS | self.brightness.min(15)]];
            let address = self.addresses[side];
            writes
                .into_iter()
                .try_for_each(|bytes| self.bus.write(address, bytes))
                .map_err(|_| ChipError::silent_on_i2c("HT16K33", address))
        });
        shown.into_iter().collect()
    }
}

#[cfg(test)]
mod tests {
    use embedded_hal::i2c::ErrorKind;
    use embedded_hal_mock::eh1::i2c::{Mock, Transaction};

    use super::*;

    #[test]
    fn one_display_works_while_the_other_is_named_as_silent() {
        let mut bus = Mock::new(&[
            Transaction::write(0x70, vec![0x21]).with_error(ErrorKind::Other),
            Transaction::write(0x71, vec![0x21]),
            Transaction::write(0x71, vec![0, 0, 0, 0x6D, 0, 0x02, 0, 0x3F, 0, 0x6F, 0]),
            Transaction::write(0x71, vec![0x81]),
            Transaction::write(0x71, vec![0xE8]),
        ]);
        let mut pair = Ht16k33Pair { bus: bus.clone(), addresses: [0x70, 0x71], brightness: 8 };
        let error = pair.show([Face::default(), Face::parse("5:09").unwrap()]).unwrap_err();
        assert!(error.to_string().starts_with("the HT16K33 at address 0x70 is silent"));
        bus.done();
    }
}
