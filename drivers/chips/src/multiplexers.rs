//! Multiplexers that share their select lines: 74HC4067s with 16 inputs each, or 74HC4051s with 8.

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{InputPin, OutputPin, PinState};

use crate::ChipError;
use crate::parts::{Inputs, Reeds};

/// Their inputs are numbered chip by chip.
pub struct Multiplexers<Out, In, Delay> {
    /// From S0 up.
    pub selects: Vec<Out>,
    /// Each one's E joins one chip to each of the signals while it is low. Without any, every E is tied low.
    pub enables: Vec<Out>,
    /// Each Z, pulled up.
    pub signals: Vec<In>,
    /// What it waits with.
    pub delay: Delay,
    /// How long Z takes to follow the selects.
    pub settle_us: u32,
}

fn set_all(pins: &mut [impl OutputPin], is_high: impl Fn(usize) -> bool) -> Result<(), ChipError> {
    let mut numbered = pins.iter_mut().enumerate();
    numbered
        .try_for_each(|(number, pin)| pin.set_state(PinState::from(is_high(number))))
        .map_err(ChipError::bus("the reeds' select pins"))
}

impl<Out: OutputPin + Send, In: InputPin + Send, Delay: DelayNs + Send> Reeds for Multiplexers<Out, In, Delay> {
    fn scan(&mut self) -> Result<Inputs, ChipError> {
        let (channels, signals) = (1 << self.selects.len(), self.signals.len());
        let mut low = 0;
        for bank in 0..self.enables.len().max(1) {
            set_all(&mut self.enables, |enable| enable != bank)?;
            for channel in 0..channels {
                set_all(&mut self.selects, |bit| channel >> bit & 1 == 1)?;
                self.delay.delay_us(self.settle_us);
                for (signal, pin) in self.signals.iter_mut().enumerate() {
                    let is_low = pin.is_low().map_err(ChipError::bus("the reeds' signal pins"))?;
                    low |= Inputs::from(is_low) << ((bank * signals + signal) * channels + channel);
                }
            }
        }
        Ok(low)
    }
}
