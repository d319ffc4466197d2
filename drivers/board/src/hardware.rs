//! The board's parts, put together from whatever wires there are.

use cyberchess_chips::adxl345::Adxl345;
use cyberchess_chips::apa102::Apa102;
use cyberchess_chips::contact::GroundedContact;
use cyberchess_chips::electromagnet::Electromagnet;
use cyberchess_chips::gpio_matrix::GpioMatrix;
use cyberchess_chips::ht16k33::Ht16k33Pair;
use cyberchess_chips::icm7211::Icm7211Pair;
use cyberchess_chips::mcp23017::Mcp23017;
use cyberchess_chips::multiplexers::Multiplexers;
use cyberchess_chips::parts::{Accelerometer, Clocks, Contact, Leds, Magnet, Motors};
use cyberchess_chips::reed_matrix::ReedMatrix;
use cyberchess_chips::servo::Servo;
use cyberchess_chips::step_dir::{Axis, Enable, StepDirPair};
use cyberchess_chips::tlc5930::{PinLink, SpiLink, Tlc5930};
use cyberchess_chips::tlc59711::Tlc59711;
use cyberchess_chips::ws2812::Ws2812;
use cyberchess_table::Seat;
use embedded_hal::digital::PinState;

use crate::config::{ClockChip, Config, LedChip, MagnetKind, Part, ReedChip, Tlc5930Link};
use crate::controller::Controller;
use crate::sensing::Sensors;
use crate::wiring::{Bus, Output, Wiring, WiringError};

/// A part that a game can do without.
pub struct Optional<Part: ?Sized> {
    part: Option<Box<Part>>,
    /// Why it does not work, if it is fitted and does not.
    pub trouble: Option<String>,
}

impl<Part: ?Sized> Optional<Part> {
    fn new(opened: Result<Option<Box<Part>>, WiringError>) -> Self {
        let trouble = opened.as_ref().err().map(ToString::to_string);
        trouble.iter().for_each(|trouble| tracing::warn!("going on without a part: {trouble}"));
        Self { part: opened.ok().flatten(), trouble }
    }

    pub fn is_fitted(&self) -> bool {
        self.part.is_some() || self.trouble.is_some()
    }

    /// Uses the part, if it is there. A failure is logged once, and remembered until the part works again.
    pub fn attempt<T>(
        &mut self,
        action: impl FnOnce(&mut Part) -> Result<T, cyberchess_chips::ChipError>,
    ) -> Option<T> {
        let outcome = action(self.part.as_mut()?);
        let trouble = outcome.as_ref().err().map(ToString::to_string);
        trouble.iter().filter(|_| self.trouble.is_none()).for_each(|trouble| tracing::warn!("{trouble}"));
        self.trouble = trouble;
        outcome.ok()
    }
}

/// The two halves of a glove.
pub struct GloveParts {
    pub accelerometer: Box<dyn Accelerometer>,
    pub pinch: Box<dyn Contact>,
}

/// The drivers of one build, apart from the motors, which belong to whatever times their steps.
pub struct Hardware {
    pub magnet: Box<dyn Magnet>,
    pub reeds: Option<Box<dyn Sensors>>,
    pub leds: Optional<dyn Leds>,
    pub clocks: Optional<dyn Clocks>,
    pub gloves: [Optional<GloveParts>; 2],
    pub button: Optional<dyn Contact>,
}

/// Each part comes from the controller if it is wired to that, and from the computer's own wires otherwise.
pub fn assemble(
    wiring: &impl Wiring,
    controller: Option<&Controller>,
    config: &Config,
) -> Result<Hardware, WiringError> {
    let controlling = |part| controller.filter(|_| config.on_controller(part)).cloned().map(Box::new);
    let magnet = controlling(Part::Magnet).map_or_else(|| magnet(wiring, config), |magnet| Ok(magnet))?;
    let reeds = controlling(Part::Reeds).map_or_else(|| reeds(wiring, config), |reeds| Ok(Some(reeds)))?;
    let leds = Optional::new(controlling(Part::Leds).map_or_else(|| leds(wiring, config), |leds| Ok(Some(leds))));
    let clocks = Optional::new(clocks(wiring, config));
    let gloves = Seat::BOTH.map(|seat| Optional::new(glove(wiring, config, seat)));
    let button = Optional::new(config.has_button().then(|| contact(wiring, config.pins.button)).transpose());
    Ok(Hardware { magnet, reeds, leds, clocks, gloves, button })
}

fn magnet(wiring: &impl Wiring, Config { magnet, pins, .. }: &Config) -> Result<Box<dyn Magnet>, WiringError> {
    Ok(match magnet.kind {
        MagnetKind::Servo => Box::new(Servo::new(wiring.servo()?, magnet.lowered_us, magnet.raised_us)),
        MagnetKind::Electromagnet => Box::new(Electromagnet(wiring.output(pins.electromagnet, Output::LOW)?)),
    })
}

fn contact(wiring: &impl Wiring, pin: u32) -> Result<Box<dyn Contact>, WiringError> {
    Ok(Box::new(GroundedContact::new(wiring.input(pin)?)))
}

fn glove(wiring: &impl Wiring, config: &Config, seat: Seat) -> Result<Option<Box<GloveParts>>, WiringError> {
    let Some(glove) = config.glove(seat) else { return Ok(None) };
    let bus = wiring.i2c(&glove.device, &format!("{seat}_glove.device"))?;
    let accelerometer = Box::new(Adxl345::new(bus, config.glove_addresses()[seat as usize]));
    Ok(Some(Box::new(GloveParts { accelerometer, pinch: contact(wiring, config.pins.pinch(seat))? })))
}

fn outputs<W: Wiring>(wiring: &W, pins: &[u32], kind: Output) -> Result<Vec<W::Output>, WiringError> {
    pins.iter().map(|pin| wiring.output(*pin, kind)).collect()
}

fn inputs<W: Wiring>(wiring: &W, pins: &[u32]) -> Result<Vec<W::Input>, WiringError> {
    pins.iter().map(|pin| wiring.input(*pin)).collect()
}

pub fn motors(
    wiring: &impl Wiring,
    Config { pins, gantry, steps, .. }: &Config,
) -> Result<Box<dyn Motors>, WiringError> {
    let (enable_pins, on) = pins.enable();
    let on = PinState::from(on);
    let enable = Enable { pins: outputs(wiring, &enable_pins, Output::Driven(!on))?, on };
    let not_fault = gantry.fault_line.then(|| wiring.input(pins.not_fault)).transpose()?;
    let axis = |axis: usize| {
        Ok(Axis {
            step: wiring.output([pins.x_step, pins.y_step][axis], Output::LOW)?,
            direction: wiring.output([pins.x_dir, pins.y_dir][axis], Output::LOW)?,
            reversed: [gantry.reverse_x, gantry.reverse_y][axis],
            end_stop: wiring.input([pins.x_end_stop, pins.y_end_stop][axis])?,
            pressed: gantry.end_stops_pressed.each()[axis].into(),
        })
    };
    Ok(Box::new(StepDirPair::new([axis(0)?, axis(1)?], enable, not_fault, steps.pulse_us, wiring.step_delay())))
}

fn reeds(wiring: &impl Wiring, Config { pins, reeds, .. }: &Config) -> Result<Option<Box<dyn Sensors>>, WiringError> {
    let (delay, settle_us) = (wiring.scan_delay(), reeds.settle_us);
    Ok(Some(match reeds.chip {
        ReedChip::None => return Ok(None),
        ReedChip::Mcp23s17 => Box::new(ReedMatrix::new(wiring.spi(Bus::Reeds)?, delay)),
        ReedChip::Hc4067 | ReedChip::Hc4051 => {
            let selects = outputs(wiring, &pins.reed_selects, Output::LOW)?;
            let enables = outputs(wiring, &pins.reed_enables, Output::Driven(PinState::High))?;
            Box::new(Multiplexers { selects, enables, signals: inputs(wiring, &pins.reed_signals)?, delay, settle_us })
        }
        ReedChip::Gpio => {
            let rows = outputs(wiring, &pins.reed_rows, Output::OpenDrain)?;
            Box::new(GpioMatrix { rows, columns: inputs(wiring, &pins.reed_columns)?, delay, settle_us })
        }
        ReedChip::Mcp23017 => {
            let bus = wiring.i2c(&reeds.i2c_device, "reeds.i2c_device")?;
            Box::new(Mcp23017 { bus, addresses: reeds.addresses.clone() })
        }
    }))
}

fn leds(wiring: &impl Wiring, config: &Config) -> Result<Option<Box<dyn Leds>>, WiringError> {
    let codes = || config.tlc5930.codes().map_err(|key| WiringError(format!("tlc5930.{key} is not set")));
    Ok(Some(match (config.leds.chip, config.tlc5930.link) {
        (LedChip::None, _) => return Ok(None),
        (LedChip::Tlc59711, _) => Box::new(Tlc59711::new(wiring.spi(Bus::Leds)?)),
        (LedChip::Apa102, _) => Box::new(Apa102::new(wiring.spi(Bus::Leds)?)),
        (LedChip::Ws2812, _) => Box::new(Ws2812(wiring.spi(Bus::Leds)?)),
        (LedChip::Tlc5930, Tlc5930Link::Spi) => Box::new(Tlc5930::new(SpiLink(wiring.spi(Bus::Leds)?), codes()?)),
        (LedChip::Tlc5930, Tlc5930Link::Gpio) => {
            let data = wiring.output(config.pins.led_data, Output::LOW)?;
            let strobe = wiring.output(config.pins.led_strobe, Output::LOW)?;
            Box::new(Tlc5930::new(
                PinLink::new(data, strobe, wiring.scan_delay(), config.tlc5930.edge_spacing_ns),
                codes()?,
            ))
        }
    }))
}

fn clocks(wiring: &impl Wiring, config: &Config) -> Result<Option<Box<dyn Clocks>>, WiringError> {
    let addresses = config.clock_addresses();
    let bus = || wiring.i2c(&config.clocks.device, "clocks.device");
    Ok(Some(match config.clock_chip() {
        ClockChip::None => return Ok(None),
        ClockChip::Ht16k33 => Box::new(Ht16k33Pair { bus: bus()?, addresses, brightness: config.clocks.brightness }),
        ClockChip::Icm7211 => {
            Box::new(Icm7211Pair { bus: bus()?, address: addresses[0], mirrored: config.clocks.mirrored })
        }
    }))
}
