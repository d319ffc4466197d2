//! A button or a glove's pinch: a contact from a pulled-up pin to ground.

use embedded_hal::digital::InputPin;

use crate::ChipError;
use crate::parts::Contact;

/// Believes a change once two readings in a row show it.
pub struct GroundedContact<Pin> {
    pin: Pin,
    last_reading: bool,
    is_closed: bool,
}

impl<Pin> GroundedContact<Pin> {
    /// It starts open.
    pub fn new(pin: Pin) -> Self {
        Self { pin, last_reading: false, is_closed: false }
    }
}

impl<Pin: InputPin + Send> Contact for GroundedContact<Pin> {
    fn is_closed(&mut self) -> Result<bool, ChipError> {
        let reading = self.pin.is_low().map_err(ChipError::bus("a contact's pin"))?;
        if std::mem::replace(&mut self.last_reading, reading) == reading {
            self.is_closed = reading;
        }
        Ok(self.is_closed)
    }
}

#[cfg(test)]
mod tests {
    use embedded_hal_mock::eh1::digital::{Mock, State, Transaction};

    use super::*;

    #[test]
    fn a_bounce_is_no_change() {
        let levels = "LHLLHLHH".chars().map(|level| if level == 'L' { State::Low } else { State::High });
        let mut pin = Mock::new(&levels.map(Transaction::get).collect::<Vec<_>>());
        let mut contact = GroundedContact::new(pin.clone());
        let seen: String = (0..8).map(|_| if contact.is_closed().unwrap() { '#' } else { '.' }).collect();
        assert_eq!(seen, "...####.");
        pin.done();
    }
}
