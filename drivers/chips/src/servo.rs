//! A permanent magnet that a hobby servo swings up to the table and away again.

use embedded_hal::pwm::SetDutyCycle;

use crate::ChipError;
use crate::parts::Magnet;

/// The period that the PWM channel must run at.
pub const PERIOD_US: u16 = 20_000;

/// The servo and its two positions.
pub struct Servo<Pwm> {
    pwm: Pwm,
    lowered_us: u16,
    raised_us: u16,
}

impl<Pwm: SetDutyCycle> Servo<Pwm> {
    /// Takes a channel running at [`PERIOD_US`], and the pulse widths of the two positions.
    pub fn new(pwm: Pwm, lowered_us: u16, raised_us: u16) -> Self {
        Self { pwm, lowered_us, raised_us }
    }

    fn send(&mut self, pulse_us: u16) -> Result<(), ChipError> {
        self.pwm.set_duty_cycle_fraction(pulse_us.min(PERIOD_US), PERIOD_US).map_err(ChipError::bus("the servo"))
    }
}

impl<Pwm: SetDutyCycle + Send> Magnet for Servo<Pwm> {
    fn hold(&mut self, holding: bool) -> Result<(), ChipError> {
        self.send(if holding { self.raised_us } else { self.lowered_us })
    }

    fn rest(&mut self) -> Result<(), ChipError> {
        self.send(0)
    }
}

#[cfg(test)]
mod tests {
    use embedded_hal_mock::eh1::pwm::{Mock, Transaction};

    use super::*;

    #[test]
    fn pulse_widths_become_shares_of_the_period() {
        let expected =
            [4_000, 2_000, 0].map(|duty| [Transaction::max_duty_cycle(40_000), Transaction::set_duty_cycle(duty)]);
        let mut pwm = Mock::new(expected.as_flattened());
        let mut servo = Servo::new(pwm.clone(), 1_000, 2_000);
        servo.hold(true).unwrap();
        servo.hold(false).unwrap();
        servo.rest().unwrap();
        pwm.done();
    }
}
