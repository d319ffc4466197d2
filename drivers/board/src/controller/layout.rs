//! The objects that a build needs in the firmware, and the commands that make them.

use std::time::Duration;

use cyberchess_chips::servo::PERIOD_US;
use cyberchess_klipper::{Command, Dictionary, Ticks};

use super::connection::{Outage, Talk};
use crate::config::{Config, Level, Line, Role};

/// Unless an electromagnet or a motion is renewed within this time, the firmware ends it. So neither outlasts the
/// computer by a second.
pub const LONGEST_UNRENEWED: Duration = Duration::from_millis(900);
/// The motors' current and a servo's pulses do no harm meanwhile, and are given longer, as a slow disk may need.
pub const LONGEST_IDLE: Duration = Duration::from_secs(2);
const SERVO_CYCLE: Duration = Duration::from_micros(PERIOD_US as u64);
const LED_PAUSE: Duration = Duration::from_micros(300);

/// An object's id is the place of its pin in the list.
pub struct Layout {
    pub config: Config,
    lines: Vec<Line<String>>,
}

impl Layout {
    pub fn new(config: &Config) -> Self {
        Self { config: config.clone(), lines: config.controller_lines() }
    }

    pub fn find(&self, role: Role) -> Option<i64> {
        self.lines.iter().position(|line| line.role == role).map(|place| place as i64)
    }

    /// Those of a numbered kind, in order.
    pub fn all(&self, role: fn(usize) -> Role) -> Vec<i64> {
        (0..).map_while(|number| self.find(role(number))).collect()
    }

    /// The object that stops both steppers together.
    pub fn trigger(&self) -> i64 {
        self.lines.len() as i64
    }

    /// Whether the pin for that is read as a voltage.
    pub fn is_analog(&self, role: Role, dictionary: &Dictionary) -> bool {
        match role {
            Role::ReedInput(_) => self.config.reeds.analog,
            Role::EndStop(_) => self.lines.iter().any(|line| line.role == role && dictionary.is_analog_only(&line.pin)),
            _ => false,
        }
    }

    /// The value of the enable pins that switches the motors on, or off.
    pub fn enable_value(&self, is_on: bool) -> i64 {
        (is_on == (self.config.motors_run_at() == Level::High)).into()
    }

    /// The level of an end stop's pin that stops the carriage.
    pub fn pressed_level(&self, axis: usize) -> Level {
        if self.config.homes_by_stall() { Level::High } else { self.config.gantry.end_stops_pressed.each()[axis] }
    }

    /// For each motor, what a step forward adds to the firmware's count.
    pub fn signs(&self) -> [i32; 2] {
        [self.config.gantry.reverse_x, self.config.gantry.reverse_y].map(|is_reversed| if is_reversed { -1 } else { 1 })
    }

    pub fn strip_bytes(&self) -> usize {
        3 * self.config.leds.chain(self.config.floor()).len()
    }

    /// Everything up to `finalize_config` in parts, each with what it is about. Or what the firmware lacks for it.
    pub fn commands(&self, dictionary: &Dictionary) -> Talk<Vec<(String, Vec<Command>)>> {
        self.lines.iter().try_for_each(|line| self.require_commands(dictionary, line))?;
        let pins: Vec<i64> = self.lines.iter().map(|line| self.pin(dictionary, line)).collect::<Talk<_>>()?;
        let whole = |commands| ("this build".to_owned(), commands);
        let mut parts = vec![whole(vec![Command::new("allocate_oids", &[("count", self.trigger() + 1)])])];
        for (oid, Line { key, pin, .. }) in self.lines.iter().enumerate() {
            parts.push((format!("{pin} for {key}"), self.object(oid, &pins, dictionary)?));
        }
        let trigger = Command::new("config_trsync", &[("oid", self.trigger())]);
        parts.push(whole(vec![trigger, Command::new("finalize_config", &[("crc", 0)])]));
        Ok(parts)
    }

    /// What makes one line's object. `pins` has the firmware's number for each line's pin.
    fn object(&self, oid: usize, pins: &[i64], dictionary: &Dictionary) -> Talk<Vec<Command>> {
        let (role, pin, hertz) = (self.lines[oid].role, pins[oid], dictionary.hertz()?);
        let ticks = |span| nominal_ticks(span, hertz);
        let micros = |micros: u32| ticks(Duration::from_micros(micros.into()));
        let pin_of = |role| self.find(role).map_or(pin, |oid| pins[oid as usize]);
        let make = |name, own: &[_]| Command::new(name, &[&[("oid", oid as i64), ("pin", pin)], own].concat());
        let output = |idle: i64, longest: Duration| {
            make("config_digital_out", &[("value", idle), ("default_value", idle), ("max_duration", ticks(longest))])
        };
        Ok(vec![match role {
            _ if self.is_analog(role, dictionary) => make("config_analog_in", &[]),
            Role::Step(motor) => {
                let (direction, pulse) = (pin_of(Role::Direction(motor)), micros(self.config.steps.pulse_us));
                let own = [("step_pin", pin), ("dir_pin", direction), ("invert_step", 0), ("step_pulse_ticks", pulse)];
                make("config_stepper", &own)
            }
            Role::Uart(uart) => {
                let (sender, bit) = (pin_of(Role::UartSender(uart)), ticks(uart_bit(dictionary)));
                make("config_tmcuart", &[("rx_pin", pin), ("pull_up", 1), ("tx_pin", sender), ("bit_time", bit)])
            }
            Role::Enable(_) => output(self.enable_value(false), LONGEST_IDLE),
            Role::Electromagnet => output(0, LONGEST_UNRENEWED),
            Role::Servo => {
                let cycle = make("set_digital_out_pwm_cycle", &[("cycle_ticks", servo_cycle(hertz))]);
                return Ok(vec![output(0, LONGEST_IDLE), cycle]);
            }
            Role::ReedSelect(_) | Role::Held(Level::Low) => output(0, Duration::ZERO),
            Role::ReedEnable(_) | Role::Held(Level::High) => output(1, Duration::ZERO),
            Role::ReedRow(_) => output((!self.config.reeds.analog).into(), Duration::ZERO),
            Role::EndStop(_) | Role::NotFault | Role::ReedInput(_) => make("config_endstop", &[("pull_up", 1)]),
            Role::Strip => {
                let longest_bit = micros(self.config.leds.longest_bit(dictionary.is_avr()));
                let size = ("data_size", self.strip_bytes() as i64);
                make("config_neopixel", &[size, ("bit_max_ticks", longest_bit), ("reset_min_ticks", ticks(LED_PAUSE))])
            }
            _ => return Ok(Vec::new()),
        }])
    }

    fn require_commands(&self, dictionary: &Dictionary, Line { key, role, .. }: &Line<String>) -> Talk {
        // With the optional feature that has them, as "make menuconfig" words it.
        let (needed, feature): (&[&str], _) = match role {
            _ if self.is_analog(*role, dictionary) => (&["config_analog_in", "query_analog_in"], Some("ADC")),
            Role::Uart(_) => (&["config_tmcuart", "tmcuart_send"], Some("Trinamic stepper motor driver UART")),
            Role::Strip => (&["config_neopixel", "neopixel_update", "neopixel_send"], Some("neopixel")),
            Role::Step(_) | Role::Direction(_) => (&STEPPER_COMMANDS, None),
            Role::EndStop(_) | Role::NotFault | Role::ReedInput(_) => {
                (&["config_endstop", "endstop_home", "endstop_query_state"], None)
            }
            _ => {
                (&["config_digital_out", "update_digital_out", "set_digital_out_pwm_cycle", "queue_digital_out"], None)
            }
        };
        let Some(lacking) = needed.iter().find(|command| !dictionary.has(command)) else { return Ok(()) };
        let fix = match feature {
            Some(feature) => format!(
                "In Klipper's \"make menuconfig\", enable \"{feature}\" under \"Optional features\", and flash it again"
            ),
            None => "Every build of Klipper 0.12 or later for a microcontroller has it, so flash one".into(),
        };
        Err(Outage::Unfit(format!("its firmware lacks {lacking}, which {key} needs. {fix}")))
    }

    fn pin(&self, dictionary: &Dictionary, Line { key, pin, role }: &Line<String>) -> Talk<i64> {
        let refuse = |why: String| Err(Outage::Unfit(format!("{key} is {pin}, {why}")));
        if let Some(purpose) = dictionary.reserved_for(pin) {
            return refuse(format!("which its firmware keeps for {purpose}. Choose another pin"));
        }
        if dictionary.is_analog_only(pin) && !self.is_analog(*role, dictionary) {
            return refuse(
                "which only measures a voltage. Use it for an end stop, or for sensors with reeds.analog".into(),
            );
        }
        let chip = dictionary.chip();
        let names =
            "Use the chip's own names, such as PB5 for an Uno's D13, PE2 for a Nano's A6, or gpio5 on an RP2040";
        dictionary.pin(pin).map_or_else(|| refuse(format!("and its {chip} has no such pin. {names}")), Ok)
    }
}

const STEPPER_COMMANDS: [&str; 10] = [
    "config_stepper",
    "queue_step",
    "set_next_step_dir",
    "reset_step_clock",
    "stepper_get_position",
    "stepper_stop_on_trigger",
    "config_trsync",
    "trsync_start",
    "trsync_set_timeout",
    "trsync_trigger",
];

fn nominal_ticks(span: Duration, hertz: f64) -> Ticks {
    (span.as_secs_f64() * hertz).round() as Ticks
}

pub fn servo_cycle(hertz: f64) -> Ticks {
    nominal_ticks(SERVO_CYCLE, hertz)
}

/// The length of a bit on a motor driver's UART. The firmware makes each in an interrupt, so an AVR needs longer.
pub fn uart_bit(dictionary: &Dictionary) -> Duration {
    Duration::from_secs(1) / if dictionary.is_avr() { 9_000 } else { 40_000 }
}
