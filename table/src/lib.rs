//! The words that every part of CyberChess shares: the 96 cells of the table, their places, their lights, and gestures.
//!
//! Nothing here knows about chess, millimetres or D-Bus.

mod cell;
mod cell_set;
mod floor;
mod gesture;
mod light;

pub use cell::{BadCell, Cell};
pub use cell_set::CellSet;
pub use floor::{Captures, Floor};
pub use gesture::{Gesture, Seat};
pub use light::{BadColour, Colour, Effect, Light, Scene};
