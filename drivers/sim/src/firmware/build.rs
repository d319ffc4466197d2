//! What a simulated controller is, and the dictionary that its firmware gives.

use serde::Deserialize;
use serde_json::{Map, Value, json};

use crate::pins::{Input, Output};

/// A command's id is its place here, and so is a response's. Those that start with "!" work after a shutdown too.
pub const MESSAGES: [&str; 37] = [
    "identify_response offset=%u data=%.*s",
    "!identify offset=%u count=%c",
    "starting",
    "is_shutdown static_string_id=%hu",
    "shutdown clock=%u static_string_id=%hu",
    "clock clock=%u",
    "config is_config=%c crc=%u is_shutdown=%c move_count=%hu",
    "stepper_position oid=%c pos=%i",
    "endstop_state oid=%c homing=%c next_clock=%u pin_value=%c",
    "trsync_state oid=%c can_trigger=%c trigger_reason=%c clock=%u",
    "neopixel_result oid=%c success=%c",
    "!get_clock",
    "!get_config",
    "!emergency_stop",
    "!reset",
    "!config_reset",
    "allocate_oids count=%c",
    "finalize_config crc=%u",
    "config_stepper oid=%c step_pin=%c dir_pin=%c invert_step=%c step_pulse_ticks=%u",
    "queue_step oid=%c interval=%u count=%hu add=%hi",
    "set_next_step_dir oid=%c dir=%c",
    "reset_step_clock oid=%c clock=%u",
    "stepper_get_position oid=%c",
    "stepper_stop_on_trigger oid=%c trsync_oid=%c",
    "config_endstop oid=%c pin=%c pull_up=%c",
    "endstop_home oid=%c clock=%u sample_ticks=%u sample_count=%c rest_ticks=%u pin_value=%c trsync_oid=%c trigger_reason=%c",
    "endstop_query_state oid=%c",
    "config_trsync oid=%c",
    "trsync_start oid=%c report_clock=%u report_ticks=%u expire_reason=%c",
    "trsync_trigger oid=%c reason=%c",
    "config_digital_out oid=%c pin=%u value=%c default_value=%c max_duration=%u",
    "set_digital_out_pwm_cycle oid=%c cycle_ticks=%u",
    "queue_digital_out oid=%c clock=%u on_ticks=%u",
    "update_digital_out oid=%c value=%c",
    "config_neopixel oid=%c pin=%u data_size=%hu bit_max_ticks=%u reset_min_ticks=%u",
    "neopixel_update oid=%c pos=%hu data=%*s",
    "neopixel_send oid=%c",
];
const FIRST_COMMAND: usize = 11;

pub fn name_of(message: &str) -> &str {
    message.trim_start_matches('!').split(' ').next().unwrap_or_default()
}

/// Why the firmware shuts down, in its own words.
#[derive(Clone, Copy, Debug, strum::IntoStaticStr, strum::VariantArray)]
pub enum Shutdown {
    #[strum(serialize = "Timer too close")]
    TooClose,
    #[strum(serialize = "Move queue overflow")]
    QueueOverflow,
    #[strum(serialize = "Missed scheduling of next digital out event")]
    NotRenewed,
    #[strum(serialize = "Scheduled digital out event will exceed max_duration")]
    RenewedTooLate,
    #[strum(serialize = "update_digital_out not valid with active queue")]
    OutputQueued,
    #[strum(serialize = "Can't reset time when stepper active")]
    StepperActive,
    #[strum(serialize = "Can't add signal that is already active")]
    SignalActive,
    #[strum(serialize = "Invalid oid type")]
    WrongObject,
    #[strum(serialize = "Already finalized")]
    Finalized,
    #[strum(serialize = "Invalid command")]
    Malformed,
    #[strum(serialize = "Command request")]
    Requested,
}

/// The microcontrollers that can be simulated.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "these are part numbers")]
pub enum ControllerChip {
    #[default]
    Atmega328p,
    Atmega2560,
    Stm32,
    Rp2040,
}

impl ControllerChip {
    pub(super) fn hertz(self) -> f64 {
        match self {
            Self::Atmega328p | Self::Atmega2560 => 16e6,
            Self::Stm32 => 72e6,
            Self::Rp2040 => 12e6,
        }
    }

    /// Only the ATmega328P's has been measured. The others have more memory.
    pub(super) fn queue(self) -> usize {
        if self == Self::Atmega328p { 118 } else { 500 }
    }

    /// An Arduino is reset when its port is opened.
    pub(super) fn is_arduino(self) -> bool {
        matches!(self, Self::Atmega328p | Self::Atmega2560)
    }

    /// Each port's name, and how many pins it has.
    fn ports(self) -> Vec<(String, i64)> {
        let lettered = |letters: &str, width| letters.chars().map(|letter| (format!("P{letter}"), width)).collect();
        match self {
            Self::Atmega328p => lettered("BCD", 8),
            Self::Atmega2560 => lettered("ABCDEFGHJKL", 8),
            Self::Stm32 => lettered("ABCDEFG", 16),
            Self::Rp2040 => vec![("gpio".into(), 30)],
        }
    }
}

/// What a controller's pin is wired to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum ControllerWire {
    Output(Output),
    Input(Input),
    Servo,
    Leds,
}

/// A microcontroller with Klipper's firmware.
#[derive(Clone, Debug)]
pub struct ControllerSpec {
    /// Which.
    pub chip: ControllerChip,
    /// The pins that are wired, by name.
    pub wires: Vec<(String, ControllerWire)>,
    /// The commands that were left out of its build.
    pub lacks: Vec<String>,
}

impl ControllerSpec {
    pub(super) fn wire(&self, pin: i64) -> Option<ControllerWire> {
        let mut names =
            self.chip.ports().into_iter().flat_map(|(port, width)| (0..width).map(move |bit| format!("{port}{bit}")));
        let name = names.nth(pin.try_into().ok()?)?;
        self.wires.iter().find(|(own, _)| own.eq_ignore_ascii_case(&name)).map(|(_, wire)| *wire)
    }

    pub(super) fn dictionary(&self) -> Vec<u8> {
        let built =
            MESSAGES.iter().enumerate().filter(|(_, message)| !self.lacks.iter().any(|lack| lack == name_of(message)));
        let (commands, responses): (Vec<_>, Vec<_>) = built.partition(|(id, _)| *id == 1 || *id >= FIRST_COMMAND);
        let by_text = |messages: Vec<(usize, &&str)>| -> Map<String, Value> {
            messages.into_iter().map(|(id, text)| (text.trim_start_matches('!').into(), id.into())).collect()
        };
        let ports = (0..).zip(self.chip.ports());
        let pins: Map<_, _> =
            ports.map(|(place, (port, width))| (format!("{port}0"), json!([place * width, width]))).collect();
        let reasons = <Shutdown as strum::VariantArray>::VARIANTS.iter();
        let reasons: Map<_, _> = reasons.map(|reason| (<&str>::from(reason).into(), (*reason as u8).into())).collect();
        let serial = if self.chip == ControllerChip::Atmega328p { "PD0,PD1" } else { "" };
        let chip = format!("{:?}", self.chip).to_lowercase();
        let dictionary = json!({
            "commands": by_text(commands),
            "responses": by_text(responses),
            "enumerations": { "pin": pins, "static_string_id": reasons },
            "config": { "CLOCK_FREQ": self.chip.hertz() as u32, "MCU": chip, "RESERVE_PINS_serial": serial },
        });
        miniz_oxide::deflate::compress_to_vec_zlib(dictionary.to_string().as_bytes(), 6)
    }
}
