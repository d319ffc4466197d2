//! What a carry costs, and which pieces must step aside for it. The game and the board both plan with this.
//!
//! Lengths are in cells. A piece that is in the way is parked on a free cell, so it stays where a sensor can see it,
//! and each of its two trips is a carry like any other.

mod clearing;
mod cost;
mod crowd;
mod lanes;

pub use clearing::{Plan, Ways};
pub use cost::{Costs, Speeds};
pub use crowd::{Bases, Carry, Crowd, Kind};
