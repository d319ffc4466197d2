use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use serde_with::{DeserializeFromStr, SerializeDisplay};

use crate::Cell;

/// A colour as a screen would show it (sRGB). It is written as a name or as `#rrggbb`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, SerializeDisplay, DeserializeFromStr)]
pub struct Colour(pub u8, pub u8, pub u8);

/// Text that names no colour.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a colour: write #rrggbb or one of {names}", names = Colour::NAMED.map(|(name, _)| name).join(", "))]
pub struct BadColour(String);

#[expect(missing_docs, reason = "the names say it all")]
impl Colour {
    pub const OFF: Self = Self(0, 0, 0);
    pub const WHITE: Self = Self(255, 255, 255);
    pub const RED: Self = Self(255, 0, 0);
    pub const ORANGE: Self = Self(255, 140, 0);
    pub const YELLOW: Self = Self(255, 230, 0);
    pub const GREEN: Self = Self(0, 255, 0);
    pub const CYAN: Self = Self(0, 230, 230);
    pub const BLUE: Self = Self(0, 0, 255);
    pub const PURPLE: Self = Self(160, 40, 255);
    pub const PINK: Self = Self(255, 100, 180);
}

impl Colour {
    /// The colours that have a name.
    pub const NAMED: [(&str, Self); 10] = [
        ("white", Self::WHITE),
        ("red", Self::RED),
        ("orange", Self::ORANGE),
        ("yellow", Self::YELLOW),
        ("green", Self::GREEN),
        ("cyan", Self::CYAN),
        ("blue", Self::BLUE),
        ("purple", Self::PURPLE),
        ("pink", Self::PINK),
        ("off", Self::OFF),
    ];

    /// Its name, if it has one.
    pub fn name(self) -> Option<&'static str> {
        Self::NAMED.into_iter().find(|(_, named)| *named == self).map(|(name, _)| name)
    }

    /// Red, green and blue.
    pub const fn channels(self) -> [u8; 3] {
        [self.0, self.1, self.2]
    }

    /// The same hue at `share` (0 to 1) of the brightness.
    #[must_use]
    pub fn dimmed(self, share: f32) -> Self {
        let [red, green, blue] = self.channels().map(|level| (f32::from(level) * share).round() as u8);
        Self(red, green, blue)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "#{:02x}{:02x}{:02x}", self.0, self.1, self.2)
    }
}

impl FromStr for Colour {
    type Err = BadColour;

    fn from_str(text: &str) -> Result<Self, BadColour> {
        let text = text.trim();
        let by_name = Self::NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(text));
        let by_digits = || {
            let digits = text.strip_prefix('#').unwrap_or(text);
            let well_formed = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
            let [_, red, green, blue] = u32::from_str_radix(digits, 16).ok().filter(|_| well_formed)?.to_be_bytes();
            Some(Self(red, green, blue))
        };
        by_name.map(|(_, colour)| *colour).or_else(by_digits).ok_or_else(|| BadColour(text.chars().take(20).collect()))
    }
}

/// How a light changes over time. The board animates it by itself.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantNames,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum Effect {
    /// Stays lit.
    #[default]
    Steady,
    /// Swells and sinks about once a second.
    Pulse,
    /// Goes on and off twice a second.
    Blink,
    /// Lights up as rings spread from the table's centre.
    Ripple,
    /// Dies away over two seconds.
    Fade,
}

/// What one cell shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Light {
    /// The colour at its brightest.
    pub colour: Colour,
    /// How it changes.
    pub effect: Effect,
}

/// What the whole table shows. A cell that is not listed is dark.
pub type Scene = std::collections::BTreeMap<Cell, Light>;

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_read_by_name_and_by_digits() {
        assert_eq!("Red".parse(), Ok(Colour::RED));
        assert_eq!("#0A80ff".parse(), Ok(Colour(10, 128, 255)));
        assert_eq!(Colour(10, 128, 255).to_string(), "#0a80ff");
        for text in ["", "#fff", "+12345", "mauve", "#12345é"] {
            assert!(text.parse::<Colour>().is_err(), "{text}");
        }
    }
}
