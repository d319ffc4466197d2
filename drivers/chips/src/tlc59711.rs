//! A chain of TLC59711 or TLC5971 LED drivers, four RGB LEDs to a chip.

use embedded_hal::spi::SpiDevice;

use crate::ChipError;
use crate::parts::{Leds, Rgb};

const LEDS_PER_CHIP: usize = 4;
/// The write command 0x25; OUTTMG, TMGRST and DSPRPT set; all three brightness fields at their highest.
const HEADER: [u8; 4] = [0x96, 0xDF, 0xFF, 0xFF];

/// The chain. It has no chip select, so it needs a bus to itself.
pub struct Tlc59711<Spi> {
    spi: Spi,
    bytes: Vec<u8>,
}

impl<Spi> Tlc59711<Spi> {
    /// Takes the bus, in mode 0.
    pub fn new(spi: Spi) -> Self {
        Self { spi, bytes: Vec::new() }
    }
}

impl<Spi: SpiDevice + Send> Leds for Tlc59711<Spi> {
    fn show(&mut self, frame: &[Rgb]) -> Result<(), ChipError> {
        self.bytes.clear();
        // What is sent first travels farthest, and each chip takes its last channel first.
        for chip in frame.chunks(LEDS_PER_CHIP).rev() {
            self.bytes.extend(HEADER);
            for led in (0..LEDS_PER_CHIP).rev() {
                let channels = chip.get(led).copied().unwrap_or_default();
                self.bytes.extend(channels.into_iter().rev().flat_map(u16::to_be_bytes));
            }
        }
        // The chips latch at any pause, so the frame must be one transfer.
        self.spi.write(&self.bytes).map_err(ChipError::bus("the LEDs' SPI bus"))
    }
}

#[cfg(test)]
mod tests {
    use embedded_hal_mock::eh1::spi::{Mock, Transaction};

    use super::*;

    #[test]
    fn the_farthest_chip_and_its_last_channel_go_first() {
        let mut expected = [[0x96, 0xDF, 0xFF, 0xFF].as_slice(), &[0; 24]].concat().repeat(2);
        expected[4..6].copy_from_slice(&[0xAB, 0xCD]);
        expected[54..56].copy_from_slice(&[0x12, 0x34]);
        let mut spi = Mock::new(&[
            Transaction::transaction_start(),
            Transaction::write_vec(expected),
            Transaction::transaction_end(),
        ]);
        let mut frame = [[0; 3]; 8];
        frame[0] = [0x1234, 0, 0];
        frame[7] = [0, 0, 0xABCD];
        Tlc59711::new(spi.clone()).show(&frame).unwrap();
        spi.done();
    }
}
