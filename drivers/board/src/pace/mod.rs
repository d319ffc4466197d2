//! How time passes for the machine, and who sends the step pulses meanwhile.

pub mod bench;
mod real;
mod simulated;
mod step_timer;

use std::sync::mpsc::Receiver;
use std::time::Duration;

use cyberchess_chips::parts::Motors;
use cyberchess_chips::playback::Playback;
pub use real::RealPace;
pub use simulated::SimulatedPace;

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

    /// On a simulator that follows the wall's clock: runs on to `time` without waiting.
    fn skip_to(&mut self, _time: Duration) {}

    /// In virtual time: lets time run up to `until`, and calls `spent` with the time at which it stops.
    fn grant(&mut self, _until: Duration, spent: Box<dyn FnOnce(Duration) + Send>) {
        spent(self.now());
    }

    /// In virtual time: stops the clock, so that clients can handle a signal at the instant of its sending.
    fn revoke(&mut self) {}
}
