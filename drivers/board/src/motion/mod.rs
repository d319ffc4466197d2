//! From "this piece goes there" to step pulses, with no I/O: a route, then speeds along it, then pulses.

mod path;
mod profile;
mod pulses;
mod route;

pub use path::{Path, Segment};
pub use profile::{Limits, Profile};
pub use pulses::schedule;
pub use route::Router;
