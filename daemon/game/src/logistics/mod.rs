//! The physical pieces: where each one stands, and what must be carried where to show a position.

mod capture_cells;
mod cost;
mod layout;
mod one_move;
mod porter;
mod set_up;

pub use capture_cells::owner_of;
use cyberchess_table::Cell;
pub use layout::{Layout, Shortage, cell_of, square_of};
pub use one_move::{plan_move, waiting_place};
pub use porter::{Goal, Porter};
use serde::{Deserialize, Serialize};
pub use set_up::plan_set_up;
use shakmaty::Square;

/// One piece's journey.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Carry {
    /// Where it stands.
    pub from: Cell,
    /// A free cell.
    pub to: Cell,
}

impl From<(Square, Square)> for Carry {
    fn from((from, to): (Square, Square)) -> Self {
        Self { from: cell_of(from), to: cell_of(to) }
    }
}
