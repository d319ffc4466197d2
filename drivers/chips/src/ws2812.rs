//! A strip of WS2812 LEDs on MOSI. The pulses are made of SPI bits, so the bus must run at 2 to 3.8 MHz.

use embedded_hal::spi::{ErrorType, SpiBus, SpiDevice};
use smart_leds_trait::SmartLedsWrite;
use ws2812_spi::hosted;

use crate::ChipError;
use crate::parts::{Leds, Rgb};

/// The strip. It has no chip select, so it needs a bus to itself.
pub struct Ws2812<Spi>(pub Spi);

impl<Spi: SpiDevice + Send> Leds for Ws2812<Spi> {
    fn show(&mut self, frame: &[Rgb]) -> Result<(), ChipError> {
        let colours = frame.iter().map(|led| led.map(|level| (level / 257) as u8));
        // A driver that is kept would send a failed frame again, ahead of the next.
        hosted::Ws2812::new(WholeBus(&mut self.0)).write(colours).map_err(ChipError::bus("the LEDs' SPI bus"))
    }
}

/// A device that is alone on its bus.
struct WholeBus<Spi>(Spi);

impl<Spi: SpiDevice> ErrorType for WholeBus<Spi> {
    type Error = Spi::Error;
}

impl<Spi: SpiDevice> SpiBus for WholeBus<Spi> {
    fn read(&mut self, words: &mut [u8]) -> Result<(), Self::Error> {
        self.0.read(words)
    }

    fn write(&mut self, words: &[u8]) -> Result<(), Self::Error> {
        self.0.write(words)
    }

    fn transfer(&mut self, read: &mut [u8], write: &[u8]) -> Result<(), Self::Error> {
        self.0.transfer(read, write)
    }

    fn transfer_in_place(&mut self, words: &mut [u8]) -> Result<(), Self::Error> {
        self.0.transfer_in_place(words)
    }

    fn flush(&mut self) -> Result<(), Self::Error> {
        Ok(())
    }
}
