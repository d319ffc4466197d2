//! A firmware that has been set up, and the chores that keep it going.

use std::time::Duration;

use cyberchess_chips::ChipError;
use cyberchess_chips::playback::{Halt, Playback};

use super::analog::Analog;
use super::connection::{Connection, Talk, get_clock};
use super::layout::{Layout, servo_cycle};
use super::motion::{self, Ending, Motion, Position};
use super::outputs::Outputs;
use super::scanner::Scanner;
use super::set_up::set_up;
use super::strip::Strip;
use super::trinamic::Trinamic;
use crate::config::Role;

/// How often the clock is read and the outputs are renewed.
const HEARTBEAT: Duration = Duration::from_millis(100);
/// The servo's changes share the queue with the moves.
const KEPT_FOR_THE_SERVO: usize = 4;

enum Steppers {
    Idle,
    Moving(Motion),
    /// The motion is over, but the switches are still being watched.
    Guarded,
}

/// How a motion has ended: the steps that were really made, and why, unless it was halted from here.
pub type Report = ([i32; 2], Option<Result<(), Halt>>);

pub struct Running {
    pub outputs: Outputs,
    pub scanner: Scanner,
    pub analog: Option<Analog>,
    pub drivers: Trinamic,
    pub strip: Option<Strip>,
    queue: usize,
    steppers: Steppers,
    position: Position,
    next_beat: Duration,
}

impl Running {
    pub fn start(connection: &mut Connection, layout: &Layout) -> Talk<Self> {
        let queue = set_up(connection, layout)?;
        Ok(Self {
            outputs: Outputs::new(servo_cycle(connection.dictionary.hertz()?)),
            scanner: Scanner::new(connection, layout),
            analog: Analog::start(connection, layout)?,
            drivers: Trinamic::default(),
            strip: layout.find(Role::Strip).map(|oid| Strip::new(oid, layout.strip_bytes())),
            queue,
            steppers: Steppers::Idle,
            position: [0; 2],
            next_beat: connection.now(),
        })
    }

    /// Starts a motion, and returns when its schedule begins.
    pub fn play(&mut self, connection: &mut Connection, layout: &Layout, playback: &Playback) -> Talk<Duration> {
        let room = self.queue - layout.find(Role::Servo).map_or(0, |_| KEPT_FOR_THE_SERVO);
        let motion = Motion::begin(connection, layout, playback, self.position, room)?;
        let start = connection.time_of(motion.start);
        self.steppers = Steppers::Moving(motion);
        Ok(start)
    }

    pub fn halt(&mut self, connection: &mut Connection, layout: &Layout) -> Talk<Report> {
        motion::halt(connection, layout).map(|ending| self.book(ending, layout))
    }

    fn book(&mut self, Ending { position, outcome }: Ending, layout: &Layout) -> Report {
        let moved =
            [0, 1].map(|motor| position[motor].wrapping_sub(self.position[motor]).wrapping_mul(layout.signs()[motor]));
        self.position = position;
        self.steppers = Steppers::Guarded;
        (moved, outcome)
    }

    /// When [`Running::tend`] next has something to do.
    pub fn due(&self, connection: &Connection) -> Duration {
        let motion = if let Steppers::Moving(motion) = &self.steppers { Some(motion.due(connection)) } else { None };
        [motion, self.drivers.due(), self.strip.as_ref().and_then(Strip::due)]
            .into_iter()
            .flatten()
            .fold(self.next_beat, Duration::min)
    }

    /// Why the motion under way must end, where the firmware cannot know.
    fn reason_to_halt(&self, layout: &Layout) -> Option<Halt> {
        let Steppers::Moving(motion) = &self.steppers else { return None };
        let is_pressed =
            |axis| self.analog.as_ref().and_then(|analog| analog.last_level(axis)) == Some(layout.pressed_level(axis));
        let end_stop = (0..2).find(|axis| motion.guarded[*axis] && is_pressed(*axis)).map(Halt::EndStop);
        end_stop.or_else(|| self.drivers.failure().map(|complaint| Halt::Chip(ChipError::Reported(complaint.clone()))))
    }

    /// Does the chores that are due, a block or so for each.
    pub fn tend(&mut self, connection: &mut Connection, layout: &Layout) -> Talk<Option<Report>> {
        self.analog.iter_mut().try_for_each(|analog| analog.catch_up(connection))?;
        if let Some(reason) = self.reason_to_halt(layout) {
            let (moved, _) = self.halt(connection, layout)?;
            return Ok(Some((moved, Some(Err(reason)))));
        }
        if let Steppers::Moving(motion) = &mut self.steppers
            && let Some(ending) = motion.tend(connection, layout)?
        {
            return Ok(Some(self.book(ending, layout)));
        }
        if connection.now() >= self.next_beat {
            self.next_beat = connection.now() + HEARTBEAT;
            let mut commands = [vec![get_clock()], self.outputs.renewals(connection, layout)].concat();
            match self.steppers {
                Steppers::Moving(_) => commands.push(motion::renewal(connection, layout)),
                Steppers::Guarded => {
                    commands.extend(motion::stand_down(connection, layout));
                    self.steppers = Steppers::Idle;
                }
                Steppers::Idle => {}
            }
            connection.send(&commands)?;
        } else if self.drivers.due().is_some_and(|due| due <= connection.now()) {
            self.drivers.ask(connection, layout)?;
        } else if let Some(strip) =
            self.strip.as_mut().filter(|strip| strip.due().is_some_and(|due| due <= connection.now()))
        {
            strip.advance(connection, matches!(self.steppers, Steppers::Idle))?;
        }
        Ok(None)
    }
}
