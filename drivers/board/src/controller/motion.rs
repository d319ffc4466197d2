//! One motion in the firmware: guarding it, feeding its queue, and learning how it ended.

use std::collections::VecDeque;
use std::time::Duration;

use cyberchess_chips::playback::{Halt, Playback};
use cyberchess_klipper::{Command, Response, Ticks};

use super::connection::{Connection, Talk, counter, get_clock, reported};
use super::layout::{LONGEST_UNRENEWED, Layout};
use super::legs::{Leg, legs};
use crate::config::{Level, Role};

/// The switches that can stop the steppers. Each gives its place here as the reason, counted from 1.
const GUARDS: [(Role, Halt); 3] =
    [(Role::EndStop(0), Halt::EndStop(0)), (Role::EndStop(1), Halt::EndStop(1)), (Role::NotFault, Halt::DriverFault)];
const HOSTS_REASON: i64 = 9;
/// The firmware's reason when a motion has not been renewed in time.
const NOT_RENEWED: i32 = 8;
/// How often the firmware looks at a switch. It then wants the same level so many times, so far apart.
const LOOK_EVERY: Duration = Duration::from_micros(250);
const SAMPLES: i64 = 4;
const SAMPLES_APART: Duration = Duration::from_micros(15);
/// Its word that a switch has tripped may be lost, so it repeats it.
const REPORT_EVERY: Duration = Duration::from_millis(250);
/// How often that word is looked for.
const LISTEN_EVERY: Duration = Duration::from_millis(10);
/// About as many as fit in a block.
const LEGS_AT_ONCE: usize = 6;
/// Legs are sent this long before they are needed, if there is room.
const FORESIGHT: Duration = Duration::from_millis(800);
/// While the firmware has less than this in hand, nothing else is done.
const RESERVE: Duration = Duration::from_millis(100);
/// A leg counts as queued for this long after its last step, in case the clock's estimate is out.
const CLOCK_DOUBT: Duration = Duration::from_millis(5);

/// The firmware's count of each motor's steps.
pub type Position = [i32; 2];

pub struct Ending {
    pub position: Position,
    /// `None` if it was halted from here.
    pub outcome: Option<Result<(), Halt>>,
}

pub struct Motion {
    pub start: Ticks,
    /// Whether the end stops of x and y halt it.
    pub guarded: [bool; 2],
    end: Ticks,
    goal: Position,
    room: usize,
    waiting: VecDeque<Leg>,
    /// When each leg in the firmware's queue is over.
    queued: Vec<Ticks>,
    is_forward: [Option<bool>; 2],
    listened: Duration,
}

impl Motion {
    /// Starts the motion from `position`, with at most `room` legs in the firmware at once.
    pub fn begin(
        connection: &mut Connection,
        layout: &Layout,
        playback: &Playback,
        position: Position,
        room: usize,
    ) -> Talk<Self> {
        let waiting = legs(&playback.schedule().pulses, &connection.clock);
        let mut goal = position;
        for Leg { motor, is_forward, run, .. } in &waiting {
            let steps = i32::from(run.count) * if *is_forward { 1 } else { -1 };
            goal[*motor] = goal[*motor].wrapping_add(steps * layout.signs()[*motor]);
        }
        let start = connection.soon();
        let length = waiting
            .iter()
            .map(|leg| leg.last_step)
            .fold(connection.clock.ticks_in(playback.schedule().duration), Ticks::max);

        // The steppers are tied to the trigger before any switch can pull it.
        let (trigger, report) = (layout.trigger(), connection.clock.ticks_in(REPORT_EVERY));
        let reports = [
            ("oid", trigger),
            ("report_clock", start + report),
            ("report_ticks", report),
            ("expire_reason", NOT_RENEWED.into()),
        ];
        let mut commands = vec![Command::new("trsync_start", &reports), renewal(connection, layout)];
        for oid in layout.all(Role::Step) {
            commands.push(Command::new("reset_step_clock", &[("oid", oid), ("clock", start)]));
            commands.push(Command::new("stepper_stop_on_trigger", &[("oid", oid), ("trsync_oid", trigger)]));
        }
        connection.send(&commands)?;
        connection.trigger = None;

        let [x, y] = playback.guarded();
        let mut commands = watch(connection, layout, [x, y, true].map(|is_guarded| is_guarded.then_some(start)));
        let listened = connection.now();
        let mut motion = Self {
            start,
            guarded: [x, y],
            end: start + length,
            goal,
            room,
            waiting,
            queued: Vec::new(),
            is_forward: [None; 2],
            listened,
        };
        commands.extend(motion.next_legs(connection, layout));
        connection.send(&commands)?;
        motion.feed(connection, layout)?;
        Ok(motion)
    }

    /// When there is next room for legs that are needed soon.
    fn next_feed(&self, connection: &Connection) -> Option<Ticks> {
        let wanted = self.start + self.waiting.front()?.first_step - connection.clock.ticks_in(FORESIGHT);
        let too_many = (self.queued.len() + LEGS_AT_ONCE).saturating_sub(self.room);
        Some(self.queued[..too_many].iter().copied().fold(wanted, Ticks::max))
    }

    fn next_legs(&mut self, connection: &Connection, layout: &Layout) -> Vec<Command> {
        let now = connection.ticks();
        self.queued.retain(|over| *over > now);
        // The firmware could not tell a time that is far ahead from one that is past.
        let horizon = now - self.start + 2 * connection.clock.ticks_in(FORESIGHT);
        let mut commands = Vec::new();
        for _ in 0..LEGS_AT_ONCE.min(self.room - self.queued.len()) {
            let Some(Leg { motor, is_forward, run, last_step, .. }) =
                self.waiting.pop_front_if(|leg| leg.first_step < horizon)
            else {
                break;
            };
            let oid = ("oid", layout.all(Role::Step)[motor]);
            if self.is_forward[motor].replace(is_forward) != Some(is_forward) {
                let is_high = is_forward == (layout.signs()[motor] > 0);
                commands.push(Command::new("set_next_step_dir", &[oid, ("dir", is_high.into())]));
            }
            let steps = [oid, ("interval", run.interval), ("count", run.count.into()), ("add", run.add.into())];
            commands.push(Command::new("queue_step", &steps));
            self.queued.push(self.start + last_step + connection.clock.ticks_in(CLOCK_DOUBT));
        }
        self.queued.sort_unstable();
        commands
    }

    /// Sends one block of legs, and more only while the firmware is about to run out.
    fn feed(&mut self, connection: &mut Connection, layout: &Layout) -> Talk {
        while self.next_feed(connection).is_some_and(|due| due <= connection.ticks()) {
            connection.send(&self.next_legs(connection, layout))?;
            let enough = connection.soon() + connection.clock.ticks_in(RESERVE);
            if self.waiting.front().is_none_or(|leg| self.start + leg.first_step > enough) {
                break;
            }
        }
        Ok(())
    }

    /// When [`Motion::tend`] is next to be called.
    pub fn due(&self, connection: &Connection) -> Duration {
        connection.time_of(self.next_feed(connection).unwrap_or(self.end)).min(self.listened + LISTEN_EVERY)
    }

    /// Keeps it going, until it has ended.
    pub fn tend(&mut self, connection: &mut Connection, layout: &Layout) -> Talk<Option<Ending>> {
        self.listened = connection.now();
        connection.listen(Duration::ZERO)?;
        if connection.trigger.is_some() {
            return halt(connection, layout).map(Some);
        }
        self.feed(connection, layout)?;
        if connection.ticks() < self.end {
            return Ok(None);
        }
        let commands = [vec![get_clock()], ask_position(layout)].concat();
        let (counter, position) =
            connection.ask(&commands, |responses| counter(responses).zip(position(responses, layout)))?;
        if position == self.goal && self.waiting.is_empty() && self.is_nearly_over(connection, counter) {
            return Ok(Some(Ending { position, outcome: Some(Ok(())) }));
        }
        if (counter.wrapping_sub(self.end as u32) as i32) < 0 {
            return Ok(None);
        }
        let Ending { position, outcome } = halt(connection, layout)?;
        Ok(Some(Ending { position, outcome: outcome.or(Some(Err(Halt::Late))) }))
    }

    /// A route can pass through its goal before it ends there.
    fn is_nearly_over(&self, connection: &Connection, counter: u32) -> bool {
        Ticks::from((self.end as u32).wrapping_sub(counter) as i32) < connection.clock.ticks_in(CLOCK_DOUBT)
    }
}

/// Stops both steppers at once, drops what they have queued, and reads where they are.
pub fn halt(connection: &mut Connection, layout: &Layout) -> Talk<Ending> {
    let commands = [vec![pull_trigger(layout)], ask_position(layout)].concat();
    let reason = |responses: &[Response]| reported(responses, "trsync_state", layout.trigger(), "trigger_reason");
    let position = connection.ask(&commands, |responses| reason(responses).and(position(responses, layout)))?;
    let guard = (1..).zip(GUARDS).find(|(reason, _)| connection.trigger == Some(*reason));
    let late = (connection.trigger == Some(NOT_RENEWED)).then_some(Halt::Late);
    Ok(Ending { position, outcome: guard.map(|(_, (_, halt))| halt).or(late).map(Err) })
}

/// Without this, the firmware would play all that it has queued after the computer has fallen silent.
pub fn renewal(connection: &Connection, layout: &Layout) -> Command {
    let until = connection.ticks() + connection.clock.ticks_in(LONGEST_UNRENEWED);
    Command::new("trsync_set_timeout", &[("oid", layout.trigger()), ("clock", until)])
}

/// Ends the watch on the switches, whose interrupts would spoil the LEDs' timing on a slow chip.
pub fn stand_down(connection: &Connection, layout: &Layout) -> Vec<Command> {
    [watch(connection, layout, [None; 3]), vec![pull_trigger(layout)]].concat()
}

fn pull_trigger(layout: &Layout) -> Command {
    Command::new("trsync_trigger", &[("oid", layout.trigger()), ("reason", HOSTS_REASON)])
}

/// Has each of the guards watched from a time on, or not at all.
fn watch(connection: &Connection, layout: &Layout, from: [Option<Ticks>; 3]) -> Vec<Command> {
    let tripping_levels = [layout.pressed_level(0), layout.pressed_level(1), Level::Low];
    let command = |guard: usize| {
        // The firmware cannot watch a voltage for us.
        let role = Some(GUARDS[guard].0).filter(|role| !layout.is_analog(*role, &connection.dictionary))?;
        let parameters = [
            ("oid", layout.find(role)?),
            ("clock", from[guard].unwrap_or(0)),
            ("sample_ticks", connection.clock.ticks_in(SAMPLES_APART)),
            ("sample_count", if from[guard].is_some() { SAMPLES } else { 0 }),
            ("rest_ticks", connection.clock.ticks_in(LOOK_EVERY)),
            ("pin_value", (tripping_levels[guard] == Level::High).into()),
            ("trsync_oid", layout.trigger()),
            ("trigger_reason", guard as i64 + 1),
        ];
        Some(Command::new("endstop_home", &parameters))
    };
    (0..GUARDS.len()).filter_map(command).collect()
}

fn ask_position(layout: &Layout) -> Vec<Command> {
    layout.all(Role::Step).into_iter().map(|oid| Command::new("stepper_get_position", &[("oid", oid)])).collect()
}

fn position(responses: &[Response], layout: &Layout) -> Option<Position> {
    let of = |motor| reported(responses, "stepper_position", layout.find(Role::Step(motor))?, "pos");
    Some([of(0)?, of(1)?])
}
