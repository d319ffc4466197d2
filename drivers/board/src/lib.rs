//! The board without the chess: routes, homing, scanning, lights and the `org.cyberchess.Board1` service.
//!
//! One thread owns the hardware and runs the machine. The D-Bus side only hands it requests. The same machine
//! runs on real wires and on the simulator's.

pub mod config;
mod controller;
mod controls;
pub mod geometry;
mod hardware;
mod lighting;
mod machine;
mod mishaps;
pub mod motion;
mod pace;
mod sensing;
mod service;
mod store;
mod thresholds;
mod wiring;

pub use config::Config;
pub use service::{BoardService, Launch, StartError};
pub use wiring::WiringError;
pub use wiring::linux::device_nodes;
pub use wiring::safe::make_safe;
