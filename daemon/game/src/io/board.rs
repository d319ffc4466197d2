//! What a session and the board tell each other.

use cyberchess_table::{CellSet, Floor};

use crate::logistics::{Bases, Carry, Crowd, Speeds};

/// Work for the gantry.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    /// Move one of these pieces.
    Carry(Carry, Crowd),
    /// Home if need be, and finish a carry that was cut short.
    Recover,
    /// Turn the motors off.
    Sleep,
}

/// What the game must know of a machine.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Build {
    /// Whether it is the simulator.
    pub simulated: bool,
    /// How fast it works.
    pub speeds: Speeds,
    /// How wide its pieces are.
    pub bases: Bases,
    /// Where its cells lie.
    pub floor: Floor,
    /// The cells that have a sensor.
    pub sensors: CellSet,
}

/// News from the table.
#[derive(Clone, Debug, PartialEq)]
pub enum BoardEvent {
    /// The board's service is there, or is there again.
    Connected(Build),
    /// Someone has stopped the gantry while the game was away. It comes before `Connected`.
    Stopped,
    /// It has gone, and any orders with it.
    Gone,
    /// The same, as the service has lost its motors for this reason.
    CutOff(String),
    /// A builder's tool has taken it for a while.
    Lent,
    /// These cells are occupied.
    Sensed(CellSet),
    /// The same, after a hand has changed some.
    Touched(CellSet),
    /// The magnet has let go of a piece.
    Carried(Carry),
    /// The oldest open order is over.
    OrderEnded(Result<(), OrderFailure>),
}

/// Why an order was not carried out.
#[derive(Clone, Debug, PartialEq)]
pub enum OrderFailure {
    /// Someone called a stop.
    Stopped,
    /// The carriage must find its place first.
    Unready,
    /// A hand changed the table.
    Interrupted,
    /// The last piece did not arrive, and was not found.
    PieceLost,
    /// Anything else, with the board's reason.
    Failed(String),
}
