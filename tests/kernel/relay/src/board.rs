//! The simulated board, wired as the manual says.

use std::time::{Duration, Instant};

use anyhow::{Result, bail, ensure};
use cyberchess_sim::wires::{Input, Output};
use cyberchess_sim::{Simulator, Spec};

use crate::channel::Event;

/// The aliases in machine.dts.
const LED_BUS: u8 = 0;
const REED_BUS: u8 = 4;
/// The bus's clock is not relayed, and these LEDs take any.
const LED_HERTZ: u32 = 2_000_000;
const SERVO_PERIOD_NS: u32 = 20_000_000;

pub struct Board {
    pub simulator: Simulator,
    pub spec: Spec,
    /// Rising edges of STEP, and servo pulses that were asked for: all that could have moved something.
    pub stirrings: u64,
    reeds_plugged: bool,
    clocks_plugged: bool,
    /// When the last event was answered, and the kernel's time of it.
    last_event: (Instant, Duration),
}

impl Board {
    pub fn new() -> Self {
        // guest/board.toml describes the same build.
        let spec = Spec { steps_per_mm: [4.0; 2], ..Spec::default() };
        Self {
            simulator: Simulator::new(spec.clone()),
            spec,
            stirrings: 0,
            reeds_plugged: true,
            clocks_plugged: true,
            last_event: (Instant::now(), Duration::ZERO),
        }
    }

    /// Returns whether the event was taken, or an error if it would be wrong on any board.
    pub fn answer(&mut self, time: Duration, event: Event<'_>) -> Result<bool> {
        self.last_event = (Instant::now(), time);
        self.simulator.advance_to(time);
        let mut world = self.simulator.world();
        match event {
            Event::SetPin { line, high } => {
                let pin = output(line)?;
                self.stirrings += u64::from(high && matches!(pin, Output::Step(_)));
                world.set_pin(pin, high);
            }
            Event::GetPin { line, level } => *level = world.pin(input(line)?).into(),
            Event::Spi { bus: REED_BUS, frame } if self.reeds_plugged => world.exchange_with_reeds(frame),
            Event::Spi { bus: REED_BUS, frame } => frame.fill(0),
            Event::Spi { bus: LED_BUS, frame } => world.write_to_leds(frame, LED_HERTZ),
            Event::Spi { bus, .. } => bail!("nothing is wired to SPI bus {bus}"),
            Event::I2c { address, bytes } => return Ok(self.clocks_plugged && world.write_i2c(address, bytes)),
            Event::Pwm { period_ns, pulse_ns } => {
                ensure!(pulse_ns == 0 || period_ns == SERVO_PERIOD_NS, "the servo's period is {period_ns} ns");
                self.stirrings += u64::from(pulse_ns != 0);
                world.set_servo_pulse((pulse_ns / 1_000).try_into()?);
            }
        }
        Ok(true)
    }

    /// A servo goes on swinging when the wires have fallen silent. While they are busy only the kernel sets the time.
    pub fn pass_idle_time(&self) {
        let (answered, time) = self.last_event;
        self.simulator.advance_to(time + answered.elapsed().saturating_sub(Duration::from_millis(500)));
    }

    /// Does what a line of the test asks.
    pub fn obey(&mut self, order: &str) -> Result<()> {
        match order.split_once(' ') {
            Some(("lift", cell)) => self.simulator.world().lift(cell.parse()?)?,
            Some(("place", cell)) => self.simulator.world().place(cell.parse()?)?,
            Some((verb @ ("plug" | "unplug"), "reeds")) => self.reeds_plugged = verb == "plug",
            Some((verb @ ("plug" | "unplug"), "clocks")) => self.clocks_plugged = verb == "plug",
            _ => bail!("unknown order: {order}"),
        }
        Ok(())
    }
}

fn output(line: u8) -> Result<Output> {
    Ok(match line {
        12 => Output::Electromagnet,
        22 => Output::Step(0),
        23 => Output::Direction(0),
        24 => Output::Step(1),
        25 => Output::Direction(1),
        26 => Output::Enable(0),
        _ => bail!("GPIO {line} was driven"),
    })
}

fn input(line: u8) -> Result<Input> {
    Ok(match line {
        16 => Input::EndStop(0),
        17 => Input::EndStop(1),
        27 => Input::NotFault,
        _ => bail!("GPIO {line} was read"),
    })
}
