//! Step timing: plays a list of precomputed pulses, and decides nothing else.
//!
//! The caller owns the clock. It waits for [`Playback::due`] and calls [`Playback::fire`], from a real-time thread or
//! in virtual time. Nothing here allocates.

use std::time::Duration;

use crate::ChipError;
use crate::parts::{Motors, Steps};

/// Pulses fall on a grid of this length, which bounds a motor's rate at 40 kHz.
pub const SLOT: Duration = Duration::from_micros(25);

/// One instant at which either motor steps, or both.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pulse {
    /// When, in [`SLOT`]s from the start of the motion.
    pub slot: u32,
    /// What the motors do.
    pub steps: Steps,
}

/// A motion from rest to rest.
#[derive(Clone, Debug, Default)]
pub struct Schedule {
    /// In order of time.
    pub pulses: Vec<Pulse>,
    /// When the carriage is at rest again, which is a little after the last pulse.
    pub duration: Duration,
}

/// Why a motion ended early.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Halt {
    /// The end stop of x (0) or y (1) is pressed.
    EndStop(usize),
    /// nFAULT is low.
    DriverFault,
    /// A pulse was so late that the motors, halted at speed, may have lost steps.
    Late,
    /// A pin could not be driven or read.
    Chip(ChipError),
}

/// A schedule being played.
pub struct Playback {
    schedule: Schedule,
    /// Which end stops halt it. Only a motion that backs off a switch leaves that one out.
    guarded: [bool; 2],
    late_limit: Duration,
    origin: Duration,
    next: usize,
    moved: [i32; 2],
    outcome: Option<Result<(), Halt>>,
}

impl Playback {
    /// A playback that begins at `start`.
    pub fn new(schedule: Schedule, guarded: [bool; 2], start: Duration) -> Self {
        Self { schedule, guarded, late_limit: Duration::MAX, origin: start, next: 0, moved: [0; 2], outcome: None }
    }

    /// The same, halted by a pulse that is later than `limit`. The first may be as late as it likes.
    #[must_use]
    pub fn late_by_at_most(self, limit: Duration) -> Self {
        Self { late_limit: limit, ..self }
    }

    /// When [`Playback::fire`] is next to be called, or `None` once the motion has ended.
    pub fn due(&self) -> Option<Duration> {
        let pulse = self.schedule.pulses.get(self.next);
        self.outcome.is_none().then(|| self.origin + pulse.map_or(self.schedule.duration, |pulse| SLOT * pulse.slot))
    }

    /// Sends the pulse that is due, unless a switch forbids it.
    pub fn fire(&mut self, motors: &mut dyn Motors, now: Duration) {
        let Some(due) = self.due() else { return };
        let Some(pulse) = self.schedule.pulses.get(self.next).copied() else {
            self.outcome = Some(Ok(()));
            return;
        };
        if self.next > 0 && now.saturating_sub(due) > self.late_limit {
            self.outcome = Some(Err(Halt::Late));
            return;
        }
        // Catching up would ask more speed of the motors than was planned, so everything later moves back instead.
        self.origin += now.saturating_sub(due + SLOT);
        match self.check_switches(motors).and_then(|()| motors.step(pulse.steps).map_err(Halt::Chip)) {
            Ok(()) => self.count(pulse.steps),
            Err(halt) => self.outcome = Some(Err(halt)),
        }
    }

    fn count(&mut self, steps: Steps) {
        self.next += 1;
        self.moved = [0, 1].map(|motor| self.moved[motor] + i32::from(steps[motor]));
    }

    fn check_switches(&self, motors: &mut dyn Motors) -> Result<(), Halt> {
        if motors.faulted().map_err(Halt::Chip)? {
            return Err(Halt::DriverFault);
        }
        let pressed = motors.end_stops().map_err(Halt::Chip)?;
        (0..2).find(|axis| pressed[*axis] && self.guarded[*axis]).map_or(Ok(()), |axis| Err(Halt::EndStop(axis)))
    }

    /// The steps that each motor has made so far.
    pub fn moved(&self) -> [i32; 2] {
        self.moved
    }

    /// How the motion ended, once it has.
    pub fn outcome(&self) -> Option<&Result<(), Halt>> {
        self.outcome.as_ref()
    }
}

/// For a microcontroller, which sends the pulses itself.
impl Playback {
    /// What it is to play.
    pub fn schedule(&self) -> &Schedule {
        &self.schedule
    }

    /// Whether the end stops of x and y halt it.
    pub fn guarded(&self) -> [bool; 2] {
        self.guarded
    }

    /// The same, beginning at another time.
    #[must_use]
    pub fn starting_at(self, start: Duration) -> Self {
        Self { origin: start, ..self }
    }

    /// Counts the pulses up to `now` as sent.
    pub fn presume(&mut self, now: Duration) {
        while let Some(pulse) =
            self.schedule.pulses.get(self.next).filter(|pulse| self.origin + SLOT * pulse.slot <= now)
        {
            self.count(pulse.steps);
        }
    }

    /// Takes the steps that were really made, and how it ended if it did so by itself.
    pub fn conclude(&mut self, moved: [i32; 2], outcome: Option<Result<(), Halt>>) {
        self.moved = moved;
        self.outcome = outcome;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[derive(Default)]
    struct Bench {
        steps: usize,
        end_stops: [bool; 2],
        faulted: bool,
    }

    impl Motors for Bench {
        fn wake(&mut self) -> Result<(), ChipError> {
            Ok(())
        }
        fn sleep(&mut self) -> Result<(), ChipError> {
            Ok(())
        }
        fn step(&mut self, _: Steps) -> Result<(), ChipError> {
            self.steps += 1;
            Ok(())
        }
        fn end_stops(&mut self) -> Result<[bool; 2], ChipError> {
            Ok(self.end_stops)
        }
        fn faulted(&mut self) -> Result<bool, ChipError> {
            Ok(self.faulted)
        }
    }

    fn three_pulses(guarded: [bool; 2]) -> Playback {
        let pulses = [4, 8, 12].map(|slot| Pulse { slot, steps: [1, -1] }).to_vec();
        Playback::new(Schedule { pulses, duration: SLOT * 20 }, guarded, Duration::ZERO)
    }

    fn play(mut playback: Playback, mut motors: Bench) -> (Result<(), Halt>, [i32; 2], usize) {
        while let Some(due) = playback.due() {
            playback.fire(&mut motors, due);
        }
        (playback.outcome().unwrap().clone(), playback.moved(), motors.steps)
    }

    #[test]
    fn a_late_pulse_shifts_the_rest_instead_of_bursting() {
        let mut playback = three_pulses([true; 2]);
        let late = Duration::from_millis(5);
        playback.fire(&mut Bench::default(), late);
        assert_eq!(playback.due(), Some(late + SLOT * 3));
    }

    #[test]
    fn a_pulse_past_the_limit_is_not_sent() {
        let mut playback = three_pulses([true; 2]).late_by_at_most(Duration::from_millis(10));
        for milliseconds in [50, 59, 70] {
            playback.fire(&mut Bench::default(), Duration::from_millis(milliseconds));
        }
        assert_eq!((playback.outcome(), playback.moved()), (Some(&Err(Halt::Late)), [2, -2]));
    }

    #[test]
    fn a_guarded_end_stop_or_a_fault_halts_before_the_next_step() {
        let pressed = || Bench { end_stops: [false, true], ..Bench::default() };
        assert_eq!(play(three_pulses([true; 2]), pressed()), (Err(Halt::EndStop(1)), [0, 0], 0));
        assert_eq!(play(three_pulses([true, false]), pressed()), (Ok(()), [3, -3], 3));
        let faulted = Bench { faulted: true, ..Bench::default() };
        assert_eq!(play(three_pulses([false; 2]), faulted), (Err(Halt::DriverFault), [0, 0], 0));
    }
}
