//! From "this piece goes there" to step pulses, with no I/O: the piece's route, the carriage's track, speeds
//! along that, and pulses.

mod backlash;
mod path;
mod profile;
mod pulses;
mod route;
mod tangents;
mod track;

pub use backlash::Backlash;
pub use path::{Path, Segment};
pub use profile::{Limits, Profile};
pub use pulses::schedule;
pub use route::{Route, Router};
pub use track::Track;
