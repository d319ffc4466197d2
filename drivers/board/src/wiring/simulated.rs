//! The simulator's wires.

use std::path::Path;

use cyberchess_chips::tlc5930::Codes;
use cyberchess_sim::wires::{self, Elapse, I2cBus, Instantly, ServoSignal, Wire};
use cyberchess_sim::{ClockChip, LedChip, Simulator, Spec, Tlc5930Codes};
use glam::DVec2;

use super::{Bus, InputLine, OutputLine, Wiring, WiringError};
use crate::config::{self, Config};

/// A simulated board that is built as `config` says.
pub fn spec(config: &Config) -> Spec {
    Spec {
        pitch: config.table.pitch_mm,
        piece_width: config.router().clearance,
        steps_per_mm: config.gantry.steps_per_mm,
        core_xy: config.kinematics().core_xy,
        reversed: [config.gantry.reverse_x, config.gantry.reverse_y],
        end_stops: -DVec2::from(config.simulator.origin_mm.unwrap_or(config.gantry.origin_mm)),
        servo_us: [config.magnet.lowered_us, config.magnet.raised_us],
        swing: config.swing(),
        slip_speed: config.simulator.slip_speed.unwrap_or(f64::INFINITY),
        leds: match (config.leds.chip, config.tlc5930.codes()) {
            (config::LedChip::Apa102, _) => LedChip::Apa102,
            (config::LedChip::Tlc5930, Ok(Codes { grey_scale, last_channel_first, lowest_bit_first, .. })) => {
                LedChip::Tlc5930(Tlc5930Codes { grey_scale, last_channel_first, lowest_bit_first })
            }
            _ => LedChip::Tlc59711,
        },
        clocks: if config.clock_chip() == config::ClockChip::Icm7211 { ClockChip::Icm7211 } else { ClockChip::Ht16k33 },
        clock_addresses: config.clock_addresses(),
        glove_addresses: config.glove_addresses(),
        seed: config.simulator.seed,
    }
}

impl Wiring for Simulator {
    type Output = Wire<wires::Output>;
    type Input = Wire<wires::Input>;
    type Pwm = Wire<ServoSignal>;
    type Spi = Wire<wires::Bus>;
    type I2c = Wire<I2cBus>;
    type StepDelay = Wire<Elapse>;
    type ScanDelay = Instantly;

    fn output(&self, line: OutputLine) -> Result<Self::Output, WiringError> {
        let pin = match line {
            OutputLine::Step(motor) => wires::Output::Step(motor),
            OutputLine::Direction(motor) => wires::Output::Direction(motor),
            OutputLine::NotSleep => wires::Output::NotSleep,
            OutputLine::Electromagnet => wires::Output::Electromagnet,
            OutputLine::LedData => wires::Output::LedData,
            OutputLine::LedStrobe => wires::Output::LedStrobe,
        };
        Ok(Wire(self.clone(), pin))
    }

    fn input(&self, line: InputLine) -> Result<Self::Input, WiringError> {
        let pin = match line {
            InputLine::EndStop(axis) => wires::Input::EndStop(axis),
            InputLine::NotFault => wires::Input::NotFault,
            InputLine::Pinch(seat) => wires::Input::Pinch(seat),
            InputLine::Button => wires::Input::Button,
        };
        Ok(Wire(self.clone(), pin))
    }

    fn servo(&self) -> Result<Self::Pwm, WiringError> {
        Ok(Wire(self.clone(), ServoSignal))
    }

    fn spi(&self, bus: Bus) -> Result<Self::Spi, WiringError> {
        let bus = match bus {
            Bus::Reeds => wires::Bus::Reeds,
            Bus::Leds => wires::Bus::Leds,
        };
        Ok(Wire(self.clone(), bus))
    }

    fn i2c(&self, _: &Path, _: &str) -> Result<Self::I2c, WiringError> {
        Ok(Wire(self.clone(), I2cBus))
    }

    fn step_delay(&self) -> Self::StepDelay {
        Wire(self.clone(), Elapse)
    }

    fn scan_delay(&self) -> Self::ScanDelay {
        Instantly
    }
}
