//! Two DRV8834 stepper drivers that share nSLEEP and nFAULT, and the end stop of each axis.

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{InputPin, OutputPin, PinState};

use crate::ChipError;
use crate::parts::{Motors, Steps};

// Longer than the DRV8834 needs (1.9 µs and 1 ms), so that an A4988 or a DRV8825 works in its place.
const PULSE_US: u32 = 5;
const DIRECTION_SETUP_US: u32 = 5;
const WAKE_MS: u32 = 2;

/// The pins of one axis.
pub struct Axis<Out, In> {
    /// STEP: the motor moves on the rising edge.
    pub step: Out,
    /// DIR: high is forward, unless `reversed`.
    pub direction: Out,
    /// Whether the motor is wired to turn the other way.
    pub reversed: bool,
    /// A switch to ground that is normally closed, so that a broken wire reads as pressed.
    pub end_stop: In,
}

/// The pair of drivers.
pub struct Drv8834Pair<Out, In, Delay> {
    axes: [Axis<Out, In>; 2],
    not_sleep: Out,
    not_fault: In,
    delay: Delay,
    /// What each DIR pin was last set for; 0 until it has been set.
    directions: Steps,
}

impl<Out: OutputPin, In, Delay> Drv8834Pair<Out, In, Delay> {
    /// Takes the pins, which must start low.
    pub fn new(axes: [Axis<Out, In>; 2], not_sleep: Out, not_fault: In, delay: Delay) -> Self {
        Self { axes, not_sleep, not_fault, delay, directions: [0; 2] }
    }

    fn set_step_pins(&mut self, steps: Steps, level: PinState) -> Result<(), ChipError> {
        for (axis, _) in self.axes.iter_mut().zip(steps).filter(|(_, step)| *step != 0) {
            axis.step.set_state(level).map_err(ChipError::bus("a STEP pin"))?;
        }
        Ok(())
    }
}

impl<Out, In, Delay> Motors for Drv8834Pair<Out, In, Delay>
where
    Out: OutputPin + Send,
    In: InputPin + Send,
    Delay: DelayNs + Send,
{
    fn wake(&mut self) -> Result<(), ChipError> {
        self.not_sleep.set_high().map_err(ChipError::bus("the nSLEEP pin"))?;
        self.delay.delay_ms(WAKE_MS);
        Ok(())
    }

    fn sleep(&mut self) -> Result<(), ChipError> {
        self.not_sleep.set_low().map_err(ChipError::bus("the nSLEEP pin"))
    }

    fn step(&mut self, steps: Steps) -> Result<(), ChipError> {
        let mut turned = false;
        for ((axis, direction), step) in self.axes.iter_mut().zip(&mut self.directions).zip(steps) {
            if step != 0 && step != *direction {
                let level = PinState::from((step > 0) != axis.reversed);
                axis.direction.set_state(level).map_err(ChipError::bus("a DIR pin"))?;
                *direction = step;
                turned = true;
            }
        }
        if turned {
            self.delay.delay_us(DIRECTION_SETUP_US);
        }
        self.set_step_pins(steps, PinState::High)?;
        self.delay.delay_us(PULSE_US);
        self.set_step_pins(steps, PinState::Low)
    }

    fn end_stops(&mut self) -> Result<[bool; 2], ChipError> {
        let [x, y] = self.axes.each_mut().map(|axis| axis.end_stop.is_high().map_err(ChipError::bus("an end stop")));
        Ok([x?, y?])
    }

    fn faulted(&mut self) -> Result<bool, ChipError> {
        self.not_fault.is_low().map_err(ChipError::bus("the nFAULT pin"))
    }
}

#[cfg(test)]
mod tests {
    use embedded_hal_mock::eh1::delay::NoopDelay;
    use embedded_hal_mock::eh1::digital::State::{High, Low};
    use embedded_hal_mock::eh1::digital::{Mock, State, Transaction};

    use super::*;

    fn output(levels: &[State]) -> Mock {
        Mock::new(&levels.iter().map(|level| Transaction::set(*level)).collect::<Vec<_>>())
    }

    #[test]
    fn direction_is_written_only_when_it_changes_and_honours_reversal() {
        let mut pins = [
            output(&[High, Low, High, Low, High, Low]),
            output(&[High, Low]),
            output(&[High, Low]),
            output(&[Low]),
            output(&[]),
        ];
        let [x_step, x_direction, y_step, y_direction, unused] = pins.clone();
        let axes = [
            Axis { step: x_step, direction: x_direction, reversed: false, end_stop: unused.clone() },
            Axis { step: y_step, direction: y_direction, reversed: true, end_stop: unused.clone() },
        ];
        let mut motors = Drv8834Pair::new(axes, unused.clone(), unused, NoopDelay);
        for steps in [[1, 0], [1, 1], [-1, 0]] {
            motors.step(steps).unwrap();
        }
        pins.iter_mut().for_each(Mock::done);
    }
}
