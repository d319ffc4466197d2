//! A UCI engine, run as a child process: for a move at some level, or for the analysis of a game.

mod config;
mod levels;
mod process;
mod protocol;
mod team;

pub use config::EngineConfig;
pub use levels::handicap;
pub use process::{Failure, Process};
pub use team::Team;
