//! Takes over what a configuration of Klipper's says of a controller and two motors, or tells why that cannot be done.

use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;

use super::description::{Description, per_axis, quoted};
use super::pin_names::PinOwner;
use super::printer_cfg::PrinterCfg;

const STEPPERS: [&str; 2] = ["stepper_x", "stepper_y"];
/// Sections for chips that set the motors' current.
const CURRENT_SETTERS: [&str; 5] = ["ad5206", "dac084s085", "mcp4018", "mcp4451", "mcp4728"];
/// The sections that switch a load, each with the key of its pin, from the likeliest for a magnet on.
const LOADS: [(&str, &str); 6] = [
    ("extruder", "heater_pin"),
    ("heater_bed", "heater_pin"),
    ("heater_generic", "heater_pin"),
    ("fan", "pin"),
    ("heater_fan", "pin"),
    ("controller_fan", "pin"),
];
/// The keys of a stepper's section.
const STEPPER_KEYS: [&str; 17] = [
    "step_pin",
    "dir_pin",
    "enable_pin",
    "rotation_distance",
    "microsteps",
    "full_steps_per_rotation",
    "gear_ratio",
    "step_pulse_duration",
    "endstop_pin",
    "position_min",
    "position_endstop",
    "position_max",
    "homing_speed",
    "homing_retract_dist",
    "homing_retract_speed",
    "second_homing_speed",
    "homing_positive_dir",
];
const SPI_DRIVERS: [&str; 4] = ["tmc2130", "tmc2240", "tmc2660", "tmc5160"];
const USUAL_PULSE_US: f64 = 5.0;

/// What is left to know of the machine, once its settings are in a description.
pub struct Printer {
    pub pin_owner: PinOwner,
    /// The heaters and fans that could switch an electromagnet, each with its pin.
    pub outputs: Vec<(String, String)>,
    pub remarks: Vec<String>,
    /// What its header says of building the firmware.
    pub building_notes: Vec<String>,
}

struct Pin {
    name: String,
    is_inverted: bool,
}

struct Reader<'a> {
    cfg: &'a PrinterCfg,
    /// The section of the controller that has the motors, and the prefix of its pins.
    mcu: String,
    prefix: String,
    description: &'a mut Description,
    remarks: Vec<String>,
}

impl Printer {
    pub fn describe(cfg: PrinterCfg, description: &mut Description) -> Result<Self> {
        let kinematics = cfg.require("printer", "kinematics")?.to_lowercase();
        ensure!(
            ["cartesian", "corexy"].contains(&kinematics.as_str()),
            "its kinematics are {kinematics}, and only cartesian and corexy can be driven"
        );
        description.set("gantry.kinematics", quoted(&kinematics));
        let (prefix, _) = split_pin(cfg.require("stepper_x", "step_pin")?);
        let mcu = if prefix == "mcu" { prefix.clone() } else { format!("mcu {prefix}") };
        let mut reader = Reader { cfg: &cfg, mcu, prefix, description, remarks: Vec::new() };
        reader.port()?;
        reader.motors()?;
        reader.drivers()?;
        reader.end_stops()?;
        reader.held_pins()?;
        let chip = reader.simulated_chip()?;
        reader.description.set("simulator.chip", quoted(chip));
        let outputs = reader.outputs();
        reader.reserve_pins();
        reader.remark_on_the_rest()?;
        Ok(Self {
            pin_owner: if chip == "atmega328p" { PinOwner::SmallArduino } else { PinOwner::OtherController },
            outputs,
            remarks: reader.remarks,
            building_notes: cfg.header.clone(),
        })
    }
}

/// A pin's chip in lower case, and its name, without the marks for pulls and inversion.
fn split_pin(written: &str) -> (String, &str) {
    let bare = written.trim_start_matches(['^', '~', '!', ' ']);
    let (chip, name) = bare.split_once(':').unwrap_or(("mcu", bare));
    (chip.trim().to_lowercase(), name.trim())
}

fn both<T>(read: impl FnMut(&str) -> Result<T>) -> Result<[T; 2]> {
    let [x, y] = STEPPERS.map(read);
    Ok([x?, y?])
}

impl Reader<'_> {
    fn parse_pin(&self, written: &str) -> Result<Pin> {
        let (chip, name) = split_pin(written);
        ensure!(
            !chip.contains(' ') && !name.contains(' '),
            "\"{written}\" is no single pin: is the next line indented?"
        );
        ensure!(
            chip == self.prefix,
            "{written} is not on the controller that has the x motor, and only one can be used"
        );
        ensure!(!written.contains('~'), "{written} is pulled down, and inputs are always pulled up here");
        let aliases = self.cfg.sections_of("board_pins").flat_map(|section| self.cfg.values(section));
        let mut aliases = aliases.flat_map(|(_, list)| list.split(',')).filter_map(|alias| alias.split_once('='));
        let name = aliases.find(|(alias, _)| alias.trim() == name).map_or(name, |(_, pin)| pin.trim());
        let is_pin = name.starts_with(['P', 'g']) && name.ends_with(|last: char| last.is_ascii_digit());
        ensure!(is_pin, "{written} is no pin of a chip: write it as PB5, P1.24 or gpio5");
        Ok(Pin { name: name.into(), is_inverted: written.contains('!') })
    }

    fn pin(&self, section: &str, key: &str) -> Result<Pin> {
        self.parse_pin(self.cfg.require(section, key)?).with_context(|| format!("{key} under [{section}]"))
    }

    /// One from each of two sections, or from neither.
    fn optional_pins(&self, sections: [&str; 2], key: &str) -> Result<Vec<Pin>> {
        if sections.iter().all(|section| self.cfg.get(section, key).is_none()) {
            return Ok(Vec::new());
        }
        sections.iter().map(|section| self.pin(section, key)).collect()
    }

    fn take_pin(&mut self, key: &str, pin: &Pin) -> Result<()> {
        self.description.clash(&[quoted(&pin.name)]).map_or(Ok(()), |clash| bail!("{clash} It cannot be {key} too"))?;
        self.description.set_pin(&format!("controller.pins.{key}"), quoted(&pin.name));
        Ok(())
    }

    /// A pin that both motors share is named once.
    fn take_pins(&mut self, key: &str, pins: &[Pin]) -> Result<()> {
        let names = pins.iter().map(|pin| quoted(&pin.name)).unique().collect_vec();
        self.description.clash(&names).map_or(Ok(()), |clash| bail!("{clash} It cannot be {key} too"))?;
        if !names.is_empty() {
            self.description.set_pins(&format!("controller.pins.{key}"), names);
        }
        Ok(())
    }

    fn port(&mut self) -> Result<()> {
        let get = |key| self.cfg.get(&self.mcu, key);
        ensure!(
            get("canbus_uuid").is_none(),
            "its controller is on a CAN bus: build the firmware for USB, and give its serial port"
        );
        ensure!(
            get("restart_method") != Some("cheetah"),
            "a Cheetah's reset circuit needs signals on its port that CyberChess does not give"
        );
        let port = get("serial").unwrap_or_default();
        ensure!(!port.starts_with("/dev/rpmsg"), "its motors are on a BeagleBone's PRU, which has no serial port");
        if port.starts_with('/') {
            self.description.set("controller.device", quoted(port));
            if !std::path::Path::new(port).exists() {
                self.remarks.push(format!("Its port {port} is not on this computer. Once it is plugged in, set controller.device to its name in /dev/serial/by-id."));
            }
        }
        if get("baud").is_some() {
            self.description.set("controller.baud", self.cfg.number(&self.mcu, "baud", None)?);
        }
        Ok(())
    }

    fn motors(&mut self) -> Result<()> {
        let cfg = self.cfg;
        if let Some(extra) = cfg.sections().find(|name| ["stepper_x1", "stepper_y1"].contains(name)) {
            bail!("[{extra}] is a second motor on one axis: wire both to one driver, and take that section out");
        }
        self.description.set("gantry.steps_per_mm", per_axis(both(|stepper| steps_per_mm(cfg, stepper))?));
        for (stepper, axis) in STEPPERS.into_iter().zip(["x", "y"]) {
            let (step, direction) = (self.pin(stepper, "step_pin")?, self.pin(stepper, "dir_pin")?);
            ensure!(!step.is_inverted, "step_pin under [{stepper}] is inverted, and only high step pulses can be sent");
            self.take_pin(&format!("{axis}_step"), &step)?;
            self.take_pin(&format!("{axis}_dir"), &direction)?;
            self.description.set(&format!("gantry.reverse_{axis}"), direction.is_inverted);
        }
        let enables = self.optional_pins(STEPPERS, "enable_pin")?;
        if enables.is_empty() {
            self.remarks.push("It has no enable_pin, so the motors are taken to be always on.".into());
        }
        ensure!(
            enables.iter().map(|pin| pin.is_inverted).all_equal(),
            "one motor's enable_pin is inverted and the other's is not"
        );
        self.take_pins(if enables.iter().all(|pin| pin.is_inverted) { "not_enable" } else { "not_sleep" }, &enables)?;
        let [x, y] = both(|stepper| cfg.number(stepper, "step_pulse_duration", Some(0.0)))?;
        let pulse_us = (x.max(y) * 1e9).round() / 1e3;
        if pulse_us > USUAL_PULSE_US {
            self.description.set("steps.pulse_us", pulse_us.ceil());
        }
        Ok(())
    }

    /// The section of a motor's Trinamic driver.
    fn driver_of(&self, stepper: &str) -> Option<&str> {
        self.cfg.sections().find(|name| name.starts_with("tmc") && name.split(' ').nth(1) == Some(stepper))
    }

    fn drivers(&mut self) -> Result<()> {
        let cfg = self.cfg;
        let sets_current = |name: &&str| {
            let (kind, label) = name.split_once(' ').unwrap_or((name, ""));
            let is_pwm = kind == "output_pin" && cfg.get(name, "pwm").is_some_and(is_true);
            CURRENT_SETTERS.contains(&kind)
                || (is_pwm && ["current", "motor", "stepper"].iter().any(|word| label.contains(word)))
        };
        if let Some(section) = cfg.sections().find(sets_current) {
            bail!(
                "its motors' current is set through [{section}], which CyberChess cannot do. It sets up a TMC2208 or TMC2209, and leaves drivers with a screw as they are"
            );
        }
        let [x, y] = match STEPPERS.map(|stepper| self.driver_of(stepper).map(str::to_owned)) {
            [Some(x), Some(y)] => [x, y],
            [None, None] => {
                self.remarks.push("It sets no driver up. If yours are TMC2208s or TMC2209s in UART mode, give the file their sections, and start again.".into());
                return Ok(());
            }
            _ => bail!("only one of its motors has a Trinamic section, and both drivers must be of one kind"),
        };
        let sections = [x.as_str(), y.as_str()];
        let chip = sections.iter().filter_map(|name| name.split(' ').next()).all_equal_value().ok();
        let chip = chip.context("its two motors have drivers of different kinds")?;
        let how = if SPI_DRIVERS.contains(&chip) { "set up over SPI" } else { "not known" };
        ensure!(
            ["tmc2208", "tmc2209"].contains(&chip),
            "its {} drivers are {how}, and CyberChess sets up only a TMC2208 or TMC2209, over their UART",
            chip.to_uppercase()
        );
        ensure!(
            sections.iter().all(|name| cfg.get(name, "select_pins").is_none()),
            "its drivers' UART goes through a multiplexer (select_pins), which CyberChess cannot switch"
        );
        let numbers = |key, default| anyhow::Ok([cfg.number(&x, key, default)?, cfg.number(&y, key, default)?]);
        let [ohms, y_ohms] = numbers("sense_resistor", Some(0.11))?;
        ensure!(ohms == y_ohms, "its two drivers have different sense resistors");
        self.description.set("drivers.chip", quoted(chip));
        self.description.set("drivers.current_a", per_axis(numbers("run_current", None)?));
        self.description.set("drivers.sense_ohms", ohms);
        self.description.set("drivers.microsteps", per_axis(both(|stepper| cfg.number(stepper, "microsteps", None))?));
        self.description.set("drivers.addresses", per_axis(numbers("uart_address", Some(0.0))?));
        let is_quiet = numbers("stealthchop_threshold", Some(0.0))?.iter().all(|speed| *speed > 0.0);
        self.description.set("drivers.quiet", is_quiet || self.homes_by_stall()?);
        if self.homes_by_stall()? {
            self.remarks.push("It homes by stall, for which the drivers stay in quiet mode.".into());
            self.description.set("drivers.stall_threshold", per_axis(numbers("driver_sgthrs", None)?));
        }
        self.take_pins("driver_uart", &[self.pin(&x, "uart_pin")?, self.pin(&y, "uart_pin")?])?;
        self.take_pins("driver_tx", &self.optional_pins(sections, "tx_pin")?)
    }

    fn homes_by_stall(&self) -> Result<bool> {
        let [x, y] = both(|stepper| Ok(self.cfg.require(stepper, "endstop_pin")?.contains("virtual_endstop")))?;
        ensure!(x == y, "one axis homes by stall and the other by a switch, and both must do the same");
        Ok(x)
    }

    fn end_stops(&mut self) -> Result<()> {
        let (cfg, by_stall) = (self.cfg, self.homes_by_stall()?);
        let pins = both(|stepper| match self.driver_of(stepper).filter(|_| by_stall) {
            Some(driver) => self.pin(driver, "diag_pin"),
            None => self.pin(stepper, "endstop_pin"),
        })?;
        self.take_pin("x_end_stop", &pins[0])?;
        self.take_pin("y_end_stop", &pins[1])?;
        let levels = pins.map(|pin| quoted(if pin.is_inverted { "low" } else { "high" }));
        self.description.set("gantry.end_stops_pressed", per_axis(levels));
        let [is_right, is_far] = both(|stepper| homes_at_the_far_end(cfg, stepper))?;
        self.description.set("gantry.home_x", quoted(if is_right { "right" } else { "left" }));
        self.description.set("gantry.home_y", quoted(if is_far { "far" } else { "near" }));
        self.description.set("gantry.fault_line", false);
        if by_stall {
            self.description.set("gantry.homing_speed", cfg.number("stepper_x", "homing_speed", Some(20.0))?);
        }
        Ok(())
    }

    /// Some boards need a pin held to power their motors, to choose their microsteps, or to show up on USB.
    fn held_pins(&mut self) -> Result<()> {
        let cfg = self.cfg;
        let fixed = cfg.sections_of("static_digital_output").filter_map(|section| cfg.get(section, "pins"));
        let is_switched_on = |section: &&str| {
            !cfg.get(section, "pwm").is_some_and(is_true)
                && cfg.number(section, "value", Some(0.0)).is_ok_and(|value| value > 0.0)
        };
        let switched_on =
            cfg.sections_of("output_pin").filter(is_switched_on).filter_map(|section| cfg.get(section, "pin"));
        let written = fixed.flat_map(|list| list.split(',')).chain(switched_on).map(str::trim);
        let own = written.filter(|pin| !pin.is_empty() && split_pin(pin).0 == self.prefix);
        let pins: Vec<Pin> = own.map(|pin| self.parse_pin(pin)).try_collect()?;
        let (low, high): (Vec<_>, Vec<_>) = pins.into_iter().partition(|pin| pin.is_inverted);
        self.take_pins("held_high", &high)?;
        self.take_pins("held_low", &low)
    }

    /// Each heater and fan, with its section.
    fn loads(&self) -> Vec<(String, Pin)> {
        let sections =
            LOADS.iter().flat_map(|(kind, key)| self.cfg.sections_of(kind).map(move |section| (section, key)));
        sections.filter_map(|(section, key)| Some((section.to_owned(), self.pin(section, key).ok()?))).collect()
    }

    fn outputs(&mut self) -> Vec<(String, String)> {
        let mut outputs = Vec::new();
        for (section, pin) in self.loads() {
            if pin.is_inverted {
                self.remarks
                    .push(format!("[{section}] is on while its pin is low, so it cannot switch a magnet safely."));
            } else if self.description.clash(&[quoted(&pin.name)]).is_none() {
                outputs.push((section.rsplit(' ').next().unwrap_or_default().into(), pin.name));
            }
        }
        outputs
    }

    /// A sensor's select on a heater's pin would switch that heater on.
    fn reserve_pins(&mut self) {
        for (section, pin) in self.loads() {
            self.description.reserve(quoted(&pin.name), format!("the output of [{section}]"));
        }
        // A header names the pins of the port first, as in "serial (on USART1 PA10/PA9)".
        let words = self.cfg.header.iter().flat_map(|line| line.split([' ', '(', ')', '"', ',']));
        let mut pairs = words.filter_map(|word| word.split_once('/'));
        if let Some((one, other)) = pairs.find(|(one, other)| self.parse_pin(one).and(self.parse_pin(other)).is_ok()) {
            [one, other]
                .into_iter()
                .for_each(|pin| self.description.reserve(quoted(pin), "the controller's port".into()));
        }
    }

    fn remark_on_the_rest(&mut self) -> Result<()> {
        let cfg = self.cfg;
        self.remarks
            .extend(cfg.missing.iter().map(|file| format!("It includes {file}, which is not there and is left out.")));
        for stepper in STEPPERS {
            let unknown = cfg.values(stepper).filter(|(key, _)| !STEPPER_KEYS.contains(key));
            self.remarks.extend(
                unknown
                    .map(|(key, _)| format!("{key} under [{stepper}] is not known, and is left out. Is it misspelt?")),
            );
        }
        let [x, y] = both(|stepper| {
            Ok(cfg.number(stepper, "position_max", None)? - cfg.number(stepper, "position_min", Some(0.0))?)
        })?;
        self.remarks.push(format!("As a printer, its carriage travels {x:.0} by {y:.0} mm."));
        Ok(())
    }

    /// The simulator's chip that names its pins as this one does.
    fn simulated_chip(&self) -> Result<&'static str> {
        let hints = [self.cfg.header.join(" "), self.cfg.get(&self.mcu, "serial").unwrap_or_default().into()];
        let hints = hints.concat().to_lowercase();
        let names = |words: &[&str]| words.iter().any(|word| hints.contains(word));
        let written =
            self.cfg.sections().flat_map(|section| self.cfg.values(section)).filter(|(key, _)| key.ends_with("pin"));
        let pins = written.filter_map(|(_, pin)| self.parse_pin(pin).ok()).map(|pin| pin.name).collect_vec();
        let highest_place = pins.iter().filter_map(|pin| pin.get(2..)?.parse::<u8>().ok()).max().unwrap_or(0);
        let step = self.pin("stepper_x", "step_pin")?.name;
        let signs = [
            ("rp2040", step.starts_with("gpio")),
            ("lpc176x", step.contains('.')),
            ("sam", highest_place > 15 && !names(&["stm32"])),
            ("stm32", highest_place > 7 || names(&["stm32"])),
            ("atmega328p", names(&["atmega328", "atmega168"])),
        ];
        Ok(signs.into_iter().find(|(_, fits)| *fits).map_or("atmega2560", |(chip, _)| chip))
    }
}

fn is_true(word: &str) -> bool {
    ["true", "yes", "on", "1"].contains(&word.to_lowercase().as_str())
}

fn steps_per_mm(cfg: &PrinterCfg, stepper: &str) -> Result<f64> {
    let steps =
        cfg.number(stepper, "full_steps_per_rotation", Some(200.0))? * cfg.number(stepper, "microsteps", None)?;
    let gears = cfg.get(stepper, "gear_ratio").unwrap_or("1:1").split(',').map(|pair| {
        let (driven, driving) = pair.split_once(':')?;
        Some(driven.trim().parse::<f64>().ok()? / driving.trim().parse::<f64>().ok()?)
    });
    let ratio =
        gears.product::<Option<f64>>().with_context(|| format!("gear_ratio under [{stepper}] is not as in 80:16"))?;
    let steps = steps * ratio / cfg.number(stepper, "rotation_distance", None)?;
    ensure!(
        (1.0..=1_000.0).contains(&steps),
        "[{stepper}] makes {steps:.0} steps to the millimetre, and from 1 to 1000 can be driven: change its microsteps"
    );
    Ok((steps * 1e4).round() / 1e4)
}

fn homes_at_the_far_end(cfg: &PrinterCfg, stepper: &str) -> Result<bool> {
    if let Some(word) = cfg.get(stepper, "homing_positive_dir") {
        return Ok(is_true(word));
    }
    let middle = (cfg.number(stepper, "position_min", Some(0.0))? + cfg.number(stepper, "position_max", None)?) / 2.0;
    Ok(cfg.number(stepper, "position_endstop", Some(0.0))? > middle)
}
