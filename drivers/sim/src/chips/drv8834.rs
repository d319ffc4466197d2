use std::time::Duration;

const WAKE_TIME: Duration = Duration::from_millis(1);

/// One stepper driver. It ignores pulses that are too short, or that come before it has woken.
#[derive(Default)]
pub struct Drv8834 {
    pub forward: bool,
    awake_since: Option<Duration>,
    /// When STEP rose, and the direction that was latched then.
    rose: Option<(Duration, bool)>,
}

impl Drv8834 {
    pub fn set_awake(&mut self, awake: bool, now: Duration) {
        self.awake_since = awake.then(|| self.awake_since.unwrap_or(now));
    }

    pub fn is_awake(&self) -> bool {
        self.awake_since.is_some()
    }

    /// Returns whether the motor went forward, if this edge completes a valid pulse.
    pub fn set_step(&mut self, high: bool, shortest_pulse: Duration, now: Duration) -> Option<bool> {
        if high {
            self.rose.get_or_insert((now, self.forward));
            return None;
        }
        let (rose, forward) = self.rose.take()?;
        (now - rose >= shortest_pulse && rose >= self.awake_since? + WAKE_TIME).then_some(forward)
    }
}
