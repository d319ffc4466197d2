//! An electromagnet behind a MOSFET.

use embedded_hal::digital::OutputPin;

use crate::ChipError;
use crate::parts::Magnet;

/// The pin on the MOSFET's gate. It is a plain pin and not PWM, as a PWM channel runs on after its program has died.
pub struct Electromagnet<Out>(pub Out);

impl<Out: OutputPin + Send> Magnet for Electromagnet<Out> {
    fn hold(&mut self, holding: bool) -> Result<(), ChipError> {
        self.0.set_state(holding.into()).map_err(ChipError::bus("the electromagnet's pin"))
    }

    fn rest(&mut self) -> Result<(), ChipError> {
        self.hold(false)
    }
}
