//! Text from a caller, on its way to D-Bus.

use serde::Deserialize;

/// It has no NUL: a bus hangs up on whoever sends one in a string.
#[derive(Default, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Text(pub String);

impl TryFrom<String> for Text {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        if text.contains('\0') { Err("text cannot hold a NUL character: take it out") } else { Ok(Self(text)) }
    }
}
