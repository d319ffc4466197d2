//! Hall sensors that give a voltage. No real one has been measured, so the shapes and sizes here are made up.

use std::time::Duration;

use crate::Spec;
use crate::pieces::REED_RADIUS;

/// The level of the highest voltage.
pub const FULL_SCALE: f64 = 1_023.0;
/// The most that noise adds to a level, or takes from it.
const NOISE: f64 = 4.0;
/// What the carriage's magnet adds right under a sensor, and the distance in cells at which it adds half.
const PULL: f64 = 300.0;
const PULL_RADIUS: f64 = 0.6;
/// The share of that which a permanent magnet keeps when it is lowered.
const LOWERED_PULL: f64 = 0.1;

/// How the sensors read, in levels from 0 to 1023.
#[derive(Clone, Debug)]
pub struct HallSpec {
    /// For each input, its level under an empty cell and what a piece on the centre adds.
    pub levels: Vec<(f64, f64)>,
    /// Each sensor's empty level differs from that by up to so much, either way.
    pub spread: f64,
    /// How far the levels rise in an hour, give or take a fifth.
    pub drift: f64,
    /// Whether the carriage has a permanent magnet.
    pub is_always_magnetic: bool,
}

struct Sensor {
    empty: f64,
    swing: f64,
    drift: f64,
}

pub struct Halls {
    sensors: Vec<Sensor>,
    least_pull: f64,
    noise: fastrand::Rng,
}

/// What lies about one sensor.
pub struct Field {
    /// The distance of the nearest piece.
    pub piece: f64,
    pub carriage: f64,
    /// From 0 (released) to 1 (holding).
    pub magnet: f64,
}

impl Halls {
    pub fn new(spec: &HallSpec, seed: u64) -> Self {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut either_way = |most: f64| most * (2.0 * random.f64() - 1.0);
        let sensors = spec.levels.iter().map(|&(empty, swing)| Sensor {
            empty: empty + either_way(spec.spread),
            swing,
            drift: spec.drift * (1.0 + either_way(0.2)),
        });
        let sensors = sensors.collect();
        Self { sensors, least_pull: if spec.is_always_magnetic { LOWERED_PULL } else { 0.0 }, noise: random }
    }

    pub fn level(&mut self, input: usize, field: &Field, spec: &Spec, now: Duration) -> f64 {
        let Some(sensor) = self.sensors.get(input) else { return 0.0 };
        let share = |distance: f64, radius: f64| (-(distance / radius).powi(2)).exp2();
        let piece = sensor.swing * share(field.piece, spec.scaled(REED_RADIUS));
        let pull = PULL * field.magnet.max(self.least_pull) * share(field.carriage, PULL_RADIUS * spec.pitch);
        let noise = NOISE * (self.noise.f64() - self.noise.f64());
        sensor.empty + sensor.drift * now.as_secs_f64() / 3_600.0 + piece + pull + noise
    }
}
