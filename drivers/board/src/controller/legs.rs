//! Turns a schedule of pulses into the runs of steps that the firmware queues.

use std::collections::VecDeque;
use std::time::Duration;

use cyberchess_chips::playback::{Pulse, SLOT};
use cyberchess_klipper::{ClockEstimate, Run, Ticks, Tolerance, compress};
use itertools::Itertools;

/// How far a step may be from its time. Pulses fall on a grid, so less would only follow that.
const TOLERANCE: Duration = Duration::from_micros(40);

/// A run of one motor. Its times count from the start of the motion.
pub struct Leg {
    pub motor: usize,
    pub is_forward: bool,
    pub run: Run,
    pub first_step: Ticks,
    pub last_step: Ticks,
}

/// In the order in which they are needed.
pub fn legs(pulses: &[Pulse], clock: &ClockEstimate) -> VecDeque<Leg> {
    let tolerance = Tolerance { error: clock.ticks_in(TOLERANCE), gap: clock.ticks_in(SLOT / 2) };
    let mut legs = Vec::new();
    for motor in 0..2 {
        let mut last_step = 0;
        let steps = pulses.iter().filter(|pulse| pulse.steps[motor] != 0);
        for (is_forward, stretch) in &steps.chunk_by(|pulse| pulse.steps[motor] > 0) {
            let times = stretch.map(|pulse| clock.ticks_in(SLOT * pulse.slot)).collect_vec();
            for run in compress(last_step, &times, tolerance) {
                let first_step = last_step + run.interval;
                last_step += run.span();
                legs.push(Leg { motor, is_forward, run, first_step, last_step });
            }
        }
    }
    legs.into_iter().sorted_by_key(|leg| leg.first_step).collect()
}
