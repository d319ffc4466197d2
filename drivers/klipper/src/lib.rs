//! The host's side of the protocol of Klipper's firmware, as its Protocol.md and MCU_Commands.md describe it.
//!
//! Nothing here reads, writes or waits. The caller hands in bytes and the time.

mod block;
mod clock;
mod dictionary;
mod integers;
mod link;
mod steps;
pub mod uart;

pub use block::MOST_CONTENT;
pub use clock::{ClockEstimate, Ticks};
pub use dictionary::{Command, Dictionary, Mismatch, Response};
pub use link::{Delivery, Link, Progress};
pub use steps::{Run, Tolerance, compress};
