//! Real wires: the GPIO character device, spidev, i2c-dev and sysfs PWM.

use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use cyberchess_table::Seat;
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{self, ErrorKind, PinState};
use gpiocdev::line::{Bias, Drive, Value};
use gpiocdev::{Chip, Request};
use linux_embedded_hal::spidev::{SpiModeFlags, Spidev, SpidevOptions};
use linux_embedded_hal::{I2cdev, SpidevDevice};

use super::sysfs_pwm::{self, SysfsPwm};
use super::udev::patiently;
use super::{Bus, Output, Wiring, WiringError};
use crate::config::{ClockChip, Config, PI_LABELS, ReedChip};

fn unopened<E: Display>(device: &Path, key: &str) -> impl Fn(E) -> WiringError {
    move |cause| WiringError(format!("cannot open {}: {cause}. Check {key}, and run \"cess doctor\"", device.display()))
}

fn find_gpio(config: &Config) -> Result<PathBuf, WiringError> {
    let wanted = config.pins.chip.as_deref().map_or(PI_LABELS.to_vec(), |label| vec![label]);
    let chips = gpiocdev::chip::chips().unwrap_or_default().into_iter();
    let labelled: Vec<_> =
        chips.filter_map(|path| Some((Chip::from_path(&path).ok()?.info().ok()?.label, path))).collect();
    labelled.iter().find(|(label, _)| wanted.contains(&label.as_str())).map(|(_, path)| path.clone()).ok_or_else(|| {
        let found: Vec<_> = labelled.iter().map(|(label, _)| label).collect();
        let wanted = wanted.join(" or ");
        WiringError(format!(
            "no GPIO chip is labelled {wanted}, among those that can be opened: {found:?}. Check pins.chip"
        ))
    })
}

/// The nodes that a build relies on, each with what it is for. Nothing is taken or driven.
pub fn device_nodes(config: &Config) -> Vec<(&'static str, Result<PathBuf, WiringError>)> {
    let mut nodes = match &config.controller {
        None => vec![("motor pins", find_gpio(config))],
        Some(controller) => vec![("controller", Ok(controller.device.clone()))],
    };
    if config.controller.is_some() && !config.lines().is_empty() {
        nodes.push(("pins", find_gpio(config)));
    }
    match config.reeds.chip {
        ReedChip::Mcp23s17 => nodes.push(("reeds", Ok(config.reeds.device.clone()))),
        ReedChip::Mcp23017 => nodes.push(("reeds", Ok(config.reeds.i2c_device.clone()))),
        ReedChip::Hc4067 | ReedChip::Hc4051 | ReedChip::Gpio | ReedChip::None => {}
    }
    if config.has_servo_on_pwm() {
        nodes.push(("servo", sysfs_pwm::find_chip(&config.magnet.pwm_device).map(|chip| chip.join("export"))));
    }
    if config.has_leds_on_spi() {
        nodes.push(("LEDs", Ok(config.leds.device.clone())));
    }
    if config.clock_chip() != ClockChip::None {
        nodes.push(("clocks", Ok(config.clocks.device.clone())));
    }
    nodes.extend(Seat::BOTH.iter().filter_map(|seat| Some(("glove", Ok(config.glove(*seat)?.device.clone())))));
    nodes
}

pub struct Linux<'a> {
    config: &'a Config,
    /// A build with a controller may need none, and a laptop has none.
    gpio: Result<PathBuf, WiringError>,
}

impl<'a> Linux<'a> {
    pub fn find(config: &'a Config) -> Result<Self, WiringError> {
        let gpio = if config.lines().is_empty() { find_gpio(config) } else { Ok(patiently(|| find_gpio(config))?) };
        Ok(Self { config, gpio })
    }

    fn line(&self, offset: u32, configure: impl FnOnce(&mut gpiocdev::request::Builder)) -> Result<Line, WiringError> {
        let mut builder = Request::builder();
        configure(builder.on_chip(self.gpio.clone()?).with_consumer("cess-hwd").with_line(offset));
        builder.request().map(Line).map_err(|cause| {
            WiringError(format!(
                "cannot take GPIO {offset}: {cause}. Check [pins], and that no overlay or program uses it"
            ))
        })
    }
}

impl Wiring for Linux<'_> {
    type Output = Line;
    type Input = Line;
    type Pwm = SysfsPwm;
    type Spi = SpidevDevice;
    type I2c = I2cdev;
    type StepDelay = Delay;
    type ScanDelay = Delay;

    fn output(&self, pin: u32, kind: Output) -> Result<Line, WiringError> {
        self.line(pin, |builder| match kind {
            Output::Driven(PinState::Low) => _ = builder.as_output(Value::Inactive),
            Output::Driven(PinState::High) => _ = builder.as_output(Value::Active),
            Output::OpenDrain => _ = builder.as_output(Value::Active).with_drive(Drive::OpenDrain),
        })
    }

    fn input(&self, pin: u32) -> Result<Line, WiringError> {
        self.line(pin, |builder| _ = builder.as_input().with_bias(Bias::PullUp))
    }

    fn servo(&self) -> Result<SysfsPwm, WiringError> {
        SysfsPwm::open(&self.config.magnet.pwm_device, self.config.magnet.pwm_channel)
    }

    fn spi(&self, bus: Bus) -> Result<SpidevDevice, WiringError> {
        let (device, speed_hz, key) = match bus {
            Bus::Reeds => (&self.config.reeds.device, self.config.reeds.speed_hz, "reeds.device"),
            Bus::Leds => (&self.config.leds.device, self.config.leds.speed(), "leds.device"),
        };
        let mut spi = patiently(|| Spidev::open(device)).map_err(unopened(device, key))?;
        let options =
            SpidevOptions::new().mode(SpiModeFlags::SPI_MODE_0).bits_per_word(8).max_speed_hz(speed_hz).build();
        spi.configure(&options).map_err(unopened(device, key))?;
        Ok(SpidevDevice(spi))
    }

    fn i2c(&self, device: &Path, key: &str) -> Result<I2cdev, WiringError> {
        patiently(|| I2cdev::new(device)).map_err(unopened(device, key))
    }

    fn step_delay(&self) -> Delay {
        Delay
    }

    fn scan_delay(&self) -> Delay {
        Delay
    }
}

/// One GPIO line.
pub struct Line(Request);

#[derive(Debug)]
pub struct LineError(#[expect(dead_code, reason = "embedded-hal shows errors through Debug")] gpiocdev::Error);

impl digital::Error for LineError {
    fn kind(&self) -> ErrorKind {
        ErrorKind::Other
    }
}

impl digital::ErrorType for Line {
    type Error = LineError;
}

impl digital::OutputPin for Line {
    fn set_low(&mut self) -> Result<(), LineError> {
        self.0.set_lone_value(Value::Inactive).map_err(LineError)
    }

    fn set_high(&mut self) -> Result<(), LineError> {
        self.0.set_lone_value(Value::Active).map_err(LineError)
    }
}

impl digital::InputPin for Line {
    fn is_high(&mut self) -> Result<bool, LineError> {
        Ok(self.0.lone_value().map_err(LineError)? == Value::Active)
    }

    fn is_low(&mut self) -> Result<bool, LineError> {
        self.is_high().map(|high| !high)
    }
}

/// Spins through waits that are shorter than a sleep's own overhead, and sleeps through the others.
pub struct Delay;

impl DelayNs for Delay {
    fn delay_ns(&mut self, nanos: u32) {
        let started = Instant::now();
        let span = Duration::from_nanos(nanos.into());
        if span > Duration::from_micros(20) {
            std::thread::sleep(span);
        }
        while started.elapsed() < span {
            std::hint::spin_loop();
        }
    }
}
