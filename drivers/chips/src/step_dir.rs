//! Two stepper drivers that take STEP and DIR, such as the DRV8834 or the A4988, and the end stop of each axis.

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{InputPin, OutputPin, PinState};

use crate::ChipError;
use crate::parts::{Motors, Steps};

// Longer than the DRV8834 needs, so that an A4988 or a DRV8825 works in its place.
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
    /// A switch to ground.
    pub end_stop: In,
    /// Its level when pressed. High is best, as a broken wire then reads as pressed.
    pub pressed: PinState,
}

/// What switches the motors' current on.
pub struct Enable<Out> {
    /// One for both drivers, or one for each. They must start at the level that is off.
    pub pins: Vec<Out>,
    /// High for a DRV8834's nSLEEP, and low for an A4988's ENABLE.
    pub on: PinState,
}

/// The pair of drivers.
pub struct StepDirPair<Out, In, Delay> {
    axes: [Axis<Out, In>; 2],
    enable: Enable<Out>,
    not_fault: Option<In>,
    pulse_us: u32,
    delay: Delay,
    /// What each DIR pin was last set for; 0 until it has been set.
    directions: Steps,
}

impl<Out: OutputPin, In, Delay> StepDirPair<Out, In, Delay> {
    /// Takes the pins. STEP must start low.
    pub fn new(
        axes: [Axis<Out, In>; 2],
        enable: Enable<Out>,
        not_fault: Option<In>,
        pulse_us: u32,
        delay: Delay,
    ) -> Self {
        Self { axes, enable, not_fault, pulse_us, delay, directions: [0; 2] }
    }

    /// One pin's failure does not leave the other as it was.
    fn set_enable(&mut self, level: PinState) -> Result<(), ChipError> {
        let outcomes: Vec<_> = self.enable.pins.iter_mut().map(|pin| pin.set_state(level)).collect();
        outcomes.into_iter().collect::<Result<(), _>>().map_err(ChipError::bus("the motors' enable pin"))
    }

    fn set_step_pins(&mut self, steps: Steps, level: PinState) -> Result<(), ChipError> {
        for (axis, _) in self.axes.iter_mut().zip(steps).filter(|(_, step)| *step != 0) {
            axis.step.set_state(level).map_err(ChipError::bus("a STEP pin"))?;
        }
        Ok(())
    }
}

impl<Out, In, Delay> Motors for StepDirPair<Out, In, Delay>
where
    Out: OutputPin + Send,
    In: InputPin + Send,
    Delay: DelayNs + Send,
{
    fn wake(&mut self) -> Result<(), ChipError> {
        self.set_enable(self.enable.on)?;
        self.delay.delay_ms(WAKE_MS);
        Ok(())
    }

    fn sleep(&mut self) -> Result<(), ChipError> {
        self.set_enable(!self.enable.on)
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
        self.delay.delay_us(self.pulse_us);
        self.set_step_pins(steps, PinState::Low)
    }

    fn end_stops(&mut self) -> Result<[bool; 2], ChipError> {
        let [x, y] = self.axes.each_mut().map(|axis| {
            let is_high = axis.end_stop.is_high().map_err(ChipError::bus("an end stop"))?;
            Ok(PinState::from(is_high) == axis.pressed)
        });
        Ok([x?, y?])
    }

    fn faulted(&mut self) -> Result<bool, ChipError> {
        self.not_fault.as_mut().map_or(Ok(false), InputPin::is_low).map_err(ChipError::bus("the nFAULT pin"))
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
            Axis {
                step: x_step,
                direction: x_direction,
                reversed: false,
                end_stop: unused.clone(),
                pressed: PinState::High,
            },
            Axis { step: y_step, direction: y_direction, reversed: true, end_stop: unused, pressed: PinState::High },
        ];
        let mut motors = StepDirPair::new(axes, Enable { pins: Vec::new(), on: PinState::High }, None, 5, NoopDelay);
        for steps in [[1, 0], [1, 1], [-1, 0]] {
            motors.step(steps).unwrap();
        }
        pins.iter_mut().for_each(Mock::done);
    }
}
