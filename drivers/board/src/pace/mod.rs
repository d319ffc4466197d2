//! How time passes for the machine, and who sends the step pulses meanwhile.

pub mod bench;
mod controlled;
mod real;
mod simulated;
mod simulated_clock;
mod step_timer;

use std::sync::mpsc::Receiver;
use std::time::Duration;

pub use controlled::ControlledPace;
use cyberchess_chips::ChipError;
use cyberchess_chips::parts::Motors;
use cyberchess_chips::playback::Playback;
pub use real::RealPace;
pub use simulated::SimulatedPace;
pub use simulated_clock::SimulatedClock;

/// The owner of the clock and of the motors. `Request` is whatever wakes the machine from outside.
pub trait Pace<Request>: Send {
    /// The time since the start.
    fn now(&self) -> Duration;

    /// Lets time pass until `deadline`, the end of the motion, or a request, whichever comes first.
    fn wait(&mut self, deadline: Duration, requests: &Receiver<Request>) -> Option<Request>;

    /// Whether another thread has the motors, for a motion that has not been taken back yet.
    fn is_stepping(&self) -> bool {
        false
    }

    /// Reaches the motors. While [`Pace::is_stepping`], this waits for the motion to end.
    fn with_motors(&mut self, action: &mut dyn FnMut(&mut dyn Motors));

    /// Starts a motion.
    fn play(&mut self, playback: Playback);

    /// The steps of the present motion so far.
    fn moved(&self) -> [i32; 2];

    /// Whether the motion has ended by itself.
    fn has_ended(&self) -> bool;

    /// Takes the motion back, and halts it at once if it has not ended.
    fn take(&mut self) -> Option<Playback>;

    /// Why whatever sends the pulses cannot be reached, if it cannot.
    fn trouble(&self) -> Option<ChipError> {
        None
    }

    /// What the motor drivers say is amiss, if they can say.
    fn complaints(&self) -> Vec<String> {
        Vec::new()
    }

    fn simulated_clock(&mut self) -> Option<&mut SimulatedClock> {
        None
    }
}
