//! The play between a motor and the carriage. Wherever a motor turns back, the carriage stops while that is taken up.

use cyberchess_chips::playback::{Pulse, SLOT, Schedule};

use crate::geometry::{Kinematics, MotorPosition};
use crate::motion::Track;

/// In mm/s. It is slow enough to need no ramp.
const TAKE_UP_SPEED: f64 = 10.0;
/// A motor that goes back by less than so many millimetres is not worth a stop.
const HARMLESS: f64 = 0.1;

/// Both motors' play, in steps.
#[derive(Clone, Copy, Debug)]
pub struct Backlash {
    kinematics: Kinematics,
    play: [i32; 2],
    /// How much of it a motor must turn forwards before the carriage follows. After any long motion this is right.
    ahead: [i32; 2],
}

impl Backlash {
    /// For so many millimetres along each motor's belt or rack.
    pub fn new(millimetres: [f64; 2], kinematics: Kinematics) -> Self {
        let play = [0, 1].map(|motor| (millimetres[motor] * kinematics.steps_per_mm[motor]).round() as i32);
        Self { kinematics, play, ahead: [0; 2] }
    }

    /// Cuts a track into stretches in which no motor with play turns back.
    pub fn split(&self, Track(marks): &Track) -> Vec<Track> {
        let mut cuts = vec![0, marks.len().saturating_sub(1)];
        for motor in (0..2).filter(|motor| self.play[*motor] > 0) {
            let places: Vec<f64> = marks.iter().map(|mark| self.kinematics.exact_steps(mark.at)[motor]).collect();
            cuts.extend(turning_points(&places, HARMLESS * self.kinematics.steps_per_mm[motor]));
        }
        cuts.sort_unstable();
        // A stretch needs a mark in its middle, at which it is moving.
        cuts.dedup_by(|cut, earlier| *cut - *earlier < 2);
        if let [_, .., last] = &mut cuts[..] {
            *last = marks.len() - 1;
        }
        cuts.array_windows().map(|[start, end]| Track(marks[*start..=*end].to_vec())).collect()
    }

    /// Puts the steps that take up the play before those of one stretch.
    pub fn take_up_before(&self, mut schedule: Schedule) -> Schedule {
        let needed = [0, 1].map(|motor| {
            match schedule.pulses.iter().map(|pulse| i32::from(pulse.steps[motor])).sum::<i32>().signum() {
                1 => self.ahead[motor],
                -1 => self.ahead[motor] - self.play[motor],
                _ => 0,
            }
        });
        let count = needed[0].abs().max(needed[1].abs());
        let steps_per_second = TAKE_UP_SPEED * self.kinematics.steps_per_mm.min_element();
        let slots_apart = (steps_per_second * SLOT.as_secs_f64()).recip().ceil() as u32;
        let pulse = |index: i32| Pulse {
            slot: index as u32 * slots_apart,
            steps: needed.map(|steps| if index < steps.abs() { steps.signum() as i8 } else { 0 }),
        };
        let delay = count as u32 * slots_apart;
        schedule.pulses.iter_mut().for_each(|pulse| pulse.slot += delay);
        schedule.pulses.splice(..0, (0..count).map(pulse));
        schedule.duration += SLOT * delay;
        schedule
    }

    /// Takes note that the motors have `turned` within one stretch, and returns the steps that the carriage has followed.
    pub fn absorb(&mut self, turned: MotorPosition) -> MotorPosition {
        [0, 1].map(|motor| {
            let before = self.ahead[motor];
            self.ahead[motor] = (before - turned[motor]).clamp(0, self.play[motor]);
            turned[motor] - (before - self.ahead[motor])
        })
    }
}

/// The places in a series at which it turns back by more than `harmless`.
fn turning_points(series: &[f64], harmless: f64) -> Vec<usize> {
    let Some(first_move) = series.iter().position(|value| (value - series[0]).abs() > harmless) else {
        return Vec::new();
    };
    let mut direction = (series[first_move] - series[0]).signum();
    let (mut farthest, mut turns) = (first_move, Vec::new());
    for index in first_move..series.len() {
        let gain = (series[index] - series[farthest]) * direction;
        if gain < -harmless {
            turns.push(farthest);
            direction = -direction;
        }
        if !(-harmless..0.0).contains(&gain) {
            farthest = index;
        }
    }
    turns
}
