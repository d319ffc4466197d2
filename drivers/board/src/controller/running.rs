//! A firmware that has been set up, and the chores that keep it going.

use std::time::Duration;

use cyberchess_chips::playback::{Halt, Playback};

use super::connection::{Connection, Talk, get_clock};
use super::layout::{Layout, servo_cycle};
use super::motion::{self, Ending, Motion, Position};
use super::outputs::Outputs;
use super::scanner::Scanner;
use super::set_up::set_up;
use super::strip::Strip;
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
            scanner: Scanner::new(layout),
            strip: layout.find(Role::Strip).map(|oid| Strip::new(oid, layout.strip_bytes())),
            queue,
            steppers: Steppers::Idle,
            position: [0; 2],
            next_beat: connection.now(),
        })
    }

    /// Starts a motion, and returns when its schedule begins.
    pub fn play(&mut self, connection: &mut Connection, layout: &Layout, playback: &Playback) -> Talk<Duration> {
        let motion = Motion::begin(connection, layout, playback, self.position, self.queue - KEPT_FOR_THE_SERVO)?;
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
        motion.into_iter().chain(self.strip.as_ref().and_then(Strip::due)).fold(self.next_beat, Duration::min)
    }

    /// Does the chores that are due, a block or so for each.
    pub fn tend(&mut self, connection: &mut Connection, layout: &Layout) -> Talk<Option<Report>> {
        if let Steppers::Moving(motion) = &mut self.steppers
            && let Some(ending) = motion.tend(connection, layout)?
        {
            return Ok(Some(self.book(ending, layout)));
        }
        if connection.now() >= self.next_beat {
            self.next_beat = connection.now() + HEARTBEAT;
            let mut commands = [vec![get_clock()], self.outputs.renewals(connection, layout)].concat();
            if matches!(self.steppers, Steppers::Guarded) {
                commands.extend(motion::stand_down(connection, layout));
                self.steppers = Steppers::Idle;
            }
            connection.send(&commands)?;
        } else if let Some(strip) =
            self.strip.as_mut().filter(|strip| strip.due().is_some_and(|due| due <= connection.now()))
        {
            strip.advance(connection)?;
        }
        Ok(None)
    }
}
