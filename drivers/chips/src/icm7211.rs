//! Two four-digit LCDs, each on an ICM7211AM, behind one PCF8574.
//!
//! P0 to P3 carry the digit's code, P4 and P5 its place, and P6 and P7 select a display when low. The chip has no
//! colon, so that is wired to be always on.

use embedded_hal::i2c::I2c;

use crate::ChipError;
use crate::parts::{Clocks, Face, Glyph};

const DASH: u8 = 10;
const BLANK: u8 = 15;
const SELECTS: [u8; 2] = [0x40, 0x80];

/// The pair.
pub struct Icm7211Pair<Bus> {
    /// The bus.
    pub bus: Bus,
    /// The expander's address.
    pub address: u8,
    /// Whether the glass has D1 on the left, not D4.
    pub mirrored: bool,
}

impl<Bus: I2c + Send> Clocks for Icm7211Pair<Bus> {
    fn show(&mut self, faces: [Face; 2]) -> Result<(), ChipError> {
        let mut bytes = Vec::new();
        for (face, select) in faces.into_iter().zip(SELECTS) {
            for (place, glyph) in (0..).zip(face.glyphs) {
                let code = match glyph {
                    Glyph::Blank => BLANK,
                    Glyph::Dash => DASH,
                    Glyph::Digit(digit) => digit % 10,
                };
                let idle = SELECTS[0] | SELECTS[1] | (if self.mirrored { 3 - place } else { place }) << 4 | code;
                // The lines must be steady on both sides of the select's pulse.
                bytes.extend([idle, idle & !select, idle]);
            }
        }
        self.bus.write(self.address, &bytes).map_err(|_| ChipError::silent_on_i2c("PCF8574", self.address))
    }
}

#[cfg(test)]
mod tests {
    use embedded_hal_mock::eh1::i2c::{Mock, Transaction};

    use super::*;

    #[test]
    fn each_digit_is_written_thrice_around_its_select() {
        let white = [0xCF, 0x8F, 0xCF, 0xD5, 0x95, 0xD5, 0xE0, 0xA0, 0xE0, 0xF9, 0xB9, 0xF9];
        let black = [0xCA, 0x4A, 0xCA, 0xDA, 0x5A, 0xDA, 0xEA, 0x6A, 0xEA, 0xFA, 0x7A, 0xFA];
        let mut bus = Mock::new(&[Transaction::write(0x20, [white, black].concat())]);
        let faces = ["5:09", "--:--"].map(|text| Face::parse(text).unwrap());
        Icm7211Pair { bus: bus.clone(), address: 0x20, mirrored: false }.show(faces).unwrap();
        bus.done();
    }
}
