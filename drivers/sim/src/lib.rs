//! A CyberChess board simulated at its wires.
//!
//! It sees only pin levels, PWM duty and bus bytes, through the handles in [`wires`]. From those it works out where
//! the carriage and the pieces really are. It shares no code with the drivers, and knows no chess: a piece is a letter.
//! Time is injected with [`Simulator::advance_to`].

mod carriage;
mod chips;
mod controls;
mod displays;
mod fault;
mod firmware;
mod halls;
mod magnet;
mod pieces;
mod pins;
mod reeds;
mod sensors;
mod spec;
mod stall;
mod storage;
mod trace;
pub mod wires;
mod world;

use std::ops::DerefMut;
use std::sync::Arc;
use std::time::Duration;

use spin::mutex::SpinMutex;

pub use chips::tlc5930::Tlc5930Codes;
pub use chips::tmc2209::DriverHealth;
pub use controls::Controls;
pub use fault::Fault;
pub use firmware::{Adapter, ControllerChip, ControllerFault, ControllerSpec, ControllerWire};
pub use halls::HallSpec;
pub use pieces::{HandError, Piece};
pub use spec::{ByKind, ClockChip, EndStop, Hold, LedChip, SensorWiring, Spec, TrinamicSpec};
pub use stall::StallLimits;
pub use storage::StorageError;
pub use trace::TRACE_HEADER;
pub use world::World;

/// A handle on one simulated board. Clones share the board.
// Each step takes the lock seven times and hardly ever waits, so a spin lock is the cheapest.
#[derive(Clone)]
pub struct Simulator(Arc<SpinMutex<World, spin::Yield>>);

impl Simulator {
    /// A board in the standard position, as a power cut might leave it: the carriage anywhere, the magnet raised.
    pub fn new(spec: Spec) -> Self {
        Self(Arc::new(SpinMutex::new(World::new(spec))))
    }

    /// Looks at the table, or reaches into it.
    pub fn world(&self) -> impl DerefMut<Target = World> {
        self.0.lock()
    }

    /// Lets time pass. It never runs backwards.
    pub fn advance_to(&self, time: Duration) {
        self.world().advance_to(time);
    }
}
