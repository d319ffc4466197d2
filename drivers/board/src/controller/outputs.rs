//! The motors' current and the magnet. Both must be renewed, or the firmware switches them off.

use std::time::Duration;

use cyberchess_klipper::{Command, Ticks};

use super::connection::{Connection, Talk};
use super::layout::{LONGEST_IDLE, Layout};
use crate::config::Role;

/// A servo's pulse is over by this far into its cycle, so a change from then on does not stretch it.
const AFTER_THE_PULSE: Duration = Duration::from_millis(4);

pub fn set(oid: i64, value: i64) -> Command {
    Command::new("update_digital_out", &[("oid", oid), ("value", value)])
}

pub struct Outputs {
    /// The servo's.
    cycle: Ticks,
    are_motors_on: bool,
    is_coil_on: bool,
    /// The width of the servo's pulses in microseconds, or 0 for none.
    pulse_us: u16,
    /// When the latest change or renewal of those takes effect.
    pulsing_from: Ticks,
}

impl Outputs {
    pub fn new(cycle: Ticks) -> Self {
        Self { cycle, are_motors_on: false, is_coil_on: false, pulse_us: 0, pulsing_from: Ticks::MIN / 2 }
    }

    pub fn switch_motors(&mut self, layout: &Layout, is_on: bool) -> Vec<Command> {
        self.are_motors_on = is_on;
        layout.all(Role::Enable).into_iter().map(|oid| set(oid, layout.enable_value(is_on))).collect()
    }

    pub fn switch_coil(&mut self, layout: &Layout, is_on: bool) -> Vec<Command> {
        self.is_coil_on = is_on;
        layout.find(Role::Electromagnet).map(|oid| set(oid, is_on.into())).into_iter().collect()
    }

    /// Changes the servo's pulses, and returns when that will take effect.
    pub fn pulse(&mut self, connection: &mut Connection, layout: &Layout, pulse_us: u16) -> Talk<Duration> {
        if pulse_us != self.pulse_us {
            connection.send(&self.queue_pulses(connection, layout, pulse_us))?;
        }
        Ok(connection.time_of(self.pulsing_from))
    }

    fn queue_pulses(&mut self, connection: &Connection, layout: &Layout, pulse_us: u16) -> Vec<Command> {
        let ticks = |span| connection.clock.ticks_in(span);
        let earliest = connection.soon().max(self.pulsing_from + 1);
        let phase = (earliest - self.pulsing_from) % self.cycle;
        let delay = match self.pulse_us {
            0 => 0,
            same if same == pulse_us => self.cycle - phase,
            _ => (ticks(AFTER_THE_PULSE) - phase).max(0),
        };
        self.pulse_us = pulse_us;
        self.pulsing_from = earliest + delay;
        let width = ticks(Duration::from_micros(pulse_us.into()));
        let queue =
            |oid| Command::new("queue_digital_out", &[("oid", oid), ("clock", earliest + delay), ("on_ticks", width)]);
        layout.find(Role::Servo).map(queue).into_iter().collect()
    }

    /// What keeps everything that is on, on.
    pub fn renewals(&mut self, connection: &Connection, layout: &Layout) -> Vec<Command> {
        let mut commands = Vec::new();
        // It names a time, so it goes first.
        if self.pulse_us > 0 && connection.ticks() - self.pulsing_from > connection.clock.ticks_in(LONGEST_IDLE / 4) {
            commands.extend(self.queue_pulses(connection, layout, self.pulse_us));
        }
        if self.are_motors_on {
            commands.extend(self.switch_motors(layout, true));
        }
        if self.is_coil_on {
            commands.extend(self.switch_coil(layout, true));
        }
        commands
    }
}
