//! Portable Game Notation.

mod annotate;
mod read;
mod tokens;
mod write;

pub use annotate::annotated;
pub use read::{Flaw, MOST_PLIES, PgnGame, games};
pub use write::write;
