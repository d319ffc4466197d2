//! Tells the firmware's time from the host's. Its counter has 32 bits, and its crystal is never quite right.

use std::collections::VecDeque;
use std::time::Duration;

/// The firmware's time, with the wraps of its counter counted in.
pub type Ticks = i64;

const MOST_SAMPLES: usize = 64;
/// Over fewer seconds than this, the samples' jitter says more than the drift does.
const SHORTEST_BASE: f64 = 1.0;

/// A straight line through the latest readings.
pub struct ClockEstimate {
    /// Seconds and ticks.
    samples: VecDeque<(f64, f64)>,
    middle: (f64, f64),
    hertz: f64,
}

impl ClockEstimate {
    /// For a counter of nominally that rate.
    pub fn new(hertz: f64) -> Self {
        Self { samples: VecDeque::new(), middle: (0.0, 0.0), hertz }
    }

    /// Takes a reading of the counter. They must come more often than it wraps.
    pub fn note(&mut self, time: Duration, counter: u32) {
        let expected = self.ticks_at(time);
        let ticks = expected + Ticks::from(counter.wrapping_sub(expected as u32) as i32);
        if self.samples.len() == MOST_SAMPLES {
            self.samples.pop_front();
        }
        self.samples.push_back((time.as_secs_f64(), ticks as f64));
        let mean = |value: &dyn Fn(f64, f64) -> f64| {
            self.samples.iter().map(|(seconds, ticks)| value(*seconds, *ticks)).sum::<f64>() / self.samples.len() as f64
        };
        let middle = (mean(&|seconds, _| seconds), mean(&|_, ticks| ticks));
        if time.as_secs_f64() - self.samples[0].0 >= SHORTEST_BASE {
            let covariance = mean(&|seconds, ticks| (seconds - middle.0) * (ticks - middle.1));
            self.hertz = covariance / mean(&|seconds, _| (seconds - middle.0).powi(2));
        }
        self.middle = middle;
    }

    /// The firmware's time at one of the host's.
    pub fn ticks_at(&self, time: Duration) -> Ticks {
        (self.middle.1 + (time.as_secs_f64() - self.middle.0) * self.hertz) as Ticks
    }

    /// The ticks in a span of time.
    pub fn ticks_in(&self, span: Duration) -> Ticks {
        (span.as_secs_f64() * self.hertz).round() as Ticks
    }

    /// How long it is from `now` until the firmware's time is `ticks`.
    pub fn until(&self, ticks: Ticks, now: Duration) -> Duration {
        Duration::try_from_secs_f64((ticks - self.ticks_at(now)) as f64 / self.hertz).unwrap_or_default()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn it_follows_a_fast_crystal_through_jitter_and_wraps() {
        let mut random = fastrand::Rng::with_seed(1);
        let truth = |time: Duration| (4e9 + time.as_secs_f64() * 16.08e6) as Ticks;
        let mut estimate = ClockEstimate::new(16e6);
        for tenth in 0..10_000 {
            let time = Duration::from_millis(100 * tenth);
            estimate.note(time, truth(time + Duration::from_micros(random.u64(..500))) as u32);
            let soon = time + Duration::from_millis(100);
            let error = (estimate.ticks_at(soon) - truth(soon)) as i32;
            assert!(tenth < 20 || error.abs() < 16_000, "{error} ticks at {time:?}");
        }
    }
}
