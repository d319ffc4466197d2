//! The board's parts, put together from whatever wires there are.

use cyberchess_chips::drv8834::{Axis, Drv8834Pair};
use cyberchess_chips::parts::{Leds, Magnet, Motors, Reeds};
use cyberchess_chips::reed_matrix::ReedMatrix;
use cyberchess_chips::servo::Servo;
use cyberchess_chips::tlc59711::Tlc59711;

use crate::Config;
use crate::wiring::{Bus, InputLine, OutputLine, Wiring, WiringError};

/// The drivers of one build.
pub struct Hardware {
    pub motors: Box<dyn Motors>,
    pub magnet: Box<dyn Magnet>,
    pub reeds: Box<dyn Reeds>,
    pub leds: Box<dyn Leds>,
}

impl Hardware {
    pub fn assemble<W: Wiring>(wiring: &W, config: &Config) -> Result<Self, WiringError> {
        let axis = |motor: usize, reversed| {
            Ok(Axis {
                step: wiring.output(OutputLine::Step(motor))?,
                direction: wiring.output(OutputLine::Direction(motor))?,
                reversed,
                end_stop: wiring.input(InputLine::EndStop(motor))?,
            })
        };
        let axes = [axis(0, config.gantry.reverse_x)?, axis(1, config.gantry.reverse_y)?];
        let (not_sleep, not_fault) = (wiring.output(OutputLine::NotSleep)?, wiring.input(InputLine::NotFault)?);
        Ok(Self {
            motors: Box::new(Drv8834Pair::new(axes, not_sleep, not_fault, wiring.step_delay())),
            magnet: Box::new(Servo::new(wiring.servo()?, config.magnet.lowered_us, config.magnet.raised_us)),
            reeds: Box::new(ReedMatrix::new(wiring.spi(Bus::Reeds)?, wiring.scan_delay())),
            leds: Box::new(Tlc59711::new(wiring.spi(Bus::Leds)?)),
        })
    }
}
