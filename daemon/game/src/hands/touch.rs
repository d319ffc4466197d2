use std::time::Duration;

use cyberchess_table::Cell;

/// One reed's change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Touch {
    pub cell: Cell,
    /// Whether a piece was put down, rather than lifted.
    pub filled: bool,
    pub at: Duration,
}
