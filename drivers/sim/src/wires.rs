//! The simulated board's pins and buses, as embedded-hal devices.

use std::convert::Infallible;
use std::time::Duration;

use cyberchess_table::Seat;
use embedded_hal::delay::DelayNs;
use embedded_hal::spi::Operation;
use embedded_hal::{digital, i2c, pwm, spi};

use crate::Simulator;

/// A pin that the computer drives. Motors are numbered 0 and 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Output {
    /// A driver's STEP.
    Step(usize),
    /// A driver's DIR.
    Direction(usize),
    /// Both drivers' nSLEEP.
    NotSleep,
    /// The gate of the electromagnet's MOSFET, on a build without a servo.
    Electromagnet,
    /// DATA of a chain of TLC5930.
    LedData,
    /// Its STROBE.
    LedStrobe,
}

/// A pin that the computer reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Input {
    /// Both drivers' nFAULT.
    NotFault,
    /// The end stop of x (0) or y (1): high when pressed.
    EndStop(usize),
    /// A glove's pinch: low when closed.
    Pinch(Seat),
    /// The button: low when pressed.
    Button,
}

/// An SPI bus.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bus {
    /// The two MCP23S17.
    Reeds,
    /// The chain of LED drivers.
    Leds,
}

/// The servo's signal, with a period of 20 ms and a duty counted in microseconds.
pub struct ServoSignal;

/// The I2C bus of the clocks and the gloves.
pub struct I2cBus;

/// A delay that lets simulated time pass.
pub struct Elapse;

/// The computer's end of one wire or bus.
pub struct Wire<Kind>(pub Simulator, pub Kind);

/// A delay that takes no simulated time. It is for waits that on real hardware run beside the step thread, and so
/// must not hold the steps up.
pub struct Instantly;

impl<Kind> digital::ErrorType for Wire<Kind> {
    type Error = Infallible;
}

impl digital::OutputPin for Wire<Output> {
    fn set_low(&mut self) -> Result<(), Infallible> {
        self.0.world().set_pin(self.1, false);
        Ok(())
    }

    fn set_high(&mut self) -> Result<(), Infallible> {
        self.0.world().set_pin(self.1, true);
        Ok(())
    }
}

impl digital::InputPin for Wire<Input> {
    fn is_high(&mut self) -> Result<bool, Infallible> {
        Ok(self.0.world().pin(self.1))
    }

    fn is_low(&mut self) -> Result<bool, Infallible> {
        Ok(!self.0.world().pin(self.1))
    }
}

impl pwm::ErrorType for Wire<ServoSignal> {
    type Error = Infallible;
}

impl pwm::SetDutyCycle for Wire<ServoSignal> {
    fn max_duty_cycle(&self) -> u16 {
        20_000
    }

    fn set_duty_cycle(&mut self, micros: u16) -> Result<(), Infallible> {
        self.0.world().set_servo_pulse(micros);
        Ok(())
    }
}

impl spi::ErrorType for Wire<Bus> {
    type Error = Infallible;
}

impl spi::SpiDevice for Wire<Bus> {
    /// Each operation reaches the chips as a frame of its own.
    fn transaction(&mut self, operations: &mut [Operation<'_, u8>]) -> Result<(), Infallible> {
        let mut world = self.0.world();
        let mut exchange = |frame: &mut [u8]| match self.1 {
            Bus::Reeds => world.exchange_with_reeds(frame),
            Bus::Leds => world.write_to_leds(frame),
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
        let acknowledged = |operation: &mut i2c::Operation<'_>| match operation {
            i2c::Operation::Write(bytes) => self.0.world().write_i2c(address, bytes),
            i2c::Operation::Read(bytes) => self.0.world().read_i2c(address, bytes),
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
