//! Measures how late step pulses are on this computer. No pin is touched.

use std::thread;
use std::time::Duration;

use cyberchess_chips::ChipError;
use cyberchess_chips::parts::{Motors, Steps};
use cyberchess_chips::playback::{Playback, Pulse, SLOT, Schedule};
use cyberchess_dbus::builder::Lateness;

use super::step_timer;
use crate::config;

/// 5 kHz, close to the reference machine's rate when it drags.
const SLOTS_PER_STEP: u32 = 8;
const STEPS_PER_ROUND: u32 = 1_000;

pub struct NoMotors;

impl Motors for NoMotors {
    fn wake(&mut self) -> Result<(), ChipError> {
        Ok(())
    }
    fn sleep(&mut self) -> Result<(), ChipError> {
        Ok(())
    }
    fn step(&mut self, _: Steps) -> Result<(), ChipError> {
        Ok(())
    }
    fn end_stops(&mut self) -> Result<[bool; 2], ChipError> {
        Ok([false; 2])
    }
    fn faulted(&mut self) -> Result<bool, ChipError> {
        Ok(false)
    }
}

/// The step loop's lateness, a plain loop's, and whether the first had real-time priority. They take turns, so that
/// both meet the same load.
pub fn compare(config: &config::Steps, span: Duration) -> (Lateness, Lateness, bool) {
    let interval = SLOT * SLOTS_PER_STEP;
    let rounds = span.div_duration_f64(2 * interval * STEPS_PER_ROUND).ceil() as usize;
    let samples = || Vec::with_capacity(rounds * (STEPS_PER_ROUND as usize + 1));
    let mut timed = samples();
    let mut plain = samples();
    let mut real_time = true;
    for _ in 0..rounds {
        let pulses = (1..=STEPS_PER_ROUND).map(|step| Pulse { slot: step * SLOTS_PER_STEP, steps: [1, 0] }).collect();
        let mut playback =
            Playback::new(Schedule { pulses, duration: interval * (STEPS_PER_ROUND + 1) }, [true; 2], Duration::ZERO);
        let stepping = || {
            real_time &= step_timer::raise_priority(config.priority).is_ok();
            let timing = (step_timer::monotonic(), Duration::from_micros(config.spin_us.into()));
            step_timer::play(&mut playback, &mut NoMotors, timing, || false, |_, late| timed.push(late));
        };
        thread::scope(|scope| drop(scope.spawn(stepping)));
        // Each step is held only against the one before it, so this loop's drift is not counted against it.
        for _ in 0..STEPS_PER_ROUND {
            let before = step_timer::monotonic();
            thread::sleep(interval);
            plain.push((step_timer::monotonic() - before).saturating_sub(interval));
        }
    }
    (summary(timed), summary(plain), real_time)
}

fn summary(mut samples: Vec<Duration>) -> Lateness {
    samples.sort_unstable();
    let micros = |percent: usize| {
        samples.get(samples.len().saturating_sub(1) * percent / 100).map_or(0.0, |late| late.as_secs_f64() * 1e6)
    };
    (micros(50), micros(99), micros(100))
}
