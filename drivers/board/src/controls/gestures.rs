//! Turns a glove's tilt and pinch into steps of a cursor.

use std::time::Duration;

use cyberchess_table::Gesture;
use glam::{DVec2, DVec3};

use crate::config;

/// A hand that stays within so many degrees for so long is at rest.
const STILL_DEGREES: f64 = 4.0;
const STILL_TIME: Duration = Duration::from_secs(1);
/// Within the dead zone the rest position follows a tiring hand, with this time constant.
const DRIFT_SECONDS: f64 = 10.0;
/// A pinch that is held this long sets the rest position anew.
const LONG_PINCH: Duration = Duration::from_secs(3);
/// A tremor at the dead zone's edge must not count as many tilts.
const HYSTERESIS_DEGREES: f64 = 2.0;
/// At the dead zone's edge, for each degree beyond it, and at most.
const STEPS_A_SECOND: (f64, f64, f64) = (1.0, 0.15, 8.0);

pub struct Gestures {
    settings: config::Glove,
    /// Which way is up for a hand at rest.
    rest: Option<DVec3>,
    /// Until that is known: an attitude, and since when the hand has kept it.
    still: Option<(DVec3, Duration)>,
    /// The way that the cursor is going, and how far it is to its next step, from 0 to 1.
    heading: Option<(Gesture, f64)>,
    pinch: Pinch,
    last_sample: Duration,
}

#[derive(Clone, Copy)]
enum Pinch {
    Open,
    Since(Duration),
    /// It has set the rest position, and means nothing more.
    Spent,
}

impl Gestures {
    pub fn new(settings: config::Glove) -> Self {
        Self { settings, rest: None, still: None, heading: None, pinch: Pinch::Open, last_sample: Duration::ZERO }
    }

    /// A glove that has been unplugged may come back on another hand.
    pub fn start_over(&mut self) {
        *self = Self::new(self.settings.clone());
    }

    pub fn feed(&mut self, acceleration: DVec3, is_pinched: bool, now: Duration) -> Option<Gesture> {
        let seconds = (now - std::mem::replace(&mut self.last_sample, now)).as_secs_f64();
        let up = acceleration.try_normalize()?;
        // Pinching jerks the hand, so the cursor stands still meanwhile.
        match (self.pinch, is_pinched) {
            (Pinch::Open, false) => return self.steer(up, seconds, now),
            (Pinch::Open, true) => self.pinch = Pinch::Since(now),
            (Pinch::Since(start), true) if now - start >= LONG_PINCH => {
                self.pinch = Pinch::Spent;
                self.rest = Some(up);
                self.heading = None;
                return Some(Gesture::Rest);
            }
            (_, true) => {}
            (pinch, false) => {
                self.pinch = Pinch::Open;
                return matches!(pinch, Pinch::Since(_)).then_some(Gesture::Pinch);
            }
        }
        None
    }

    fn steer(&mut self, up: DVec3, seconds: f64, now: Duration) -> Option<Gesture> {
        let Some(rest) = self.rest else {
            let kept = self.still.filter(|(attitude, _)| attitude.angle_between(up).to_degrees() < STILL_DEGREES);
            let (_, since) = *self.still.insert(kept.unwrap_or((up, now)));
            self.rest = (now - since >= STILL_TIME).then_some(up);
            return None;
        };
        let (way, degrees) = self.steepest(tilt(rest, up));
        let beyond = degrees - self.settings.dead_zone_degrees;
        match &mut self.heading {
            Some((heading, progress)) if *heading == way && beyond > -HYSTERESIS_DEGREES => {
                let (slowest, gain, fastest) = STEPS_A_SECOND;
                *progress += seconds * (self.settings.sensitivity * (slowest + gain * beyond.max(0.0))).min(fastest);
                (*progress >= 1.0).then(|| *progress = progress.fract()).map(|()| way)
            }
            _ if beyond > 0.0 => Some(self.heading.insert((way, 0.0)).0),
            _ => {
                self.heading = None;
                self.rest = rest.lerp(up, (seconds / DRIFT_SECONDS).min(1.0)).try_normalize();
                None
            }
        }
    }

    /// The way in which the hand leans most, and by how many degrees. The present way wins a near tie.
    fn steepest(&self, DVec2 { x, y }: DVec2) -> (Gesture, f64) {
        let right = if self.settings.left_handed { -x } else { x };
        let ways = [(Gesture::Right, right), (Gesture::Left, -right), (Gesture::Forward, y), (Gesture::Back, -y)];
        let weight = |(way, degrees): (Gesture, f64)| {
            degrees + HYSTERESIS_DEGREES * f64::from(self.heading.is_some_and(|(heading, _)| heading == way))
        };
        ways.into_iter().fold(ways[0], |best, next| if weight(next) > weight(best) { next } else { best })
    }
}

/// The degrees by which the hand's right edge and its fingers have dipped, compared with `rest`.
fn tilt(rest: DVec3, up: DVec3) -> DVec2 {
    let right = DVec3::X.reject_from_normalized(rest).normalize_or_zero();
    DVec2::from([right, rest.cross(right)].map(|axis| (-up.dot(axis)).atan2(up.dot(rest)).to_degrees()))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The gestures of a hand that dips to the right by so many degrees, pinched or not, for so many seconds.
    fn gestures(settings: &str, script: &[(f64, bool, f64)]) -> String {
        let mut glove = Gestures::new(toml::from_str(settings).unwrap());
        let samples = script.iter().flat_map(|step| std::iter::repeat_n(step, (step.2 * 50.0) as usize));
        let made = samples.zip(1..).filter_map(|((degrees, pinched, _), tick)| {
            let up = DVec3::new(-degrees.to_radians().sin(), 0.0, degrees.to_radians().cos());
            glove.feed(up, *pinched, Duration::from_millis(20 * tick))
        });
        made.map(|gesture| gesture.to_string()).collect::<Vec<_>>().join(" ")
    }

    const RESTING: (f64, bool, f64) = (25.0, false, 2.0);

    #[test]
    fn tilt_counts_from_the_learnt_rest_and_beyond_the_dead_zone() {
        assert_eq!(gestures("", &[RESTING, (33.0, false, 1.0), RESTING]), "");
        assert_eq!(gestures("", &[RESTING, (40.0, false, 0.3), RESTING, (10.0, false, 0.3)]), "right left");
        assert_eq!(gestures("dead_zone_degrees = 20", &[RESTING, (40.0, false, 0.3)]), "");
        assert_eq!(gestures("left_handed = true", &[RESTING, (40.0, false, 0.3)]), "left");
    }

    #[test]
    fn more_tilt_and_more_sensitivity_are_faster() {
        let steps = |settings, degrees| gestures(settings, &[RESTING, (degrees, false, 2.0)]).split(' ').count();
        assert_eq!([steps("", 37.0), steps("", 54.0), steps("sensitivity = 0.5", 54.0)], [3, 8, 4]);
    }

    #[test]
    fn a_tremor_at_the_edge_is_one_step() {
        let tremor = [(35.5, false, 0.06), (34.0, false, 0.06)].repeat(6);
        assert_eq!(gestures("", &[&[RESTING], &tremor[..]].concat()), "right");
    }

    #[test]
    fn a_pinch_holds_the_cursor_and_a_long_one_sets_the_rest() {
        assert_eq!(gestures("", &[RESTING, (50.0, true, 0.5), RESTING]), "pinch");
        assert_eq!(gestures("", &[RESTING, (50.0, true, 3.5), (50.0, false, 1.0), (25.0, false, 0.1)]), "rest left");
    }
}
