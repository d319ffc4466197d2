//! A matrix of switches on the computer's own pins.

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{InputPin, OutputPin};

use crate::ChipError;
use crate::parts::{Inputs, Reeds};

/// Up to 128 switches, each with a diode. They are numbered row by row.
pub struct GpioMatrix<Out, In, Delay> {
    /// Open-drain outputs, which start high. So the rows that are not being read float.
    pub rows: Vec<Out>,
    /// Pulled up.
    pub columns: Vec<In>,
    /// What it waits with.
    pub delay: Delay,
    /// How long the columns take to follow a row.
    pub settle_us: u32,
}

impl<Out: OutputPin + Send, In: InputPin + Send, Delay: DelayNs + Send> Reeds for GpioMatrix<Out, In, Delay> {
    fn scan(&mut self) -> Result<Inputs, ChipError> {
        let width = self.columns.len();
        let mut low = 0;
        for (row, pin) in self.rows.iter_mut().enumerate() {
            pin.set_low().map_err(ChipError::bus("the reeds' row pins"))?;
            self.delay.delay_us(self.settle_us);
            let levels: Result<Vec<bool>, _> = self.columns.iter_mut().map(InputPin::is_low).collect();
            // The row is let go even if the columns could not be read.
            pin.set_high().map_err(ChipError::bus("the reeds' row pins"))?;
            for (column, is_low) in levels.map_err(ChipError::bus("the reeds' column pins"))?.into_iter().enumerate() {
                low |= Inputs::from(is_low) << (row * width + column);
            }
        }
        Ok(low)
    }
}
