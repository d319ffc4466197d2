//! The physical pieces: where each one stands, and what must be carried where to show a position.

mod capture_cells;
mod gaps;
mod layout;
mod one_move;
mod places;
mod porter;
mod set_up;

pub use capture_cells::owner_of;
pub use cyberchess_ways::{Bases, Carry, Costs, Crowd, Kind, Speeds, Ways};
pub use gaps::{Gap, gaps};
pub use layout::{Layout, Shortage};
pub use one_move::{plan_move, waiting_place};
pub use places::{cell_of, square_of};
pub use porter::{Goal, Porter, Progress};
pub use set_up::plan_set_up;
