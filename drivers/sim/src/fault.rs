//! What can go wrong with the simulated board.

use std::time::Duration;

use cyberchess_table::Cell;

use crate::pins::Link;
use crate::{ControllerFault, DriverHealth};

/// Something that the simulated board can be told to get wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the fields are described with their variants")]
pub enum Fault {
    /// The piece is left behind once it has been dragged `after_mm` more.
    DropPiece { after_mm: f64 },
    /// `motor` (0 or 1) misses `steps` pulses, once a piece has been dragged `after_mm` more.
    LoseSteps { motor: usize, steps: u32, after_mm: f64 },
    /// A reed reads `closed` or open whatever stands there; `None` mends it.
    StickReed { cell: Cell, closed: Option<bool> },
    /// The motor drivers pull nFAULT low and stop, or recover.
    DriverFault(bool),
    /// The Trinamic driver of `motor` fares so from now on.
    DriverHealth { motor: usize, health: DriverHealth },
    /// The chips lose their supply and their registers, or get the supply back.
    PowerLoss(bool),
    /// The computer gets errors from this `link`, or no longer does.
    BusError { link: Link, failing: bool },
    /// One of the sensors' port expanders, counted from 0, forgets its registers.
    ResetExpander(usize),
    /// The computer is held up for so long before its next step pulse.
    LatePulse(Duration),
    /// This happens to the controller, if there is one.
    Controller(ControllerFault),
}
