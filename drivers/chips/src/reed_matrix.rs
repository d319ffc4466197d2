//! The 8 x 12 matrix of reed switches: one MCP23S17 drives the rows, another reads the columns.

use embedded_hal::delay::DelayNs;
use embedded_hal::spi::SpiDevice;

use crate::ChipError;
use crate::mcp23s17::{Mcp23s17, Register};
use crate::parts::{Inputs, Reeds};

/// The inputs are numbered row by row.
pub const ROWS: usize = 8;
/// The inputs in each row.
pub const COLUMNS: usize = 12;
const ROW_CHIP: u8 = 0;
const COLUMN_CHIP: u8 = 1;
const SETTLE_US: u32 = 50;

/// The matrix. It sets its chips up at the first scan and after any failure, so it survives their being reset.
pub struct ReedMatrix<Spi, Delay> {
    chips: Mcp23s17<Spi>,
    delay: Delay,
    configured: bool,
}

impl<Spi: SpiDevice, Delay: DelayNs> ReedMatrix<Spi, Delay> {
    /// Takes the bus, in mode 0.
    pub fn new(spi: Spi, delay: Delay) -> Self {
        Self { chips: Mcp23s17::new(spi), delay, configured: false }
    }

    fn configure(&mut self) -> Result<(), ChipError> {
        self.chips.enable_addresses()?;
        // Rows only ever sink or float, so no two outputs can fight through the reeds.
        self.chips.write(ROW_CHIP, Register::Latch, 0)?;
        // A chip that has been reset answers to address 0, and so has taken the rows' directions for its own.
        self.chips.write_both(COLUMN_CHIP, Register::Direction, u16::MAX)?;
        self.chips.write_both(COLUMN_CHIP, Register::PullUp, u16::MAX)
    }

    fn read(&mut self) -> Result<Inputs, ChipError> {
        let mut low = 0;
        for row in 0..ROWS {
            self.chips.write(ROW_CHIP, Register::Direction, !(1 << row))?;
            self.delay.delay_us(SETTLE_US);
            let columns = !self.chips.read_both(COLUMN_CHIP, Register::Levels)? & ((1 << COLUMNS) - 1);
            low |= Inputs::from(columns) << (row * COLUMNS);
        }
        // An absent chip would otherwise read as a full or an empty table.
        self.chips.check(ROW_CHIP)?;
        self.chips.check(COLUMN_CHIP)?;
        Ok(low)
    }
}

impl<Spi: SpiDevice + Send, Delay: DelayNs + Send> Reeds for ReedMatrix<Spi, Delay> {
    fn scan(&mut self) -> Result<Inputs, ChipError> {
        if self.configured
            && let Ok(low) = self.read()
        {
            return Ok(low);
        }
        let low = self.configure().and_then(|()| self.read());
        self.configured = low.is_ok();
        low
    }
}

#[cfg(test)]
mod tests {
    use embedded_hal_mock::eh1::delay::NoopDelay;
    use embedded_hal_mock::eh1::spi::{Mock, Transaction};

    use super::*;

    fn bus(exchanges: Vec<(Vec<u8>, Vec<u8>)>) -> Mock<u8> {
        let framed = exchanges.into_iter().flat_map(|(sent, answer)| {
            [
                Transaction::transaction_start(),
                Transaction::transfer_in_place(sent, answer),
                Transaction::transaction_end(),
            ]
        });
        Mock::new(&framed.collect::<Vec<_>>())
    }

    fn written(bytes: &[u8]) -> (Vec<u8>, Vec<u8>) {
        (bytes.to_vec(), vec![0; bytes.len()])
    }

    /// A first scan in which e2 and 11,1 are closed, and the columns' chip reports `iocon`.
    fn first_scan(iocon: u8) -> Vec<(Vec<u8>, Vec<u8>)> {
        let set_up = [
            &[0x40, 0x0A, 0x08][..],
            &[0x48, 0x0A, 0x08],
            &[0x40, 0x14, 0x00],
            &[0x42, 0x00, 0xFF, 0xFF],
            &[0x42, 0x0C, 0xFF, 0xFF],
        ];
        let mut exchanges = set_up.map(written).to_vec();
        for direction in [0xFE, 0xFD, 0xFB, 0xF7, 0xEF, 0xDF, 0xBF, 0x7F] {
            let columns = if direction == 0xFD { [0xBF, 0xF7] } else { [0xFF, 0xFF] };
            exchanges.push(written(&[0x40, 0x00, direction]));
            exchanges.push((vec![0x43, 0x12, 0, 0], vec![0, 0, columns[0], columns[1]]));
        }
        exchanges.push((vec![0x41, 0x0A, 0, 0], vec![0, 0, 8, 8]));
        exchanges.push((vec![0x43, 0x0A, 0, 0], vec![0, 0, iocon, iocon]));
        exchanges
    }

    #[test]
    fn a_silent_chip_is_named_and_set_up_again_when_it_returns() {
        let mut spi = bus([first_scan(0xFF), first_scan(0x08)].concat());
        let mut matrix = ReedMatrix::new(spi.clone(), NoopDelay);
        let error = matrix.scan().unwrap_err();
        assert!(error.to_string().starts_with("the MCP23S17 at address 0x01 is silent"), "{error}");
        assert_eq!(matrix.scan().unwrap(), 1 << 18 | 1 << 23);
        spi.done();
    }
}
