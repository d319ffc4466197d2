use std::time::Duration;

use glam::DVec2;

use crate::Spec;

/// How far the frame lets the carriage go past an end stop or the table's far edges, in millimetres.
const OVERTRAVEL: f64 = 4.0;
/// Speed is judged over this many millimetres, so that single steps do not count.
const SPEED_BASE: f64 = 5.0;

/// The gantry's mechanics.
pub struct Carriage {
    pub at: DVec2,
    /// Steps that drove it into the frame.
    pub crashes: u32,
    /// Millimetres per second, lately.
    pub speed: f64,
    per_step: [DVec2; 2],
    /// Its corners.
    travel: [DVec2; 2],
    speed_mark: (DVec2, Duration),
}

impl Carriage {
    pub fn new(spec: &Spec, at: DVec2) -> Self {
        let axes = if spec.core_xy { [DVec2::new(0.5, 0.5), DVec2::new(0.5, -0.5)] } else { [DVec2::X, DVec2::Y] };
        Self {
            at,
            crashes: 0,
            speed: 0.0,
            per_step: [0, 1]
                .map(|motor| axes[motor] / spec.steps_per_mm[motor] * if spec.reversed[motor] { -1.0 } else { 1.0 }),
            travel: spec.travel(),
            speed_mark: (at, Duration::ZERO),
        }
    }

    /// Turns a motor by one step, and returns how far the carriage went.
    pub fn step(&mut self, motor: usize, forward: bool, now: Duration) -> f64 {
        let before = self.at;
        let free = before + if forward { self.per_step[motor] } else { -self.per_step[motor] };
        self.at = free.clamp(self.travel[0] - OVERTRAVEL, self.travel[1] + OVERTRAVEL);
        self.crashes += u32::from(self.at != free);
        let (mark, marked) = self.speed_mark;
        if self.at.distance_squared(mark) >= SPEED_BASE * SPEED_BASE {
            self.speed = self.at.distance(mark) / (now - marked).as_secs_f64();
            self.speed_mark = (self.at, now);
        }
        self.at.distance(before)
    }

    /// Whether it has come to one end of its travel.
    pub fn is_at_end(&self, axis: usize, is_far: bool) -> bool {
        if is_far { self.at[axis] >= self.travel[1][axis] } else { self.at[axis] <= self.travel[0][axis] }
    }

    /// Starts measuring speed afresh, from rest.
    pub fn come_to_rest(&mut self, now: Duration) {
        self.speed = 0.0;
        self.speed_mark = (self.at, now);
    }
}
