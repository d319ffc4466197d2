//! What hands have done, worked out from the reeds. A reed tells that something stands there, never what.

mod reading;
mod tracking;

use std::time::Duration;

use cyberchess_table::Cell;
pub use reading::{is_half_a_move, is_start_of_castling, read_moves, spend};
pub use tracking::Tracker;

/// One reed's change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Touch {
    pub cell: Cell,
    /// Whether a piece was put down, rather than lifted.
    pub filled: bool,
    pub at: Duration,
}
