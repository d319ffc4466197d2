//! Tells from the levels of analogue sensors which cells hold a piece, and follows the levels' slow drift.

use std::time::Duration;

use cyberchess_chips::parts::Inputs;

/// The level of the highest voltage, whatever the controller's own converter counts to.
pub const FULL_SCALE: f64 = 1_023.0;
/// A piece has gone once its level is within this share of the threshold again, so that noise makes no flicker.
const RELEASE: f64 = 0.7;
/// Only a level within this share of the threshold is taken to show drift.
const DRIFTING: f64 = 0.5;
/// The time in which most of a drift is made up for.
const ADAPTATION: Duration = Duration::from_secs(30);
/// One scan counts for no more time than this, even after an outage.
const LONGEST_SCAN: Duration = Duration::from_secs(1);

struct Sensor {
    empty: f64,
    threshold: f64,
    has_piece: bool,
}

pub struct Thresholds {
    sensors: Vec<Sensor>,
    judged_at: Duration,
}

impl Thresholds {
    /// From each input's level under an empty cell, and how far a piece must take it from that, either way.
    pub fn new(levels: Vec<(f64, f64)>) -> Self {
        let sensors = levels.into_iter().map(|(empty, threshold)| Sensor { empty, threshold, has_piece: false });
        Self { sensors: sensors.collect(), judged_at: Duration::ZERO }
    }

    /// The inputs that show a piece. Nothing is learnt from those outside `trusted`.
    pub fn judge(&mut self, levels: &[f64], trusted: Inputs, now: Duration) -> Inputs {
        let mut with_pieces = 0;
        let mut drifts = Vec::new();
        for (input, (sensor, level)) in self.sensors.iter_mut().zip(levels).enumerate() {
            let offset = level - sensor.empty;
            sensor.has_piece = offset.abs() > sensor.threshold * if sensor.has_piece { RELEASE } else { 1.0 };
            with_pieces |= Inputs::from(sensor.has_piece) << input;
            let shows_drift = trusted >> input & 1 == 1 && offset.abs() < DRIFTING * sensor.threshold;
            drifts.push(shows_drift.then_some(offset));
        }
        self.follow(&drifts, now);
        with_pieces
    }

    /// Under a piece no drift can be seen. Warmth and the supply move all sensors much alike, so it goes with the rest.
    fn follow(&mut self, drifts: &[Option<f64>], now: Duration) {
        let elapsed = now.saturating_sub(std::mem::replace(&mut self.judged_at, now));
        let share = elapsed.min(LONGEST_SCAN).div_duration_f64(ADAPTATION);
        let seen = drifts.iter().flatten();
        let common = seen.clone().sum::<f64>() / seen.count().max(1) as f64;
        for (sensor, drift) in self.sensors.iter_mut().zip(drifts) {
            sensor.empty += share * drift.unwrap_or(common);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn either_pole_counts_and_noise_at_the_threshold_makes_no_flicker() {
        let mut thresholds = Thresholds::new(vec![(500.0, 40.0)]);
        let levels = [530.0, 541.0, 535.0, 541.0, 520.0, 535.0, 450.0, 500.0];
        assert_eq!(levels.map(|level| thresholds.judge(&[level], 1, Duration::ZERO)), [0, 1, 1, 1, 0, 0, 1, 0]);
    }

    #[test]
    fn drift_is_followed_also_under_a_piece_that_stands_for_an_hour() {
        for drift in [-150.0, 150.0] {
            let mut thresholds = Thresholds::new(vec![(500.0, 35.0), (700.0, 35.0)]);
            let hour = (0..3_600).map(|second| (Duration::from_secs(second), drift * second as f64 / 3_600.0));
            assert!(hour.into_iter().all(|(now, by)| thresholds.judge(&[500.0 + by, 770.0 + by], 0b11, now) == 0b10));
            assert_eq!(thresholds.judge(&[570.0 + drift, 700.0 + drift], 0b11, Duration::from_secs(3_600)), 0b01);
        }
    }

    #[test]
    fn the_pull_of_a_magnet_that_waits_nearby_is_not_taken_for_drift() {
        let mut thresholds = Thresholds::new(vec![(500.0, 40.0)]);
        (0..600).for_each(|second| _ = thresholds.judge(&[515.0], 0, Duration::from_secs(second)));
        assert_eq!(thresholds.judge(&[545.0], 1, Duration::from_secs(600)), 1);
    }
}
