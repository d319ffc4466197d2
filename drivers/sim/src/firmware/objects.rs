//! The steppers, inputs and outputs that a host sets up in the firmware. Times are in its ticks.

use std::collections::VecDeque;

use super::Surroundings;
use super::build::{ControllerWire, Shutdown};

pub type Wire = Option<ControllerWire>;

pub fn drive(wire: Wire, is_high: bool, world: &mut impl Surroundings) {
    if let Some(ControllerWire::Output(pin)) = wire {
        world.set_pin(pin, is_high);
    }
}

#[derive(Clone, Copy)]
pub struct Move {
    pub interval: i64,
    pub count: u16,
    pub add: i16,
    pub is_forward: bool,
}

#[derive(Default)]
pub struct Stepper {
    pub step: Wire,
    pub direction: Wire,
    pub pulse_ticks: i64,
    pub is_next_forward: bool,
    pub position: i32,
    pub last_step: i64,
    /// After a stop it drops all moves, until its clock is reset.
    pub is_stopped: bool,
    /// The first is under way, and has left the shared queue.
    pub moves: VecDeque<Move>,
}

impl Stepper {
    pub fn due(&self) -> Option<i64> {
        self.moves.front().map(|next| self.last_step + next.interval)
    }

    /// Books the step that is due, and returns whether it is forward.
    pub fn take_step(&mut self) -> bool {
        let Some(under_way) = self.moves.front_mut() else { return false };
        let is_forward = under_way.is_forward;
        self.last_step += under_way.interval;
        self.position += if is_forward { 1 } else { -1 };
        under_way.interval += i64::from(under_way.add);
        under_way.count -= 1;
        self.moves.pop_front_if(|done| done.count == 0);
        is_forward
    }

    pub fn stop(&mut self) {
        self.moves.clear();
        self.is_stopped = true;
        self.is_next_forward = false;
    }
}

#[derive(Clone, Copy)]
pub struct Watch {
    /// Until it has begun.
    pub from: Option<i64>,
    pub level: bool,
    pub reason: u32,
}

pub struct EndStop {
    pub wire: Wire,
    pub is_pulled_up: bool,
    pub watch: Option<Watch>,
}

impl EndStop {
    /// Every switch is to ground, so without its pull-up a pin is taken to float low.
    pub fn is_high(&self, world: &mut impl Surroundings) -> bool {
        self.is_pulled_up && if let Some(ControllerWire::Input(pin)) = self.wire { world.pin(pin) } else { true }
    }
}

/// Stops some steppers together.
#[derive(Default)]
pub struct Trigger {
    pub oid: u32,
    pub is_armed: bool,
    pub reason: u32,
    pub steppers: Vec<u32>,
    /// When it next reports, and how often.
    pub report: Option<(i64, i64)>,
    /// When it trips unless it is given more time, and the reason that it then gives.
    pub expires: Option<i64>,
    pub expiry_reason: u32,
}

#[derive(Default)]
pub struct DigitalOut {
    pub wire: Wire,
    pub default: bool,
    pub max_duration: i64,
    pub cycle: i64,
    /// When, and the ticks that it is high in each cycle.
    pub queue: VecDeque<(i64, i64)>,
    pub expires: Option<i64>,
    /// When its pulses began, and their width. A servo's are not followed edge by edge.
    pub pulses: (i64, i64),
    pub next_edge: Option<i64>,
}

impl DigitalOut {
    pub fn due(&self) -> Option<i64> {
        self.queue.front().map(|(time, _)| *time).into_iter().chain(self.expires).chain(self.next_edge).min()
    }

    pub fn toggle(&mut self, now: i64, world: &mut impl Surroundings) {
        let (since, width) = self.pulses;
        let rises = (now - since) % self.cycle == 0;
        drive(self.wire, rises, world);
        self.next_edge = Some(now + if rises { width } else { self.cycle - width });
    }

    pub fn set(&mut self, on_ticks: i64, now: i64, hertz: f64, world: &mut impl Surroundings) {
        let is_pulsing = on_ticks > 0 && on_ticks < self.cycle;
        let is_default = !is_pulsing && (on_ticks > 0) == self.default;
        self.expires = (!is_default && self.max_duration > 0).then_some(now + self.max_duration);
        drive(self.wire, on_ticks > 0, world);
        self.pulses = (now, on_ticks);
        self.next_edge = (is_pulsing && self.wire != Some(ControllerWire::Servo)).then(|| now + on_ticks);
        if self.wire == Some(ControllerWire::Servo) {
            world.set_servo_pulse(if is_pulsing { (on_ticks as f64 / hertz * 1e6).round() as u16 } else { 0 });
        }
    }

    pub fn enqueue(&mut self, time: i64, on_ticks: i64) -> Result<(), Shutdown> {
        if self.queue.back().is_some_and(|(before, _)| *before > time) {
            return Err(Shutdown::TooClose);
        }
        if self.queue.is_empty() && self.expires.is_some_and(|expires| expires < time) {
            return Err(Shutdown::RenewedTooLate);
        }
        self.queue.push_back((time, on_ticks));
        Ok(())
    }
}

pub struct Strip {
    pub wire: Wire,
    pub bytes: Vec<u8>,
    /// It gives a frame up if a bit takes this long.
    pub longest_bit: i64,
}

pub struct AnalogIn {
    pub wire: Wire,
    /// When it next measures, and how often.
    pub sampling: Option<(i64, i64)>,
}

pub struct Uart {
    pub listens_on: Wire,
    pub sends_on: Wire,
    pub bit_time: i64,
    /// When the exchange under way ends, and the bits that were read in it.
    pub exchange: Option<(i64, Vec<u8>)>,
}
