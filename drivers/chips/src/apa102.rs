//! A strip of APA102 LEDs.

use embedded_hal::spi::SpiDevice;

use crate::ChipError;
use crate::parts::{Leds, Rgb};

const LED_MARK: u8 = 0xE0;
const BRIGHTEST: u32 = 31;

/// The strip. It has no chip select, so it needs a bus to itself.
pub struct Apa102<Spi> {
    spi: Spi,
    bytes: Vec<u8>,
}

impl<Spi> Apa102<Spi> {
    /// Takes the bus, in mode 0.
    pub fn new(spi: Spi) -> Self {
        Self { spi, bytes: Vec::new() }
    }
}

impl<Spi: SpiDevice + Send> Leds for Apa102<Spi> {
    fn show(&mut self, frame: &[Rgb]) -> Result<(), ChipError> {
        self.bytes.clear();
        self.bytes.extend([0; 4]);
        for [red, green, blue] in frame.iter().map(|led| led.map(u32::from)) {
            // The lowest brightness that will do leaves the most of the eight bits for dim colours.
            let brightness = (red.max(green).max(blue) * BRIGHTEST).div_ceil(u16::MAX.into()).max(1);
            self.bytes.push(LED_MARK | brightness as u8);
            self.bytes.extend([blue, green, red].map(|level| (level * BRIGHTEST / brightness / 257) as u8));
        }
        // Each LED holds the data back by half a clock, so the last ones need more clocks.
        self.bytes.extend(std::iter::repeat_n(0, (frame.len() + 14) / 16));
        self.spi.write(&self.bytes).map_err(ChipError::bus("the LEDs' SPI bus"))
    }
}

#[cfg(test)]
mod tests {
    use embedded_hal_mock::eh1::spi::{Mock, Transaction};

    use super::*;

    #[test]
    fn a_frame_is_a_start_the_leds_and_spare_clocks() {
        let expected = vec![0, 0, 0, 0, 0xFF, 0, 0, 0xFF, 0xE1, 0xF1, 0, 0, 0];
        let mut spi = Mock::new(&[
            Transaction::transaction_start(),
            Transaction::write_vec(expected),
            Transaction::transaction_end(),
        ]);
        Apa102::new(spi.clone()).show(&[[65_535, 0, 0], [0, 0, 2_000]]).unwrap();
        spi.done();
    }
}
