//! Analogue inputs: Hall sensors, and end stops on pins that only measure a voltage.
//!
//! The firmware measures only at times that are set well ahead, so it is left to go round by itself. Its PWM turns the
//! select pins into a counter, each input is measured once in each turn, and a report's time tells which turn it is from.

use std::time::Duration;

use cyberchess_klipper::{Command, Response, Ticks};

use super::connection::{Connection, Outage, Talk};
use super::layout::Layout;
use super::turns::Turns;
use crate::config::{Level, Role};
use crate::thresholds::FULL_SCALE;

/// A report has 14 bytes. Each is given the time of so many, which leaves a third of the line to other answers.
const BYTES_TO_A_REPORT: usize = 22;
/// An AVR takes 125 µs over a measurement.
const SHORTEST_SLOT: Duration = Duration::from_micros(300);
/// How often end stops are measured, if there is nothing else to measure.
const END_STOP_TURN: Duration = Duration::from_millis(4);
/// Setting it going takes a few blocks.
const HEAD_START: Duration = Duration::from_millis(200);
/// How long the machine's thread sleeps at a time while a scan comes in.
const NAP: Duration = Duration::from_millis(5);
/// A reading that takes longer than this will never come.
const PATIENCE: Duration = Duration::from_secs(3);

pub struct Analog {
    /// `None` if the sensors are not analogue.
    turns: Option<Turns>,
    /// The objects of the end stops that are.
    end_stops: [Option<i64>; 2],
    /// When the first turn began, and how long each takes.
    start: Ticks,
    turn: Ticks,
    /// From the firmware's counts to levels.
    scale: f64,
    /// What has come since the scan under way began, and when that was.
    scan: Option<(Vec<Option<f64>>, Duration)>,
    end_stop_levels: [Option<Level>; 2],
}

impl Analog {
    /// Sets the firmware going round, unless the build has no analogue input.
    pub fn start(connection: &mut Connection, layout: &Layout) -> Talk<Option<Self>> {
        let is_analog = |role: &Role| layout.is_analog(*role, &connection.dictionary);
        let end_stops =
            [0, 1].map(|axis| Some(Role::EndStop(axis)).filter(is_analog).and_then(|role| layout.find(role)));
        let turns = Some(Turns::new(layout)).filter(|_| is_analog(&Role::ReedInput(0)));
        let signals = turns.iter().flat_map(|turns| &turns.signals);
        let inputs: Vec<i64> = signals.chain(end_stops.iter().flatten()).copied().collect();
        if inputs.is_empty() {
            return Ok(None);
        }
        let ticks = |span| connection.clock.ticks_in(span);
        let slot = ticks(connection.wire_time(BYTES_TO_A_REPORT).max(SHORTEST_SLOT));
        // Half a slot is left free on each side of a change of the pins, as the firmware's timers can be late.
        let settle = ticks(Duration::from_micros(layout.config.reeds.settle_us.into())) + slot / 2;
        let turn =
            if turns.is_some() { settle + slot * inputs.len() as Ticks - slot / 2 } else { ticks(END_STOP_TURN) };
        let start = connection.soon() + ticks(HEAD_START + 4 * connection.lead());

        let mut commands = Vec::new();
        for wave in turns.iter().flat_map(|turns| &turns.waves) {
            let [cycle, rises, width] = [wave.cycle, wave.rises, wave.stays_high].map(|turns| turn * turns as Ticks);
            commands.push(Command::new("set_digital_out_pwm_cycle", &[("oid", wave.oid), ("cycle_ticks", cycle)]));
            let pulses = [("oid", wave.oid), ("clock", start + rises % cycle), ("on_ticks", width)];
            commands.push(Command::new("queue_digital_out", &pulses));
        }
        // The pins are all in step only after one round.
        let start = start + turn * turns.as_ref().map_or(0, |turns| turns.count as Ticks);
        commands.extend((0..).zip(inputs).map(|(place, oid)| measure(oid, start + settle + place * slot, turn)));
        connection.send(&commands)?;
        let scale = FULL_SCALE / connection.dictionary.full_scale()?;
        Ok(Some(Self { turns, end_stops, start, turn, scale, scan: None, end_stop_levels: [None; 2] }))
    }

    /// Takes in what has been reported.
    pub fn catch_up(&mut self, connection: &mut Connection) -> Talk {
        connection.listen(Duration::ZERO)?;
        let now = connection.ticks();
        connection.samples.drain(..).for_each(|report| _ = self.note(&report, now));
        Ok(())
    }

    fn note(&mut self, report: &Response, now: Ticks) -> Option<()> {
        let oid = i64::from(report.get("oid")?);
        let level = f64::from(count_in(report)?) * self.scale;
        if let Some(axis) = self.end_stops.iter().position(|own| *own == Some(oid)) {
            self.end_stop_levels[axis] = Some(if level > FULL_SCALE / 2.0 { Level::High } else { Level::Low });
        }
        let turns = self.turns.as_ref()?;
        let signal = turns.signals.iter().position(|own| *own == oid)?;
        let next = now + Ticks::from(report.get("next_clock")?.wrapping_sub(now as i32));
        let turn = ((next - self.start) / self.turn - 1).rem_euclid(turns.count as Ticks);
        self.scan.as_mut()?.0[turns.input(turn as usize, signal)] = Some(level);
        Some(())
    }

    /// Waits a little. It gives the levels once each input has been measured afresh.
    pub fn advance(&mut self, connection: &mut Connection) -> Talk<Option<Vec<f64>>> {
        if self.scan.is_some() {
            connection.pause_until(connection.now() + NAP);
        }
        self.catch_up(connection)?;
        let inputs = self.turns.as_ref().map_or(0, Turns::inputs);
        let (levels, begun) = self.scan.get_or_insert_with(|| (vec![None; inputs], connection.time_of(self.start)));
        let levels: Option<Vec<f64>> = levels.iter().copied().collect();
        if levels.is_none() && connection.now() > *begun + PATIENCE {
            return Err(Outage::Silent);
        }
        self.scan.take_if(|_| levels.is_some());
        Ok(levels)
    }

    /// The latest level of an end stop, if it is analogue and has been measured.
    pub fn last_level(&self, axis: usize) -> Option<Level> {
        self.end_stop_levels[axis]
    }

    /// Waits for a new measurement of an end stop, if it is analogue.
    pub fn fresh_level(&mut self, connection: &mut Connection, axis: usize) -> Talk<Option<Level>> {
        self.catch_up(connection)?;
        self.end_stop_levels[axis] = None;
        let give_up = connection.time_of(self.start) + PATIENCE;
        while self.end_stops[axis].is_some() && self.end_stop_levels[axis].is_none() {
            if connection.now() > give_up {
                return Err(Outage::Silent);
            }
            connection.pause_until(connection.now() + NAP);
            self.catch_up(connection)?;
        }
        Ok(self.end_stop_levels[axis])
    }
}

fn measure(oid: i64, first: Ticks, every: Ticks) -> Command {
    let times = [("oid", oid), ("clock", first), ("rest_ticks", every), ("sample_ticks", 0), ("sample_count", 1)];
    let any_level = [("min_value", 0), ("max_value", 0xFFFF), ("range_check_count", 0), ("bytes_per_report", 2)];
    Command::new("query_analog_in", &[&times[..], &any_level].concat())
}

/// Klipper 0.13 reports a number, and later versions a string of them.
fn count_in(report: &Response) -> Option<i32> {
    report.get("value").or_else(|| Some(u16::from_le_bytes(*report.data.last_chunk()?).into()))
}
