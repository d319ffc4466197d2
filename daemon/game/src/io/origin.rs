//! Where an input comes from.

use arrayvec::ArrayString;
use serde::{Deserialize, Serialize};
use shakmaty::Color;

/// What a program or a page is known by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Label(ArrayString<40>);

impl TryFrom<String> for Label {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        ArrayString::from(&text).map(Self).map_err(|_| "a client's name has up to 40 bytes")
    }
}

impl From<Label> for String {
    fn from(label: Label) -> Self {
        label.0.to_string()
    }
}

/// A way of reaching the board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    /// The shared microphone or the switch.
    #[default]
    Room,
    /// A hand on the pieces.
    Hand,
    /// The headset or the glove that is called White's.
    WhiteWorn,
    /// The one that is called Black's.
    BlackWorn,
    /// A caller on the bus, such as `cess`.
    Program(Label),
    /// One of the people whom a caller acts for, such as a visitor of the web page.
    Page(Label),
}

impl Source {
    /// The headset or the glove that is called that side's. After a swap it speaks for its wearer's new side.
    pub fn worn(side: Color) -> Self {
        side.fold_wb(Self::WhiteWorn, Self::BlackWorn)
    }

    /// Whether it is a headset or a glove.
    pub fn is_worn(self) -> bool {
        matches!(self, Self::WhiteWorn | Self::BlackWorn)
    }
}

/// Who is behind an input, as far as the board can tell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Origin {
    /// How it came.
    pub source: Source,
    /// The side that it says it speaks for. That narrows its rights, and never adds to them.
    pub side: Option<Color>,
}

impl From<Source> for Origin {
    fn from(source: Source) -> Self {
        Self { source, side: None }
    }
}
