//! What hands have done, worked out from the reeds. A reed tells that something stands there, never what.

mod reading;
mod touch;
mod tracking;

pub use reading::{is_half_a_move, is_start_of_castling, read_moves, spend};
pub use touch::Touch;
pub use tracking::Tracker;
