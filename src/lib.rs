//! The three programs of CyberChess, put together from the workspace's crates.
//!
//! This is the only place that sees both the drivers and the game.

mod board_daemon;
mod game_daemon;
mod host;
mod process;
mod settings;

pub use board_daemon::cess_hwd;
pub use game_daemon::cessd;
pub use host::{InProcess, cess};
