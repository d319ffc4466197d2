//! Packs the times of steps into runs whose interval changes evenly, as `queue_step` takes them.

use crate::Ticks;

/// So many steps. The first comes `interval` after the step before, and each interval is longer by `add`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the fields are described above")]
pub struct Run {
    pub interval: Ticks,
    pub count: u16,
    pub add: i16,
}

impl Run {
    /// From the step before it to its last.
    pub fn span(self) -> Ticks {
        Ticks::from(self.count) * self.interval + Ticks::from(self.add) * pairs(self.count.into())
    }
}

/// What is allowed.
#[derive(Clone, Copy, Debug)]
pub struct Tolerance {
    /// How early or late a step may be.
    pub error: Ticks,
    /// The least time between two steps.
    pub gap: Ticks,
}

/// How often `add` has been added by the end of so many steps.
fn pairs(steps: Ticks) -> Ticks {
    steps * (steps - 1) / 2
}

/// Runs for steps at `times`, which rise, after one at `last`.
pub fn compress(mut last: Ticks, mut times: &[Ticks], tolerance: Tolerance) -> Vec<Run> {
    let mut runs = Vec::new();
    while let Some(first) = times.first() {
        let mut best = Run { interval: (first - last).max(tolerance.gap), count: 1, add: 0 };
        let mut too_many = times.len().min(u16::MAX.into()) + 1;
        // It doubles until that fails, and then halves the difference.
        while usize::from(best.count) + 1 < too_many {
            let count = (2 * usize::from(best.count)).min(usize::from(best.count).midpoint(too_many));
            match fit(last, &times[..count], tolerance) {
                Some(run) => best = run,
                None => too_many = count,
            }
        }
        last += best.span();
        times = &times[best.count.into()..];
        runs.push(best);
    }
    runs
}

/// One run for two steps or more, if the parabola through the middle one and the last leads to one.
fn fit(last: Ticks, times: &[Ticks], Tolerance { error, gap }: Tolerance) -> Option<Run> {
    let (count, half) = (times.len(), times.len() / 2);
    let mean_interval = |steps: usize| (times[steps - 1] - last) as f64 / steps as f64;
    let add = (2.0 * (mean_interval(count) - mean_interval(half)) / (count - half) as f64).round() as Ticks;
    let (mut least, mut most, mut exact) = (gap.max(gap - add * (count as Ticks - 1)), Ticks::MAX, 0);
    for (steps, time) in (1..).zip(times) {
        let by_intervals = time - last - add * pairs(steps);
        least = least.max((by_intervals - error + steps - 1).div_euclid(steps));
        most = most.min((by_intervals + error).div_euclid(steps));
        exact = (by_intervals + steps / 2).div_euclid(steps);
    }
    let add = add.try_into().ok().filter(|_| least <= most)?;
    Some(Run { interval: exact.clamp(least, most), count: count as u16, add })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_step_is_kept_close_to_its_time_and_a_smooth_motion_takes_few_runs() {
        let tolerance = Tolerance { error: 640, gap: 160 };
        let mut random = fastrand::Rng::with_seed(1);
        let speeding_up: Vec<Ticks> =
            (1..2_000).map(|step| (f64::from(step).sqrt() * 98e3) as Ticks / 400 * 400).collect();
        let mut time = 0;
        let ragged = std::iter::repeat_with(|| {
            let longest = 1 << random.u8(1..26);
            time += 400 + random.i64(..longest).rem_euclid(longest);
            time
        });
        for (times, most_runs) in [(speeding_up, 40), (ragged.take(2_000).collect(), 2_000)] {
            let runs = compress(0, &times, tolerance);
            let intervals: Vec<Ticks> = runs
                .iter()
                .flat_map(|run| (0..run.count.into()).map(|step: Ticks| run.interval + step * Ticks::from(run.add)))
                .collect();
            assert!(runs.len() <= most_runs && intervals.len() == times.len(), "{} runs", runs.len());
            let mut played = 0;
            for (interval, time) in intervals.into_iter().zip(times) {
                played += interval;
                assert!(interval >= tolerance.gap && (played - time).abs() <= tolerance.error);
            }
        }
    }
}
