use std::sync::mpsc::Receiver;
use std::time::Duration;

use cyberchess_chips::ChipError;
use cyberchess_chips::parts::Motors;
use cyberchess_chips::playback::{Halt, Playback};

use super::{Pace, SimulatedClock, step_timer};
use crate::controller::{Controller, Report};

/// Leaves the timing of steps to a controller, and does its chores while the machine waits.
pub struct ControlledPace {
    controller: Controller,
    clock: Option<SimulatedClock>,
    playback: Option<Playback>,
    /// The real-time priority that the machine's thread has yet to ask for.
    priority: Option<u8>,
}

impl ControlledPace {
    pub fn real(controller: Controller, priority: u8) -> Self {
        Self { controller, clock: None, playback: None, priority: Some(priority) }
    }

    pub fn simulated(controller: Controller, clock: SimulatedClock) -> Self {
        Self { controller, clock: Some(clock), playback: None, priority: None }
    }

    fn under_way(&mut self) -> Option<&mut Playback> {
        self.playback.as_mut().filter(|playback| playback.outcome().is_none())
    }

    /// Returns whether the motion has just ended.
    fn conclude(&mut self, report: Result<Option<Report>, ChipError>) -> bool {
        let Some(playback) = self.under_way() else { return false };
        match report {
            Ok(None) => return false,
            Ok(Some((moved, outcome))) => playback.conclude(moved, outcome),
            Err(error) => playback.conclude(playback.moved(), Some(Err(Halt::Chip(error)))),
        }
        true
    }
}

impl<Request> Pace<Request> for ControlledPace {
    fn now(&self) -> Duration {
        self.controller.now()
    }

    fn wait(&mut self, deadline: Duration, requests: &Receiver<Request>) -> Option<Request> {
        if let Some(Err(error)) = self.priority.take().map(step_timer::raise_priority) {
            tracing::warn!(
                "a busy computer may keep the controller waiting, for want of real-time priority ({error}): grant RLIMIT_RTPRIO"
            );
        }
        // A chore takes time, and virtual time passes only when it is granted.
        if self.controller.now() >= self.controller.due() && self.clock.as_ref().is_none_or(SimulatedClock::is_running)
        {
            let report = self.controller.tend();
            let has_failed = report.is_err();
            if self.conclude(report) || has_failed {
                return None;
            }
        }
        // Never a wait of no time at all, or rounding could hold a simulator just short of a chore.
        let deadline = deadline.min(self.controller.due().max(self.controller.now() + Duration::from_micros(1)));
        let request = match &mut self.clock {
            Some(clock) => clock.wait(deadline, requests, |simulator, time| simulator.advance_to(time)),
            None => requests.recv_timeout(deadline.saturating_sub(self.controller.now())).ok(),
        };
        let now = self.controller.now();
        self.under_way().into_iter().for_each(|playback| playback.presume(now));
        request
    }

    fn with_motors(&mut self, action: &mut dyn FnMut(&mut dyn Motors)) {
        action(&mut self.controller);
    }

    fn play(&mut self, playback: Playback) {
        match self.controller.play(&playback) {
            Ok(start) => self.playback = Some(playback.starting_at(start)),
            Err(error) => {
                self.playback = Some(playback);
                self.conclude(Err(error));
            }
        }
    }

    fn moved(&self) -> [i32; 2] {
        self.playback.as_ref().map_or([0; 2], Playback::moved)
    }

    fn has_ended(&self) -> bool {
        self.playback.as_ref().is_none_or(|playback| playback.outcome().is_some())
    }

    fn take(&mut self) -> Option<Playback> {
        if self.under_way().is_some() {
            self.conclude(self.controller.halt().map(Some));
        }
        self.playback.take()
    }

    fn trouble(&self) -> Option<ChipError> {
        self.controller.trouble()
    }

    fn complaints(&self) -> Vec<String> {
        self.controller.complaints()
    }

    fn simulated_clock(&mut self) -> Option<&mut SimulatedClock> {
        self.clock.as_mut()
    }
}

impl Drop for ControlledPace {
    /// Even a panic of the machine's thread must not leave the motors running.
    fn drop(&mut self) {
        let _ = self.controller.flush();
        let _ = self.controller.sleep();
    }
}
