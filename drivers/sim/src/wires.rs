//! The simulated board's pins and buses, as embedded-hal devices.

use std::ops::DerefMut;
use std::time::Duration;

use embedded_hal::delay::DelayNs;
use embedded_hal::spi::Operation;
use embedded_hal::{digital, i2c, pwm, spi};

pub use crate::pins::{Bus, Input, Link, Output};
use crate::{Simulator, World};

/// What a failing link gives.
#[derive(Debug)]
pub struct BusError;

impl digital::Error for BusError {
    fn kind(&self) -> digital::ErrorKind {
        digital::ErrorKind::Other
    }
}

impl pwm::Error for BusError {
    fn kind(&self) -> pwm::ErrorKind {
        pwm::ErrorKind::Other
    }
}

impl spi::Error for BusError {
    fn kind(&self) -> spi::ErrorKind {
        spi::ErrorKind::Other
    }
}

/// The servo's signal, with a period of 20 ms and a duty counted in microseconds.
pub struct ServoSignal {
    /// Whether the build has a servo.
    pub is_wired: bool,
}

/// The I2C bus of the clocks, the gloves and any MCP23017.
pub struct I2cBus;

/// A delay that lets simulated time pass.
pub struct Elapse;

/// The computer's end of one wire or bus.
pub struct Wire<Kind>(pub Simulator, pub Kind);

/// A delay that takes no simulated time. It is for waits that on real hardware run beside the step thread, and so
/// must not hold the steps up.
pub struct Instantly;

impl<Kind> Wire<Kind> {
    /// The world, unless the wire is part of a link that is failing.
    fn over(&self, link: Option<Link>) -> Result<impl DerefMut<Target = World>, BusError> {
        let world = self.0.world();
        if link.is_some_and(|link| world.is_failing(link)) { Err(BusError) } else { Ok(world) }
    }
}

impl<Kind> digital::ErrorType for Wire<Kind> {
    type Error = BusError;
}

impl digital::OutputPin for Wire<Output> {
    fn set_low(&mut self) -> Result<(), BusError> {
        self.set_state(digital::PinState::Low)
    }

    fn set_high(&mut self) -> Result<(), BusError> {
        self.set_state(digital::PinState::High)
    }

    fn set_state(&mut self, level: digital::PinState) -> Result<(), BusError> {
        let link = match self.1 {
            Output::Step(_) | Output::Direction(_) => Some(Link::Motors),
            Output::Electromagnet => Some(Link::Magnet),
            Output::LedData | Output::LedStrobe => Some(Link::Leds),
            Output::SensorSelect(_) | Output::SensorEnable(_) | Output::SensorRow(_) => Some(Link::Reeds),
            Output::Enable(_) | Output::Nowhere => None,
        };
        self.over(link)?.set_pin(self.1, level.into());
        Ok(())
    }
}

impl digital::InputPin for Wire<Input> {
    fn is_high(&mut self) -> Result<bool, BusError> {
        Ok(self.0.world().pin(self.1))
    }

    fn is_low(&mut self) -> Result<bool, BusError> {
        Ok(!self.0.world().pin(self.1))
    }
}

impl pwm::ErrorType for Wire<ServoSignal> {
    type Error = BusError;
}

impl pwm::SetDutyCycle for Wire<ServoSignal> {
    fn max_duty_cycle(&self) -> u16 {
        20_000
    }

    fn set_duty_cycle(&mut self, micros: u16) -> Result<(), BusError> {
        let mut world = self.over(Some(Link::Magnet))?;
        if self.1.is_wired {
            world.set_servo_pulse(micros);
        }
        Ok(())
    }
}

impl spi::ErrorType for Wire<Bus> {
    type Error = BusError;
}

impl spi::SpiDevice for Wire<Bus> {
    /// Each operation reaches the chips as a frame of its own.
    fn transaction(&mut self, operations: &mut [Operation<'_, u8>]) -> Result<(), BusError> {
        let mut world = self.over(Some(if self.1 == Bus::Reeds { Link::Reeds } else { Link::Leds }))?;
        let mut exchange = |frame: &mut [u8]| match self.1 {
            Bus::Reeds => world.exchange_with_reeds(frame),
            Bus::Leds(hertz) => world.write_to_leds(frame, hertz),
        };
        for operation in operations {
            match operation {
                Operation::TransferInPlace(frame) | Operation::Read(frame) => exchange(frame),
                Operation::Write(bytes) => exchange(&mut bytes.to_vec()),
                Operation::Transfer(answer, sent) => {
                    let mut frame = sent.to_vec();
                    frame.resize(sent.len().max(answer.len()), 0);
                    exchange(&mut frame);
                    answer.copy_from_slice(&frame[..answer.len()]);
                }
                Operation::DelayNs(_) => {}
            }
        }
        Ok(())
    }
}

impl i2c::ErrorType for Wire<I2cBus> {
    type Error = i2c::ErrorKind;
}

impl i2c::I2c for Wire<I2cBus> {
    fn transaction(&mut self, address: u8, operations: &mut [i2c::Operation<'_>]) -> Result<(), i2c::ErrorKind> {
        let mut world = self.over(Some(Link::I2c)).map_err(|_| i2c::ErrorKind::Bus)?;
        let acknowledged = |operation: &mut i2c::Operation<'_>| match operation {
            i2c::Operation::Write(bytes) => world.write_i2c(address, bytes),
            i2c::Operation::Read(bytes) => world.read_i2c(address, bytes),
        };
        let silence = i2c::ErrorKind::NoAcknowledge(i2c::NoAcknowledgeSource::Address);
        operations.iter_mut().all(acknowledged).then_some(()).ok_or(silence)
    }
}

impl DelayNs for Wire<Elapse> {
    fn delay_ns(&mut self, nanos: u32) {
        let mut world = self.0.world();
        let until = world.now() + Duration::from_nanos(nanos.into());
        world.advance_to(until);
    }
}

impl DelayNs for Instantly {
    fn delay_ns(&mut self, _: u32) {}
}
