use std::sync::mpsc::Receiver;
use std::time::{Duration, Instant};

use cyberchess_sim::Simulator;

/// The simulator's time. It follows the wall's clock, or runs only when told to.
pub struct SimulatedClock {
    simulator: Simulator,
    /// The wall's time at simulated time zero; `None` in virtual time.
    started: Option<Instant>,
    granted_until: Duration,
    on_spent: Option<Box<dyn FnOnce(Duration) + Send>>,
}

impl SimulatedClock {
    pub fn new(simulator: Simulator, virtual_time: bool) -> Self {
        let started = (!virtual_time).then(Instant::now);
        let mut clock = Self { simulator, started, granted_until: Duration::ZERO, on_spent: None };
        clock.skip_to(clock.now());
        clock
    }

    pub fn now(&self) -> Duration {
        self.simulator.world().now()
    }

    pub fn is_running(&self) -> bool {
        self.started.is_some() || self.now() < self.granted_until
    }

    /// Waits for a request until `deadline`. `run_until` lets the time pass that it took.
    pub fn wait<Request>(
        &mut self,
        deadline: Duration,
        requests: &Receiver<Request>,
        run_until: impl FnOnce(&Simulator, Duration),
    ) -> Option<Request> {
        if let Some(started) = self.started {
            let request = requests.recv_timeout(deadline.saturating_sub(started.elapsed())).ok();
            run_until(&self.simulator, deadline.min(started.elapsed()));
            return request;
        }
        if !self.is_running() {
            self.report_spent();
            return requests.recv().ok();
        }
        let request = requests.try_recv().ok();
        if request.is_none() {
            run_until(&self.simulator, deadline.min(self.granted_until));
        }
        request
    }

    fn report_spent(&mut self) {
        if let Some(spent) = self.on_spent.take() {
            spent(self.now());
        }
    }

    /// If it follows the wall's clock: runs on to `time` without waiting.
    pub fn skip_to(&mut self, time: Duration) {
        if let Some(started) = &mut self.started {
            *started = started.checked_sub(time.saturating_sub(started.elapsed())).unwrap_or(*started);
        }
    }

    /// In virtual time: lets time run up to `until`, and calls `spent` with the time at which it stops.
    pub fn grant(&mut self, until: Duration, spent: Box<dyn FnOnce(Duration) + Send>) {
        self.report_spent();
        self.granted_until = until;
        self.on_spent = Some(spent);
    }

    /// In virtual time: stops the clock, so that clients can handle a signal at the instant of its sending.
    pub fn revoke(&mut self) {
        self.granted_until = Duration::ZERO;
    }
}
