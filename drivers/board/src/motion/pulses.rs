use std::time::Duration;

use cyberchess_chips::playback::{Pulse, SLOT, Schedule};

use crate::geometry::{Kinematics, MotorPosition};
use crate::motion::Profile;

/// The pulses that keep motors now at `position` on the whole step nearest to the profile.
pub fn schedule(profile: &Profile, kinematics: Kinematics, mut position: MotorPosition) -> Schedule {
    let slots_per_second = SLOT.as_secs_f64().recip();
    let mut pulses: Vec<Pulse> = Vec::new();
    for [before, after] in profile.0.array_windows() {
        let (from, to) = (kinematics.exact_steps(before.at), kinematics.exact_steps(after.at));
        let goal = kinematics.steps(after.at);
        let length = before.at.distance(after.at);
        // The share of this stretch at which a motor next crosses the line between two whole steps.
        let crossing = |motor: usize, position: MotorPosition| {
            let line = f64::from(position[motor]) + 0.5 * f64::from((goal[motor] - position[motor]).signum());
            let share = (line - from[motor]) / (to[motor] - from[motor]);
            if goal[motor] == position[motor] { f64::INFINITY } else { f64::max(share, 0.0).min(1.0) }
        };
        while position != goal {
            let shares = [crossing(0, position), crossing(1, position)];
            let motor = usize::from(shares[1] < shares[0]);
            let speed = (before.speed.powi(2) + shares[motor] * (after.speed.powi(2) - before.speed.powi(2))).sqrt();
            let seconds = before.seconds + 2.0 * shares[motor] * length / (before.speed + speed).max(f64::MIN_POSITIVE);
            let step = (goal[motor] - position[motor]).signum();
            position[motor] += step;
            add_step(&mut pulses, (seconds * slots_per_second) as u32, motor, step as i8);
        }
    }
    let last_pulse = pulses.last().map_or(Duration::ZERO, |pulse| SLOT * (pulse.slot + 1));
    Schedule { duration: Duration::from_secs_f64(profile.seconds()).max(last_pulse), pulses }
}

/// Shares the last pulse where it can, and otherwise takes the first free slot.
fn add_step(pulses: &mut Vec<Pulse>, slot: u32, motor: usize, step: i8) {
    match pulses.last_mut() {
        Some(last) if last.slot >= slot && last.steps[motor] == 0 => last.steps[motor] = step,
        last => {
            let slot = last.map_or(slot, |last| slot.max(last.slot + 1));
            pulses.push(Pulse { slot, steps: if motor == 0 { [step, 0] } else { [0, step] } });
        }
    }
}

#[cfg(test)]
mod tests {
    use glam::{DAffine2, DVec2};

    use super::*;
    use crate::motion::{Limits, Track};

    #[test]
    fn a_thousand_motions_end_on_the_exact_step_and_never_share_a_slot() {
        let mut random = fastrand::Rng::with_seed(1);
        for core_xy in [false, true] {
            let kinematics = Kinematics::new(DVec2::new(26.7347, 40.0), core_xy, DAffine2::IDENTITY);
            let mut position = [0, 0];
            let mut at = DVec2::ZERO;
            for _ in 0..500 {
                let goal = DVec2::new(random.f64(), random.f64()) * [0.01, 1.0, 100.0][random.usize(..3)];
                let profile = Profile::fastest(&Track::line(at, goal), Limits { speed: 400.0, acceleration: 2000.0 });
                let pulses = schedule(&profile, kinematics, position).pulses;
                assert!(pulses.is_sorted_by(|a, b| a.slot < b.slot));
                for pulse in pulses {
                    position = [0, 1].map(|motor| position[motor] + i32::from(pulse.steps[motor]));
                }
                assert_eq!(position, kinematics.steps(goal));
                at = goal;
            }
        }
    }
}
