use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use cyberchess_chips::parts::Motors;
use cyberchess_chips::playback::Playback;
use cyberchess_sim::Simulator;

use super::Pace;

/// Steps the simulator at the exact times of the schedule. Its clock follows the wall's, or runs only when told to.
pub struct SimulatedPace {
    simulator: Simulator,
    motors: Box<dyn Motors>,
    playback: Option<Playback>,
    /// The wall's time at simulated time zero; `None` in virtual time.
    started: Option<Instant>,
    granted_until: Duration,
    on_spent: Option<Box<dyn FnOnce(Duration) + Send>>,
}

impl SimulatedPace {
    pub fn new(simulator: Simulator, motors: Box<dyn Motors>, virtual_time: bool) -> Self {
        let started = (!virtual_time).then(Instant::now);
        Self { simulator, motors, playback: None, started, granted_until: Duration::ZERO, on_spent: None }
    }

    fn time(&self) -> Duration {
        self.simulator.world().now()
    }

    fn run_until(&mut self, deadline: Duration) {
        if let Some(playback) = &mut self.playback {
            let is_due = playback.due().is_some_and(|due| due <= deadline);
            let mut delay = if is_due { self.simulator.world().take_delay() } else { Duration::ZERO };
            while let Some(due) = playback.due().filter(|due| *due <= deadline) {
                let now = due + std::mem::take(&mut delay);
                self.simulator.advance_to(now);
                playback.fire(self.motors.as_mut(), now);
            }
            if playback.outcome().is_some() {
                return;
            }
        }
        self.simulator.advance_to(deadline);
    }

    fn report_spent(&mut self) {
        if let Some(spent) = self.on_spent.take() {
            spent(self.time());
        }
    }
}

impl<Request> Pace<Request> for SimulatedPace {
    fn now(&self) -> Duration {
        self.time()
    }

    fn wait(&mut self, deadline: Duration, requests: &Receiver<Request>) -> Option<Request> {
        if let Some(started) = self.started {
            let request = requests.recv_timeout(deadline.saturating_sub(started.elapsed())).ok();
            self.run_until(deadline.min(started.elapsed()));
            return request;
        }
        if self.time() >= self.granted_until {
            self.report_spent();
            return requests.recv().ok();
        }
        let request = requests.try_recv().ok();
        if request.is_none() {
            self.run_until(deadline.min(self.granted_until));
        }
        request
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

    fn skip_to(&mut self, time: Duration) {
        if let Some(started) = &mut self.started {
            *started = started.checked_sub(time.saturating_sub(started.elapsed())).unwrap_or(*started);
        }
    }

    fn grant(&mut self, until: Duration, spent: Box<dyn FnOnce(Duration) + Send>) {
        self.report_spent();
        self.granted_until = until;
        self.on_spent = Some(spent);
    }

    fn revoke(&mut self) {
        self.granted_until = Duration::ZERO;
    }
}
