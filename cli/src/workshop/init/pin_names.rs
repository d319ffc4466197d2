//! Pins as a builder writes them, and as board.toml wants them.

/// On a Pi's header.
const LAST_GPIO: u8 = 27;

/// What a pin is on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PinOwner {
    Pi,
    /// An Uno or a Nano, whose pins may be given as they are printed on it.
    SmallArduino,
    OtherController,
}

impl PinOwner {
    pub fn hint(self) -> String {
        match self {
            Self::Pi => format!("GPIO numbers up to {LAST_GPIO}"),
            Self::SmallArduino => "pins from D2 to D13 and A0 to A7".into(),
            Self::OtherController => "the chip's own names, such as PB5 or gpio5".into(),
        }
    }

    /// Each pin of an answer in lower case, as a TOML value.
    pub fn read(self, answer: &str) -> Option<Vec<String>> {
        let answer = answer.replace([',', '[', ']', '"'], " ").replace("gpio ", "gpio");
        let words = spelt_out(&answer);
        let pins: Vec<String> = words.iter().map(|word| self.read_one(word)).collect::<Option<_>>()?;
        (!pins.is_empty()).then_some(pins)
    }

    /// Of a pin as [`PinOwner::read`] gives it.
    pub fn is_analog_only(self, pin: &str) -> bool {
        self == Self::SmallArduino && pin.contains("PE")
    }

    fn read_one(self, word: &str) -> Option<String> {
        // An LPC's pins go by port and place, as P1.24.
        if let (Self::OtherController, Some((port, place))) = (self, word.trim_start_matches('p').split_once('.')) {
            return Some(format!("\"P{}.{}\"", port.parse::<u8>().ok()?, place.parse::<u8>().ok()?));
        }
        let (stem, number) = word.split_at(word.find(|symbol: char| symbol.is_ascii_digit())?);
        let name = match (self, stem, number.parse::<u8>().ok()?) {
            (Self::Pi, "" | "gpio", number @ ..=LAST_GPIO) => return Some(number.to_string()),
            (Self::SmallArduino, "" | "d" | "pd", number @ 2..=7) => format!("PD{number}"),
            (Self::SmallArduino, "" | "d", number @ 8..=13) => format!("PB{}", number - 8),
            (Self::SmallArduino, "pb", number @ ..=5) => format!("PB{number}"),
            (Self::SmallArduino, "a" | "pc", number @ ..=5) => format!("PC{number}"),
            (Self::SmallArduino, "a", number @ 6..=7) => format!("PE{}", number - 4),
            (Self::SmallArduino, "pe", number @ 2..=3) => format!("PE{number}"),
            (Self::OtherController, "gp" | "gpio", number) => format!("gpio{number}"),
            (Self::OtherController, port, _) if matches!(port.as_bytes(), [b'p', b'a'..=b'z']) => word.to_uppercase(),
            _ => return None,
        };
        Some(format!("{name:?}"))
    }
}

/// The words of an answer, with each pin of a range such as "a0 to a7".
fn spelt_out(answer: &str) -> Vec<String> {
    let numbered = |word: &str| {
        let stem = word.trim_end_matches(|symbol: char| symbol.is_ascii_digit());
        Some((stem.to_owned(), word[stem.len()..].parse::<u8>().ok()?))
    };
    let words: Vec<&str> = answer.split_whitespace().collect();
    let range = if let [first, "to", last] = words[..] { numbered(first).zip(numbered(last)) } else { None };
    match range {
        Some(((stem, first), (last_stem, last))) if stem == last_stem => {
            (first..=last).map(|number| format!("{stem}{number}")).collect()
        }
        _ => words.into_iter().map(String::from).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::PinOwner::*;

    #[test]
    fn pins_are_read_as_they_are_printed() {
        for (owner, answer, expected) in [
            (Pi, "gpio5, gpio 6 27", Some("5 6 27")),
            (Pi, "28", None),
            (SmallArduino, "d2 13 a0 pb1", Some(r#""PD2" "PB5" "PC0" "PB1""#)),
            (SmallArduino, "d1", None),
            (SmallArduino, "a6 a7", Some(r#""PE2" "PE3""#)),
            (SmallArduino, "a8", None),
            (SmallArduino, "a4 to a6", Some(r#""PC4" "PC5" "PE2""#)),
            (OtherController, "pa15 gp4 p1.24", Some(r#""PA15" "gpio4" "P1.24""#)),
            (OtherController, "54", None),
        ] {
            assert_eq!(owner.read(answer).map(|pins| pins.join(" ")).as_deref(), expected, "{answer}");
        }
    }
}
