//! Drivers for the chips of a CyberChess board, generic over embedded-hal.
//!
//! Each chip has a file. The traits in [`parts`] say what the board needs of them, so a new LED chip or magnet is one
//! new file. Nothing here knows about Linux, the simulator, routes or chess.

pub mod adxl345;
pub mod apa102;
pub mod contact;
pub mod debounce;
pub mod electromagnet;
mod error;
pub mod gpio_matrix;
pub mod ht16k33;
pub mod icm7211;
pub mod mcp23017;
pub mod mcp23s17;
pub mod multiplexers;
pub mod parts;
pub mod playback;
pub mod reed_matrix;
pub mod servo;
pub mod step_dir;
pub mod tlc5930;
pub mod tlc59711;
pub mod tmc2209;
pub mod ws2812;

pub use error::ChipError;
