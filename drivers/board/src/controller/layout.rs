//! The objects that a build needs in the firmware, and the commands that make them.

use std::time::Duration;

use cyberchess_chips::servo::PERIOD_US;
use cyberchess_klipper::{Command, Dictionary, Ticks};

use super::connection::{Outage, Talk};
use crate::config::{Config, Level, Line, Role};

/// Unless the magnet and the motors' current are renewed within this time, the firmware switches everything off.
pub const LONGEST_UNRENEWED: Duration = Duration::from_secs(2);
const SERVO_CYCLE: Duration = Duration::from_micros(PERIOD_US as u64);
/// Enough for an A4988, a DRV8825 or a DRV8834, and short enough for an AVR's quick way of stepping.
const STEP_PULSE: Duration = Duration::from_micros(2);
/// If an interrupt stretches a bit for the LEDs beyond this, the firmware gives the frame up.
const LONGEST_LED_BIT: Duration = Duration::from_micros(4);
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

    /// The value of the enable pins that switches the motors on, or off.
    pub fn enable_value(&self, is_on: bool) -> i64 {
        (is_on == (self.config.motors_run_at() == Level::High)).into()
    }

    /// For each motor, what a step forward adds to the firmware's count.
    pub fn signs(&self) -> [i32; 2] {
        [self.config.gantry.reverse_x, self.config.gantry.reverse_y].map(|is_reversed| if is_reversed { -1 } else { 1 })
    }

    pub fn strip_bytes(&self) -> usize {
        3 * self.config.leds.chain(self.config.floor()).len()
    }

    /// Everything up to `finalize_config`, or what the firmware lacks for it.
    pub fn commands(&self, dictionary: &Dictionary) -> Talk<Vec<Command>> {
        self.lines.iter().try_for_each(|line| require_commands(dictionary, line))?;
        let pins: Vec<i64> = self.lines.iter().map(|line| pin(dictionary, line)).collect::<Talk<_>>()?;
        let hertz = dictionary.hertz()?;
        let ticks = |span| nominal_ticks(span, hertz);
        let mut commands = vec![Command::new("allocate_oids", &[("count", self.trigger() + 1)])];
        for ((oid, line), &pin) in (0..).zip(&self.lines).zip(&pins) {
            let make = |name, own: &[_]| Command::new(name, &[&[("oid", oid), ("pin", pin)], own].concat());
            let output = |idle: i64, longest: Duration| {
                make(
                    "config_digital_out",
                    &[("value", idle), ("default_value", idle), ("max_duration", ticks(longest))],
                )
            };
            commands.push(match line.role {
                Role::Step(motor) => {
                    let direction = pins[self.all(Role::Direction)[motor] as usize];
                    let pulse = ticks(STEP_PULSE);
                    let own =
                        [("step_pin", pin), ("dir_pin", direction), ("invert_step", 0), ("step_pulse_ticks", pulse)];
                    make("config_stepper", &own)
                }
                Role::Enable(_) => output(self.enable_value(false), LONGEST_UNRENEWED),
                Role::Electromagnet | Role::Servo => output(0, LONGEST_UNRENEWED),
                Role::ReedSelect(_) => output(0, Duration::ZERO),
                Role::ReedRow(_) => output(1, Duration::ZERO),
                Role::EndStop(_) | Role::NotFault | Role::ReedInput(_) => make("config_endstop", &[("pull_up", 1)]),
                Role::Strip => {
                    let timing = [("bit_max_ticks", ticks(LONGEST_LED_BIT)), ("reset_min_ticks", ticks(LED_PAUSE))];
                    make("config_neopixel", &[("data_size", self.strip_bytes() as i64), timing[0], timing[1]])
                }
                _ => continue,
            });
            if line.role == Role::Servo {
                commands.push(make("set_digital_out_pwm_cycle", &[("cycle_ticks", servo_cycle(hertz))]));
            }
        }
        commands.push(Command::new("config_trsync", &[("oid", self.trigger())]));
        commands.push(Command::new("finalize_config", &[("crc", 0)]));
        Ok(commands)
    }
}

fn nominal_ticks(span: Duration, hertz: f64) -> Ticks {
    (span.as_secs_f64() * hertz).round() as Ticks
}

pub fn servo_cycle(hertz: f64) -> Ticks {
    nominal_ticks(SERVO_CYCLE, hertz)
}

fn require_commands(dictionary: &Dictionary, Line { key, role, .. }: &Line<String>) -> Talk {
    let needed: &[&str] = match role {
        Role::Step(_) | Role::Direction(_) => &[
            "config_stepper",
            "queue_step",
            "set_next_step_dir",
            "reset_step_clock",
            "stepper_get_position",
            "stepper_stop_on_trigger",
            "config_trsync",
            "trsync_start",
            "trsync_trigger",
        ],
        Role::EndStop(_) | Role::NotFault | Role::ReedInput(_) => {
            &["config_endstop", "endstop_home", "endstop_query_state"]
        }
        Role::Servo => &["config_digital_out", "set_digital_out_pwm_cycle", "queue_digital_out"],
        Role::Strip => &["config_neopixel", "neopixel_update", "neopixel_send"],
        _ => &["config_digital_out", "update_digital_out"],
    };
    let Some(lacking) = needed.iter().find(|command| !dictionary.has(command)) else { return Ok(()) };
    let fix = match role {
        Role::Strip => {
            "In Klipper's \"make menuconfig\", enable \"neopixel\" under \"Optional features\", and flash it again"
        }
        _ => "Every build of Klipper 0.12 or later for a microcontroller has it, so flash one",
    };
    Err(Outage::Unfit(format!("its firmware lacks {lacking}, which {key} needs. {fix}")))
}

fn pin(dictionary: &Dictionary, Line { key, pin, .. }: &Line<String>) -> Talk<i64> {
    if let Some(purpose) = dictionary.reserved_for(pin) {
        return Err(Outage::Unfit(format!(
            "{key} is {pin}, which its firmware keeps for {purpose}. Choose another pin"
        )));
    }
    dictionary.pin(pin).ok_or_else(|| {
        let chip = dictionary.chip();
        Outage::Unfit(format!(
            "{key} is {pin}, and its {chip} has no such pin. Use the chip's own names, such as PB5 for an Uno's D13, or gpio5 on an RP2040"
        ))
    })
}
