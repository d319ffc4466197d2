use std::sync::mpsc::Receiver;
use std::time::Duration;

use cyberchess_chips::parts::Motors;
use cyberchess_chips::playback::Playback;
use cyberchess_sim::Simulator;

use super::{Pace, SimulatedClock};

/// Steps the simulator at the exact times of the schedule.
pub struct SimulatedPace {
    clock: SimulatedClock,
    motors: Box<dyn Motors>,
    playback: Option<Playback>,
}

impl SimulatedPace {
    pub fn new(clock: SimulatedClock, motors: Box<dyn Motors>) -> Self {
        Self { clock, motors, playback: None }
    }
}

/// Stops early if the motion ends.
fn play_until(deadline: Duration, simulator: &Simulator, playback: &mut Playback, motors: &mut dyn Motors) {
    let is_due = playback.due().is_some_and(|due| due <= deadline);
    let mut delay = if is_due { simulator.world().take_delay() } else { Duration::ZERO };
    while let Some(due) = playback.due().filter(|due| *due <= deadline) {
        let now = due + std::mem::take(&mut delay);
        simulator.advance_to(now);
        playback.fire(motors, now);
    }
    if playback.outcome().is_none() {
        simulator.advance_to(deadline);
    }
}

impl<Request> Pace<Request> for SimulatedPace {
    fn now(&self) -> Duration {
        self.clock.now()
    }

    fn wait(&mut self, deadline: Duration, requests: &Receiver<Request>) -> Option<Request> {
        self.clock.wait(deadline, requests, |simulator, time| match &mut self.playback {
            Some(playback) => play_until(time, simulator, playback, self.motors.as_mut()),
            None => simulator.advance_to(time),
        })
    }

    fn with_motors(&mut self, action: &mut dyn FnMut(&mut dyn Motors)) {
        action(self.motors.as_mut());
    }

    fn play(&mut self, playback: Playback) {
        self.playback = Some(playback);
    }

    fn moved(&self) -> [i32; 2] {
        self.playback.as_ref().map_or([0; 2], Playback::moved)
    }

    fn has_ended(&self) -> bool {
        self.playback.as_ref().is_none_or(|playback| playback.outcome().is_some())
    }

    fn take(&mut self) -> Option<Playback> {
        self.playback.take()
    }

    fn simulated_clock(&mut self) -> Option<&mut SimulatedClock> {
        Some(&mut self.clock)
    }
}
