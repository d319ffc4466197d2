//! A stepper that is asked for too much stops turning, and does not pick up again until the pulses slow down.

use std::time::Duration;

/// The pulses' rate is judged over this long, so that single steps do not count.
const WINDOW: Duration = Duration::from_millis(20);
/// In mm/s. A motor that stands can follow so slow a rate at once.
const PULL_IN: f64 = 20.0;

/// The most that one motor can follow, along its belt or rack.
#[derive(Clone, Copy, Debug)]
pub struct StallLimits {
    /// In mm/s.
    pub speed: f64,
    /// In mm/s².
    pub acceleration: f64,
}

#[derive(Default)]
pub struct Rotor {
    is_stalled: bool,
    speed: f64,
    since: Duration,
    millimetres: f64,
}

impl Rotor {
    /// Whether it follows a pulse that asks for `distance`.
    pub fn follows(&mut self, distance: f64, limits: StallLimits, now: Duration) -> bool {
        self.millimetres += distance;
        if now - self.since >= WINDOW {
            let seconds = (now - self.since).as_secs_f64();
            let speed = self.millimetres / seconds;
            let is_too_much = speed > limits.speed || (speed - self.speed) / seconds > limits.acceleration;
            let is_stalled = is_too_much || (self.is_stalled && speed > PULL_IN);
            *self = Self { is_stalled, speed, since: now, millimetres: 0.0 };
        }
        !self.is_stalled
    }
}
