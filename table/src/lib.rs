//! The words that every part of CyberChess shares: the 96 cells of the table and their lights.
//!
//! Nothing here knows about chess, millimetres or D-Bus.

mod cell;
mod cell_set;
mod light;

pub use cell::{BadCell, Cell};
pub use cell_set::CellSet;
pub use light::{BadColour, Colour, Effect, Light, Scene};
