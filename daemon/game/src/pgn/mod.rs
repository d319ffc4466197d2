//! Portable Game Notation.

mod annotate;
mod branches;
mod notes;
mod read;
mod time_control;
mod tokens;
mod write;

pub use annotate::annotated;
pub use branches::Branches;
pub use read::{Flaw, MOST_PLIES, PgnGame, games};
pub use time_control::time_control;
pub use write::{tags, write};
