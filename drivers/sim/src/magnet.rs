use std::time::Duration;

/// The magnet's height: 0 is released, 1 is holding. It swings at an even rate.
pub struct Magnet {
    swing: Duration,
    from: f64,
    towards: f64,
    since: Duration,
}

impl Magnet {
    pub fn raised(swing: Duration) -> Self {
        Self { swing, from: 1.0, towards: 1.0, since: Duration::ZERO }
    }

    pub fn swing_towards(&mut self, level: f64, now: Duration) {
        *self = Self { swing: self.swing, from: self.level(now), towards: level.clamp(0.0, 1.0), since: now };
    }

    pub fn level(&self, now: Duration) -> f64 {
        let elapsed = now.saturating_sub(self.since);
        if elapsed >= self.swing {
            return self.towards;
        }
        let reach = elapsed.div_duration_f64(self.swing);
        self.towards.clamp(self.from - reach, self.from + reach)
    }

    pub fn is_holding(&self, now: Duration) -> bool {
        self.towards == 1.0 && self.level(now) == 1.0
    }
}
