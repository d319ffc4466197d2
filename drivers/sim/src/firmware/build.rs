//! What a simulated controller is, and the dictionary that its firmware gives.

use std::time::Duration;

use serde_json::{Map, Value, json};

use super::{Adapter, ControllerChip};
use crate::pins::{Input, Output};

/// A command's id is its place here, and so is a response's. Those that start with "!" work after a shutdown too.
pub const MESSAGES: [&str; 44] = [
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
    "analog_in_state oid=%c next_clock=%u values=%*s",
    "tmcuart_response oid=%c read=%*s",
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
    "trsync_set_timeout oid=%c clock=%u",
    "trsync_trigger oid=%c reason=%c",
    "config_digital_out oid=%c pin=%u value=%c default_value=%c max_duration=%u",
    "set_digital_out_pwm_cycle oid=%c cycle_ticks=%u",
    "queue_digital_out oid=%c clock=%u on_ticks=%u",
    "update_digital_out oid=%c value=%c",
    "config_neopixel oid=%c pin=%u data_size=%hu bit_max_ticks=%u reset_min_ticks=%u",
    "neopixel_update oid=%c pos=%hu data=%*s",
    "neopixel_send oid=%c",
    "config_analog_in oid=%c pin=%u",
    "query_analog_in oid=%c clock=%u sample_ticks=%u sample_count=%c rest_ticks=%u bytes_per_report=%c min_value=%hu max_value=%hu range_check_count=%c",
    "config_tmcuart oid=%c rx_pin=%u pull_up=%c tx_pin=%u bit_time=%u",
    "tmcuart_send oid=%c write=%*s read=%c",
];
const FIRST_COMMAND: usize = 13;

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
    #[strum(serialize = "Not a valid ADC pin")]
    NoConverter,
    #[strum(serialize = "Already finalized")]
    Finalized,
    #[strum(serialize = "Invalid command")]
    Malformed,
    #[strum(serialize = "Command request")]
    Requested,
}

/// What a controller's pin is wired to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum ControllerWire {
    Output(Output),
    Input(Input),
    Servo,
    Leds,
    /// The UART of one motor driver or of both, numbered from 0.
    Uart(usize),
    /// A pin that sends on that UART through a resistor, where the other only listens.
    UartSender(usize),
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
    /// What stands between it and USB.
    pub adapter: Adapter,
    /// Until then its port is there, but the chip has no supply.
    pub powered_at: Duration,
}

impl ControllerSpec {
    /// Otherwise the chip has USB itself.
    pub(super) fn is_on_uart(&self) -> bool {
        self.chip.is_arduino() || self.adapter != Adapter::Plain
    }

    /// Whether the pin of that number has a quality, which is told from its port and its place in that.
    pub(super) fn is_pin(&self, pin: u32, quality: fn(ControllerChip, &str, i64) -> bool) -> bool {
        self.port_of(pin).is_some_and(|(port, bit)| quality(self.chip, &port, bit))
    }

    fn port_of(&self, pin: u32) -> Option<(String, i64)> {
        let pins =
            self.chip.ports().into_iter().flat_map(|(port, width)| (0..width).map(move |bit| (port.clone(), bit)));
        pins.into_iter().nth(pin as usize)
    }

    pub(super) fn wire(&self, pin: u32) -> Option<ControllerWire> {
        let (port, bit) = self.port_of(pin).filter(|(port, bit)| self.chip.has_leg(port, *bit))?;
        let name = format!("{port}{bit}");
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
        let mut dictionary = json!({
            "commands": by_text(commands),
            "responses": by_text(responses),
            "enumerations": { "pin": pins, "static_string_id": reasons },
            "config": { "CLOCK_FREQ": self.chip.hertz() as u32, "MCU": chip, "RESERVE_PINS_serial": serial },
        });
        dictionary["config"]["ADC_MAX"] = self.chip.full_scale().into();
        if self.is_on_uart() {
            dictionary["config"]["SERIAL_BAUD"] = 250_000.into();
        }
        miniz_oxide::deflate::compress_to_vec_zlib(dictionary.to_string().as_bytes(), 6)
    }
}
