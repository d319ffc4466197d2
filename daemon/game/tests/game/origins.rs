//! Inputs, by where they come from.

use cyberchess_game::io::{Call, Heard, Input, Label, Origin, Source};
use shakmaty::{ByColor, Color};

pub fn label(name: &str) -> Label {
    name.to_owned().try_into().unwrap()
}

pub fn page(name: &str) -> Source {
    Source::Page(label(name))
}

pub fn program(name: &str) -> Source {
    Source::Program(label(name))
}

/// A call from `cess`, which holds no side.
pub fn call(call: Call) -> Input {
    Input::From(program("cess").into(), call)
}

pub fn typed(line: impl Into<String>) -> Input {
    typed_by(program("cess"), line)
}

pub fn typed_by(origin: impl Into<Origin>, line: impl Into<String>) -> Input {
    Input::From(origin.into(), Call::Typed { line: line.into(), fen: String::new() })
}

/// A line from a caller that sees a position, and may name a side.
pub fn typed_at(fen: &str, side: Option<Color>, line: &str) -> Input {
    Input::From(Origin { source: program("cess"), side }, Call::Typed { line: line.into(), fen: fen.into() })
}

/// From that side's headset, or else from the shared microphone.
pub fn heard(headset: Option<Color>, heard: Heard) -> Input {
    Input::From(headset.map_or(Source::Room, Source::worn).into(), Call::Heard(heard))
}

pub fn hold(holder: Source, side: Option<Color>) -> Input {
    Input::From(holder.into(), Call::Hold(ByColor::new_with(|own| side == Some(own))))
}
