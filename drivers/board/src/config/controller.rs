use std::path::PathBuf;
use std::time::Duration;

use serde::Deserialize;
use serde_with::{OneOrMany, serde_as};
use smart_default::SmartDefault;

use super::{Config, DriverChip, LedChip, Level, Line, MagnetKind, Part, ReedChip, Role};

#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct Controller {
    pub device: PathBuf,
    #[default = 250_000]
    pub baud: u32,
    pub lead_ms: Option<f64>,
    pub pins: ControllerPins,
}

/// By the chip's own names. An empty one is not there.
#[serde_as]
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct ControllerPins {
    pub x_step: String,
    pub x_dir: String,
    pub y_step: String,
    pub y_dir: String,
    #[serde_as(as = "OneOrMany<_>")]
    pub not_sleep: Vec<String>,
    #[serde_as(as = "OneOrMany<_>")]
    pub not_enable: Vec<String>,
    #[serde_as(as = "OneOrMany<_>")]
    pub driver_uart: Vec<String>,
    #[serde_as(as = "OneOrMany<_>")]
    pub driver_tx: Vec<String>,
    pub not_fault: String,
    pub x_end_stop: String,
    pub y_end_stop: String,
    pub magnet: String,
    pub reed_selects: Vec<String>,
    pub reed_enables: Vec<String>,
    pub reed_signals: Vec<String>,
    pub reed_rows: Vec<String>,
    pub reed_columns: Vec<String>,
    pub leds: String,
    pub held_high: Vec<String>,
    pub held_low: Vec<String>,
}

impl Config {
    /// The motors are on the controller if there is one, and each other part if its pins are named there.
    pub(crate) fn on_controller(&self, part: Part) -> bool {
        self.controller.as_ref().is_some_and(|Controller { pins, .. }| match part {
            Part::Motors => true,
            Part::Magnet => !pins.magnet.is_empty(),
            Part::Reeds => {
                let lists = [&pins.reed_selects, &pins.reed_signals, &pins.reed_rows, &pins.reed_columns];
                self.reeds.chip != ReedChip::None && lists.iter().any(|list| !list.is_empty())
            }
            Part::Leds => !pins.leds.is_empty() && self.leds.chip != LedChip::None,
        })
    }

    /// How far ahead a controller is told of a step or a servo's pulse, at the least.
    pub(crate) fn lead(&self) -> Duration {
        let set = self.controller.as_ref().and_then(|controller| controller.lead_ms);
        Duration::from_secs_f64(self.either(set, 10.0, 40.0) / 1e3)
    }

    pub(crate) fn controller_lines(&self) -> Vec<Line<String>> {
        let Some(Controller { pins, .. }) = &self.controller else { return Vec::new() };
        let mut lines = Vec::new();
        let mut add = |key, names: &[String], role: &dyn Fn(usize) -> Role| {
            lines.extend(names.iter().enumerate().map(|(number, name)| Line {
                key,
                pin: name.clone(),
                role: role(number),
            }));
        };
        let one = std::slice::from_ref;
        add("controller.pins.x_step", one(&pins.x_step), &|_| Role::Step(0));
        add("controller.pins.x_dir", one(&pins.x_dir), &|_| Role::Direction(0));
        add("controller.pins.y_step", one(&pins.y_step), &|_| Role::Step(1));
        add("controller.pins.y_dir", one(&pins.y_dir), &|_| Role::Direction(1));
        add("controller.pins.x_end_stop", one(&pins.x_end_stop), &|_| Role::EndStop(0));
        add("controller.pins.y_end_stop", one(&pins.y_end_stop), &|_| Role::EndStop(1));
        add("controller.pins.not_enable", &pins.not_enable, &Role::Enable);
        if pins.not_enable.is_empty() {
            add("controller.pins.not_sleep", &pins.not_sleep, &Role::Enable);
        }
        if self.drivers.chip != DriverChip::Plain {
            add("controller.pins.driver_uart", &pins.driver_uart, &Role::Uart);
            add("controller.pins.driver_tx", &pins.driver_tx, &Role::UartSender);
        }
        if self.gantry.fault_line && !pins.not_fault.is_empty() {
            add("controller.pins.not_fault", one(&pins.not_fault), &|_| Role::NotFault);
        }
        if self.on_controller(Part::Magnet) {
            let role = if self.magnet.kind == MagnetKind::Servo { Role::Servo } else { Role::Electromagnet };
            add("controller.pins.magnet", one(&pins.magnet), &|_| role);
        }
        if self.reeds.chip.selects().is_some() {
            add("controller.pins.reed_selects", &pins.reed_selects, &Role::ReedSelect);
            add("controller.pins.reed_enables", &pins.reed_enables, &Role::ReedEnable);
            add("controller.pins.reed_signals", &pins.reed_signals, &Role::ReedInput);
        }
        if self.reeds.chip == ReedChip::Gpio {
            add("controller.pins.reed_rows", &pins.reed_rows, &Role::ReedRow);
            add("controller.pins.reed_columns", &pins.reed_columns, &Role::ReedInput);
        }
        if self.on_controller(Part::Leds) {
            add("controller.pins.leds", one(&pins.leds), &|_| Role::Strip);
        }
        add("controller.pins.held_high", &pins.held_high, &|_| Role::Held(Level::High));
        add("controller.pins.held_low", &pins.held_low, &|_| Role::Held(Level::Low));
        lines
    }
}
