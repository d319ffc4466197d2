use std::time::Duration;

use glam::{DAffine2, DMat2, DVec2};

use crate::{EndStop, Spec};

/// How far the frame lets the carriage go past an end stop or the table's far edges, in millimetres.
const OVERTRAVEL: f64 = 4.0;
/// A carriage that homes by stall may push against the frame for so many millimetres of steps without harm.
const HARMLESS_PUSH: f64 = 2.0;
/// Speed is judged over this many millimetres, so that single steps do not count.
const SPEED_BASE: f64 = 5.0;

/// The gantry's mechanics.
pub struct Carriage {
    /// On the table.
    pub at: DVec2,
    /// Steps that drove it into the frame.
    pub crashes: u32,
    /// Whether the frame kept it from making the last step.
    pub is_blocked: bool,
    /// Millimetres per second, lately.
    pub speed: f64,
    /// Its place as measured along its rails, which may lie askew.
    on_rails: DVec2,
    rails_to_table: DAffine2,
    motors: [Motor; 2],
    /// Its corners, along the rails.
    travel: [DVec2; 2],
    /// The corners at which the frame stops it.
    frame: [DVec2; 2],
    /// How far it has been pushed against the frame since it last moved freely, and how far it may be.
    push: f64,
    harmless_push: f64,
    speed_mark: (DVec2, Duration),
}

/// A motor with its belt or rack. Lengths are along that.
struct Motor {
    step: f64,
    /// How the carriage moves for a millimetre.
    effect: DVec2,
    backlash: f64,
    /// How far it can turn backwards before the carriage follows.
    slack: f64,
}

impl Motor {
    /// Returns the way of the carriage.
    fn turn(&mut self, steps: f64) -> DVec2 {
        let turned = self.slack + steps * self.step;
        self.slack = turned.clamp(0.0, self.backlash);
        self.effect * (turned - self.slack)
    }
}

impl Carriage {
    pub fn new(spec: &Spec, at: DVec2) -> Self {
        let axes = if spec.core_xy { [DVec2::new(0.5, 0.5), DVec2::new(0.5, -0.5)] } else { [DVec2::X, DVec2::Y] };
        let motor = |motor: usize| Motor {
            step: spec.steps_per_mm[motor].recip() * if spec.reversed[motor] { -1.0 } else { 1.0 },
            effect: axes[motor] * DVec2::from(spec.scale),
            backlash: spec.backlash[motor],
            slack: 0.0,
        };
        // The rails are fixed at the corner where both end stops trip.
        let travel = spec.travel();
        let corner = DVec2::select(spec.end_stops.map(|stop| stop.is_far).into(), travel[1], travel[0]);
        let [x_rail, y_rail] = spec.rail_angles.map(DVec2::from_angle);
        let rails = DMat2::from_cols(x_rail, y_rail.perp());
        let rails_to_table = DAffine2::from_mat2_translation(rails, corner - rails * corner);
        let overtravel = |is_far: bool| {
            let is_home = |stop: EndStop| stop.is_far == is_far && spec.homes_by_stall();
            DVec2::from(spec.end_stops.map(|stop| if is_home(stop) { 0.0 } else { OVERTRAVEL }))
        };
        let frame = [travel[0] - overtravel(false), travel[1] + overtravel(true)];
        let on_rails = rails_to_table.inverse().transform_point2(at).clamp(frame[0], frame[1]);
        Self {
            at: rails_to_table.transform_point2(on_rails),
            crashes: 0,
            is_blocked: false,
            speed: 0.0,
            on_rails,
            rails_to_table,
            motors: [0, 1].map(motor),
            travel,
            frame,
            push: 0.0,
            harmless_push: if spec.homes_by_stall() { HARMLESS_PUSH } else { 0.0 },
            speed_mark: (at, Duration::ZERO),
        }
    }

    /// Turns a motor by so many of the steps that it was built for, and returns how far the carriage went.
    pub fn step(&mut self, motor: usize, steps: f64, now: Duration) -> f64 {
        let before = self.at;
        let free = self.on_rails + self.motors[motor].turn(steps);
        self.on_rails = free.clamp(self.frame[0], self.frame[1]);
        self.is_blocked = self.on_rails != free;
        self.push = if self.is_blocked { self.push + self.on_rails.distance(free) } else { 0.0 };
        self.crashes += u32::from(self.push > self.harmless_push);
        self.at = self.rails_to_table.transform_point2(self.on_rails);
        let (mark, marked) = self.speed_mark;
        if self.at.distance_squared(mark) >= SPEED_BASE * SPEED_BASE {
            self.speed = self.at.distance(mark) / (now - marked).as_secs_f64();
            self.speed_mark = (self.at, now);
        }
        self.at.distance(before)
    }

    /// Whether it has come to one end of its travel.
    pub fn is_at_end(&self, axis: usize, is_far: bool) -> bool {
        if is_far { self.on_rails[axis] >= self.travel[1][axis] } else { self.on_rails[axis] <= self.travel[0][axis] }
    }

    /// Starts measuring speed afresh, from rest.
    pub fn come_to_rest(&mut self, now: Duration) {
        self.speed = 0.0;
        self.speed_mark = (self.at, now);
    }
}
