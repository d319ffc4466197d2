//! 74HC4067 multiplexers, which share their four select lines. Each has 16 inputs, and a pin for its signal.

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{InputPin, OutputPin};

use crate::ChipError;
use crate::parts::{Inputs, Reeds};

/// The inputs of one chip. They are numbered chip by chip.
pub const CHANNELS: usize = 16;

/// Up to eight chips, each with E tied low.
pub struct Hc4067<Out, In, Delay> {
    /// S0 to S3.
    pub select: Vec<Out>,
    /// Each chip's Z, pulled up.
    pub signals: Vec<In>,
    /// What it waits with.
    pub delay: Delay,
    /// How long Z takes to follow the selects.
    pub settle_us: u32,
}

impl<Out: OutputPin + Send, In: InputPin + Send, Delay: DelayNs + Send> Reeds for Hc4067<Out, In, Delay> {
    fn scan(&mut self) -> Result<Inputs, ChipError> {
        let mut low = 0;
        for channel in 0..CHANNELS {
            for (bit, pin) in self.select.iter_mut().enumerate() {
                pin.set_state((channel >> bit & 1 == 1).into()).map_err(ChipError::bus("the reeds' select pins"))?;
            }
            self.delay.delay_us(self.settle_us);
            for (chip, pin) in self.signals.iter_mut().enumerate() {
                let is_low = pin.is_low().map_err(ChipError::bus("the reeds' signal pins"))?;
                low |= Inputs::from(is_low) << (chip * CHANNELS + channel);
            }
        }
        Ok(low)
    }
}
