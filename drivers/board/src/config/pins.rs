use std::path::Path;

use cyberchess_table::Seat;
use serde::Deserialize;
use smart_default::SmartDefault;

use super::lights::OVERLAYS_LEDS;
use super::sensors::OVERLAYS_REEDS;
use super::{ClockChip, Config, LedChip, Level, Line, MagnetKind, Part, ReedChip, Role, Tlc5930Link, USUAL_I2C};

/// The header's GPIO controller on a Pi 4 and on a Pi 5. Its number varies between kernels; its label does not.
pub(crate) const PI_LABELS: [&str; 2] = ["pinctrl-bcm2711", "pinctrl-rp1"];
pub(super) const I2C_PINS: [u32; 2] = [2, 3];

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Pins {
    pub chip: Option<String>,
    #[default = 22]
    pub x_step: u32,
    #[default = 23]
    pub x_dir: u32,
    #[default = 24]
    pub y_step: u32,
    #[default = 25]
    pub y_dir: u32,
    #[default = 26]
    pub not_sleep: u32,
    pub not_enable: Vec<u32>,
    #[default = 27]
    pub not_fault: u32,
    #[default = 16]
    pub x_end_stop: u32,
    #[default = 17]
    pub y_end_stop: u32,
    #[default = 12]
    pub electromagnet: u32,
    pub reed_selects: Vec<u32>,
    pub reed_enables: Vec<u32>,
    pub reed_signals: Vec<u32>,
    pub reed_rows: Vec<u32>,
    pub reed_columns: Vec<u32>,
    #[default = 10]
    pub led_data: u32,
    #[default = 11]
    pub led_strobe: u32,
    #[default = 20]
    pub white_pinch: u32,
    #[default = 21]
    pub black_pinch: u32,
    #[default = 19]
    pub button: u32,
}

impl Pins {
    /// The pins that switch the motors on, and the level that does it.
    pub fn enable(&self) -> (Vec<u32>, Level) {
        if self.not_enable.is_empty() {
            (vec![self.not_sleep], Level::High)
        } else {
            (self.not_enable.clone(), Level::Low)
        }
    }

    pub fn pinch(&self, seat: Seat) -> u32 {
        [self.white_pinch, self.black_pinch][seat as usize]
    }
}

fn line(key: &'static str, pin: u32, role: Role) -> Line {
    Line { key, pin, role }
}

fn numbered(key: &'static str, pins: &[u32], role: fn(usize) -> Role) -> impl Iterator<Item = Line> {
    pins.iter().enumerate().map(move |(number, pin)| line(key, *pin, role(number)))
}

impl Config {
    pub(crate) fn lines(&self) -> Vec<Line> {
        let pins = &self.pins;
        let mut lines = self.lines_of_the_table();
        for (seat, key) in Seat::BOTH.into_iter().zip(["pins.white_pinch", "pins.black_pinch"]) {
            lines.extend(self.glove(seat).map(|_| line(key, pins.pinch(seat), Role::Pinch(seat))));
        }
        lines.extend(self.has_button().then(|| line("pins.button", pins.button, Role::Button)));
        lines
    }

    /// Those of the motors, the magnet, the sensors and the lights.
    pub(super) fn lines_of_the_table(&self) -> Vec<Line> {
        let pins = &self.pins;
        let mut lines = vec![
            line("pins.x_step", pins.x_step, Role::Step(0)),
            line("pins.x_dir", pins.x_dir, Role::Direction(0)),
            line("pins.y_step", pins.y_step, Role::Step(1)),
            line("pins.y_dir", pins.y_dir, Role::Direction(1)),
        ];
        let enable_key = if pins.not_enable.is_empty() { "pins.not_sleep" } else { "pins.not_enable" };
        lines.extend(numbered(enable_key, &pins.enable().0, Role::Enable));
        lines.extend(self.gantry.fault_line.then(|| line("pins.not_fault", pins.not_fault, Role::NotFault)));
        lines.push(line("pins.x_end_stop", pins.x_end_stop, Role::EndStop(0)));
        lines.push(line("pins.y_end_stop", pins.y_end_stop, Role::EndStop(1)));
        if self.magnet.kind == MagnetKind::Electromagnet {
            lines.push(line("pins.electromagnet", pins.electromagnet, Role::Electromagnet));
        }
        if self.reeds.chip.selects().is_some() {
            lines.extend(numbered("pins.reed_selects", &pins.reed_selects, Role::ReedSelect));
            lines.extend(numbered("pins.reed_enables", &pins.reed_enables, Role::ReedEnable));
            lines.extend(numbered("pins.reed_signals", &pins.reed_signals, Role::ReedInput));
        }
        if self.reeds.chip == ReedChip::Gpio {
            lines.extend(numbered("pins.reed_rows", &pins.reed_rows, Role::ReedRow));
            lines.extend(numbered("pins.reed_columns", &pins.reed_columns, Role::ReedInput));
        }
        if self.leds.chip == LedChip::Tlc5930 && self.tlc5930.link == Tlc5930Link::Gpio {
            lines.push(line("pins.led_data", pins.led_data, Role::LedData));
            lines.push(line("pins.led_strobe", pins.led_strobe, Role::LedStrobe));
        }
        lines.retain(|line| !line.role.part().is_some_and(|part| self.on_controller(part)));
        lines
    }

    /// The pins of a numbered kind as a builder calls them, wherever they are.
    pub(crate) fn pin_names(&self, role: fn(usize) -> Role) -> Vec<String> {
        let own = self.lines_of_the_table().into_iter().map(|line| (line.role, format!("GPIO {}", line.pin)));
        let named: Vec<_> = own.chain(self.controller_lines().into_iter().map(|line| (line.role, line.pin))).collect();
        (0..).map_while(|number| Some(named.iter().find(|(own, _)| *own == role(number))?.1.clone())).collect()
    }

    /// The level of the enable pins that switches the motors on.
    pub(crate) fn motors_run_at(&self) -> Level {
        match &self.controller {
            Some(controller) if controller.pins.not_enable.is_empty() => Level::High,
            Some(_) => Level::Low,
            None => self.pins.enable().1,
        }
    }

    pub(crate) fn has_servo_on_pwm(&self) -> bool {
        self.magnet.kind == MagnetKind::Servo && !self.on_controller(Part::Magnet)
    }

    pub(crate) fn has_leds_on_spi(&self) -> bool {
        let is_on_gpio = self.leds.chip == LedChip::Tlc5930 && self.tlc5930.link == Tlc5930Link::Gpio;
        self.leds.chip != LedChip::None && !is_on_gpio && !self.on_controller(Part::Leds)
    }

    /// Each chip on an I2C bus: the key of its address, its bus, and the address.
    pub(super) fn i2c_chips(&self) -> Vec<(&'static str, &Path, u8)> {
        let mut chips = Vec::new();
        if self.reeds.chip == ReedChip::Mcp23017 {
            let bus = self.reeds.i2c_device.as_path();
            chips.extend(self.reeds.addresses.iter().map(|address| ("reeds.addresses", bus, *address)));
        }
        let displays = match self.clock_chip() {
            ClockChip::Ht16k33 => 2,
            ClockChip::Icm7211 => 1,
            ClockChip::None => 0,
        };
        let addresses = self.clock_addresses().into_iter().take(displays);
        chips.extend(addresses.map(|address| ("clocks.addresses", self.clocks.device.as_path(), address)));
        for (seat, key) in Seat::BOTH.into_iter().zip(["white_glove.address", "black_glove.address"]) {
            let address = self.glove_addresses()[seat as usize];
            chips.extend(self.glove(seat).map(|glove| (key, glove.device.as_path(), address)));
        }
        chips
    }

    /// The buses in use whose pins are known: a Pi's usual ones, and those that the overlay sets up.
    pub(super) fn buses(&self) -> Vec<(&'static str, &'static [u32])> {
        if self.pins.chip.as_deref().is_some_and(|label| !PI_LABELS.contains(&label)) {
            return Vec::new();
        }
        let spi_pins = |device: &Path| -> &'static [u32] {
            match device.to_str() {
                Some(OVERLAYS_REEDS) => &[4, 5, 6, 7],
                Some(OVERLAYS_LEDS) => &[8, 10, 11],
                Some("/dev/spidev0.0" | "/dev/spidev0.1") => &[7, 8, 9, 10, 11],
                _ => &[],
            }
        };
        let has_i2c = self.i2c_chips().iter().any(|(_, bus, _)| *bus == Path::new(USUAL_I2C));
        let has_usual_servo = self.has_servo_on_pwm() && self.magnet.pwm_channel == 0;
        let buses = [
            (self.reeds.chip == ReedChip::Mcp23s17).then(|| ("the reeds' SPI bus", spi_pins(&self.reeds.device))),
            self.has_leds_on_spi().then(|| ("the LEDs' SPI bus", spi_pins(&self.leds.device))),
            has_i2c.then_some(("the I2C bus", &I2C_PINS)),
            has_usual_servo.then_some(("the servo's PWM", &[12])),
        ];
        buses.into_iter().flatten().collect()
    }
}
