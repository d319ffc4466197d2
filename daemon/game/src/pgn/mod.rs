//! Portable Game Notation.

mod read;
mod tokens;
mod write;

pub use read::{Flaw, MOST_PLIES, PgnGame, games};
pub use write::write;
