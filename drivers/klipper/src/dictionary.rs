//! What one build of the firmware calls its commands, responses and pins.

use std::collections::HashMap;

use serde::Deserialize;
use serde_json::{Value, json};

use crate::integers;

const LARGEST_JSON: usize = 1 << 20;

/// The firmware is not what is needed.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Mismatch {
    #[error("its dictionary cannot be read: {0}")]
    Unreadable(String),
    #[error("its firmware lacks the command {0}")]
    NoCommand(&'static str),
    #[error("its firmware's {command} takes {parameter}, which this version does not know: flash Klipper 0.12 or 0.13")]
    OtherParameter { command: &'static str, parameter: String },
}

/// A command, with its parameters by name.
#[derive(Clone, Debug)]
pub struct Command {
    name: &'static str,
    numbers: Vec<(&'static str, i64)>,
    data: Vec<u8>,
}

impl Command {
    /// One that takes only numbers.
    pub fn new(name: &'static str, numbers: &[(&'static str, i64)]) -> Self {
        Self { name, numbers: numbers.to_vec(), data: Vec::new() }
    }

    /// The same with its string of bytes.
    #[must_use]
    pub fn with_data(self, data: &[u8]) -> Self {
        Self { data: data.to_vec(), ..self }
    }
}

/// Something that the firmware has said.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Response {
    /// Which kind.
    pub name: String,
    /// Its string of bytes, if it has one.
    pub data: Vec<u8>,
    numbers: Vec<(String, i32)>,
}

impl Response {
    /// A parameter, which may have to be read as unsigned.
    pub fn get(&self, parameter: &str) -> Option<i32> {
        self.numbers.iter().find(|(name, _)| name == parameter).map(|(_, value)| *value)
    }
}

struct Format {
    id: i32,
    name: String,
    /// Each with whether it is a string.
    parameters: Vec<(String, bool)>,
}

impl Format {
    /// From text such as "identify offset=%u count=%c".
    fn read((text, id): (String, i32)) -> Self {
        let mut words = text.split(' ');
        let name = words.next().unwrap_or_default().to_owned();
        let parameters = words.filter_map(|word| word.split_once('='));
        Self { id, name, parameters: parameters.map(|(name, kind)| (name.to_owned(), kind.ends_with('s'))).collect() }
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged)]
enum Enumerated {
    One(i64),
    /// The first value and the count of a row of names, such as PB0 to PB7.
    Row(i64, i64),
}

#[derive(Deserialize)]
struct Written {
    commands: HashMap<String, i32>,
    responses: HashMap<String, i32>,
    #[serde(default)]
    config: HashMap<String, Value>,
    #[serde(default)]
    enumerations: HashMap<String, HashMap<String, Enumerated>>,
}

/// The ids and constants of one build.
pub struct Dictionary {
    commands: HashMap<String, Format>,
    responses: HashMap<i32, Format>,
    constants: HashMap<String, Value>,
    enumerations: HashMap<String, HashMap<String, Enumerated>>,
}

impl Default for Dictionary {
    /// What every build has, which is enough to ask for the rest.
    fn default() -> Self {
        let written = json!({
            "commands": { "identify offset=%u count=%c": 1 },
            "responses": { "identify_response offset=%u data=%.*s": 0 },
        });
        Self::of(serde_json::from_value(written).expect("it has both parts"))
    }
}

impl Dictionary {
    fn of(Written { commands, responses, config, enumerations }: Written) -> Self {
        Self {
            commands: commands.into_iter().map(Format::read).map(|format| (format.name.clone(), format)).collect(),
            responses: responses.into_iter().map(Format::read).map(|format| (format.id, format)).collect(),
            constants: config,
            enumerations,
        }
    }

    /// From all the pieces that `identify` gives.
    pub fn unpack(packed: &[u8]) -> Result<Self, Mismatch> {
        let json = miniz_oxide::inflate::decompress_to_vec_zlib_with_limit(packed, LARGEST_JSON);
        let json = json.map_err(|error| Mismatch::Unreadable(error.to_string()))?;
        serde_json::from_slice(&json).map(Self::of).map_err(|error| Mismatch::Unreadable(error.to_string()))
    }

    /// The nominal rate of its clock.
    pub fn hertz(&self) -> Result<f64, Mismatch> {
        let hertz =
            self.constants.get("CLOCK_FREQ").and_then(Value::as_f64).filter(|hertz| (1e5..=1e9).contains(hertz));
        hertz.ok_or_else(|| Mismatch::Unreadable("it has no usable CLOCK_FREQ".into()))
    }

    /// The name of its chip.
    pub fn chip(&self) -> &str {
        self.constants.get("MCU").and_then(Value::as_str).unwrap_or("chip")
    }

    /// Whether it is an AVR, whose interrupts are slow.
    pub fn is_avr(&self) -> bool {
        ["atmega", "at90", "lgt8"].iter().any(|family| self.chip().starts_with(family))
    }

    /// Whether bytes reach it one by one over a UART, and not in USB's packets.
    pub fn is_on_uart(&self) -> bool {
        self.constants.contains_key("SERIAL_BAUD")
    }

    /// Whether a pin can only measure a voltage, as a Nano's A6 and A7.
    pub fn is_analog_only(&self, pin: &str) -> bool {
        let is_small_avr = ["atmega168", "atmega328"].iter().any(|family| self.chip().starts_with(family));
        is_small_avr && ["PE2", "PE3"].iter().any(|own| own.eq_ignore_ascii_case(pin))
    }

    /// What an analogue input gives for the highest voltage.
    pub fn full_scale(&self) -> Result<f64, Mismatch> {
        let most = self.constants.get("ADC_MAX").and_then(Value::as_f64).filter(|most| *most >= 1.0);
        most.ok_or_else(|| Mismatch::Unreadable("it has no usable ADC_MAX".into()))
    }

    /// What the firmware itself uses a pin for, such as "serial".
    pub fn reserved_for(&self, pin: &str) -> Option<&str> {
        let has_pin = |pins: &Value| pins.as_str().is_some_and(|pins| pins.split(',').any(|own| own.trim() == pin));
        self.constants.iter().filter(|(_, pins)| has_pin(pins)).find_map(|(name, _)| name.strip_prefix("RESERVE_PINS_"))
    }

    /// The number of a pin such as "PB5".
    pub fn pin(&self, name: &str) -> Option<i64> {
        let split = |name: &'_ str| {
            let stem = name.trim_end_matches(|letter: char| letter.is_ascii_digit());
            (stem.to_owned(), name[stem.len()..].parse::<u16>().ok().map(i64::from))
        };
        let (stem, number) = split(name);
        self.enumerations.get("pin")?.iter().find_map(|(known, value)| match *value {
            Enumerated::One(value) => known.eq_ignore_ascii_case(name).then_some(value),
            Enumerated::Row(first, count) => {
                let (known_stem, start) = split(known);
                let place = number? - start.unwrap_or(0);
                (known_stem.eq_ignore_ascii_case(&stem) && (0..count).contains(&place))
                    .then(|| first.saturating_add(place))
            }
        })
    }

    /// The text of a shutdown's `static_string_id`.
    pub fn reason(&self, id: i32) -> Option<&str> {
        let mut reasons = self.enumerations.get("static_string_id")?.iter();
        reasons
            .find(|(_, value)| matches!(value, Enumerated::One(own) if *own == i64::from(id)))
            .map(|(text, _)| text.as_str())
    }

    /// Whether the build has a command.
    pub fn has(&self, command: &str) -> bool {
        self.commands.contains_key(command)
    }

    /// A command's bytes.
    pub fn encode(&self, Command { name, numbers, data }: &Command) -> Result<Vec<u8>, Mismatch> {
        let format = self.commands.get(*name).ok_or(Mismatch::NoCommand(name))?;
        let mut bytes = Vec::new();
        integers::write(format.id.into(), &mut bytes);
        for (parameter, is_string) in &format.parameters {
            match numbers.iter().find(|(own, _)| own == parameter) {
                Some((_, value)) => integers::write(*value, &mut bytes),
                None if *is_string => {
                    integers::write(data.len() as i64, &mut bytes);
                    bytes.extend(data);
                }
                None => return Err(Mismatch::OtherParameter { command: name, parameter: parameter.clone() }),
            }
        }
        Ok(bytes)
    }

    /// The response in a block, if it is one that is known.
    pub fn decode(&self, mut bytes: &[u8]) -> Option<Response> {
        let format = self.responses.get(&integers::read(&mut bytes)?)?;
        let mut response = Response { name: format.name.clone(), data: Vec::new(), numbers: Vec::new() };
        for (parameter, is_string) in &format.parameters {
            let number = integers::read(&mut bytes)?;
            if *is_string {
                response.data = bytes.split_off(..usize::try_from(number).ok()?)?.to_vec();
            } else {
                response.numbers.push((parameter.clone(), number));
            }
        }
        Some(response)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn packed() -> Vec<u8> {
        let written = json!({
            "commands": { "set oid=%c data=%*s": -3 },
            "responses": { "state oid=%c pos=%i data=%*s": 2 },
            "enumerations": { "pin": { "PB0": [8, 8], "gpio4": [20, 2], "ADC": 99 } },
        });
        miniz_oxide::deflate::compress_to_vec_zlib(written.to_string().as_bytes(), 6)
    }

    #[test]
    fn names_become_numbers() {
        let dictionary = Dictionary::unpack(&packed()).unwrap();
        let pins = ["PB7", "gpio5", "ADC", "PB8", "gpio3", "PB"].map(|name| dictionary.pin(name));
        assert_eq!(pins, [Some(15), Some(21), Some(99), None, None, None]);
        assert_eq!(["pb7", "GPIO5", "adc"].map(|name| dictionary.pin(name)), pins[..3]);
        let set = Command::new("set", &[("oid", 200)]).with_data(&[7]);
        assert_eq!(dictionary.encode(&set), Ok(vec![0x7D, 0x81, 0x48, 1, 7]));
        assert!(matches!(dictionary.encode(&Command::new("set", &[])), Err(Mismatch::OtherParameter { .. })));
        let state = dictionary.decode(&[2, 1, 0x7F, 1, 9]).unwrap();
        assert_eq!((state.get("pos"), state.data), (Some(-1), vec![9]));
    }

    #[test]
    fn rubbish_is_refused_or_read_as_no_more_than_it_is() {
        let dictionary = Dictionary::unpack(&packed()).unwrap();
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..20_000 {
            let bytes: Vec<u8> =
                [2].into_iter().chain((0..random.u8(..12)).map(|_| random.u8(..) >> random.u8(..8))).collect();
            assert!(dictionary.decode(&bytes).is_none_or(|response| response.data.len() + 4 <= bytes.len()));
        }
        for _ in 0..500 {
            let mut damaged = packed();
            let place = random.usize(..damaged.len());
            damaged[place] ^= random.u8(1..);
            assert!(Dictionary::unpack(&damaged).ok().is_none_or(|same| same.pin("PB7") == Some(15)));
        }
    }
}
