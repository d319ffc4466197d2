//! The firmware from one reset to the next: its commands and its timers.

use std::collections::BTreeMap;
use std::time::Duration;

use super::build::{ControllerSpec, MESSAGES, Shutdown, name_of};
use super::line::{number_bytes, take_number};
use super::objects::{AnalogIn, DigitalOut, EndStop, Move, Stepper, Strip, Trigger, Uart, Watch, drive};
use super::{ControllerChip, Surroundings};

/// How much faster than its nominal rate the clock runs. An Arduino's resonator may be out by about this much.
const DRIFT: f64 = 0.004;

/// By oid.
type Objects<T> = BTreeMap<u32, T>;

pub fn find<T>(objects: &mut Objects<T>, oid: u32) -> Result<&mut T, Shutdown> {
    objects.get_mut(&oid).ok_or(Shutdown::WrongObject)
}

pub struct Running {
    pub(super) spec: ControllerSpec,
    dictionary: Vec<u8>,
    pub booted: Duration,
    /// What it has to say.
    pub responses: Vec<Vec<u8>>,
    pub wants_reset: bool,
    is_configured: bool,
    shutdown: Option<Shutdown>,
    steppers: Objects<Stepper>,
    pub(super) end_stops: Objects<EndStop>,
    outputs: Objects<DigitalOut>,
    pub(super) strips: Objects<Strip>,
    pub(super) analog_inputs: Objects<AnalogIn>,
    pub(super) uarts: Objects<Uart>,
    trigger: Trigger,
}

impl Running {
    pub fn new(spec: ControllerSpec, booted: Duration) -> Self {
        let (steppers, end_stops, outputs, strips, analog_inputs, uarts, trigger) = Default::default();
        let (dictionary, responses) = (spec.dictionary(), Vec::new());
        Self {
            spec,
            dictionary,
            booted,
            responses,
            wants_reset: false,
            is_configured: false,
            shutdown: None,
            steppers,
            end_stops,
            outputs,
            strips,
            analog_inputs,
            uarts,
            trigger,
        }
    }

    fn hertz(&self) -> f64 {
        self.spec.chip.hertz() * (1.0 + DRIFT)
    }

    fn queue(&self) -> usize {
        self.spec.chip.queue(self.analog_inputs.len())
    }

    fn ticks(&self, world: &impl Surroundings) -> i64 {
        (world.now().saturating_sub(self.booted).as_secs_f64() * self.hertz()) as i64
    }

    pub(super) fn span(&self, ticks: i64) -> Duration {
        Duration::from_nanos((ticks.max(0) as f64 * 1e9 / self.hertz()) as u64)
    }

    pub(super) fn respond(&mut self, name: &str, numbers: &[u32], data: &[u8]) {
        let id = MESSAGES.iter().position(|message| name_of(message) == name).expect("it is in the list") as u32;
        self.responses
            .push([id].iter().chain(numbers).copied().flat_map(number_bytes).chain(data.iter().copied()).collect());
    }

    /// Carries out a block's commands.
    pub fn obey(&mut self, content: Vec<u8>, world: &mut impl Surroundings) {
        let mut bytes = content.into_iter();
        while let Some(id) = take_number(&mut bytes) {
            let Some(message) = MESSAGES.get(id as usize) else { return self.shut_down(Shutdown::Malformed, world) };
            let (mut numbers, mut data) = (Vec::new(), Vec::new());
            for kind in message.split('%').skip(1) {
                let Some(number) = take_number(&mut bytes) else { return self.shut_down(Shutdown::Malformed, world) };
                numbers.push(number);
                if kind.starts_with("*s") {
                    data.extend(bytes.by_ref().take(number as usize));
                }
            }
            if let Some(reason) = self.shutdown.filter(|_| !message.starts_with('!')) {
                self.respond("is_shutdown", &[reason as u32], &[]);
            } else if let Err(reason) = self.carry_out(name_of(message), &numbers, &data, world) {
                return self.shut_down(reason, world);
            }
        }
        self.watch_end_stops(world);
    }

    fn carry_out(
        &mut self,
        name: &str,
        numbers: &[u32],
        data: &[u8],
        world: &mut impl Surroundings,
    ) -> Result<(), Shutdown> {
        let now = self.ticks(world);
        match (name, numbers) {
            ("identify", &[offset, count]) => {
                let piece: Vec<u8> =
                    self.dictionary.iter().copied().skip(offset as usize).take(count as usize).collect();
                self.respond("identify_response", &[offset, piece.len() as u32], &piece);
            }
            ("get_clock", _) => self.respond("clock", &[now as u32], &[]),
            ("get_config", _) => {
                let queue = if self.is_configured { self.queue() as u32 } else { 0 };
                self.respond("config", &[self.is_configured.into(), 0, self.shutdown.is_some().into(), queue], &[]);
            }
            ("emergency_stop", _) => return Err(Shutdown::Requested),
            // The second is the only one in the build for Linux, where it starts the program again.
            ("reset" | "config_reset", _) => self.wants_reset = true,
            ("query_analog_in", _) => self.query_analog(numbers, now)?,
            ("tmcuart_send", _) => self.send_on_uart(numbers, data, now, world)?,
            _ if name.contains("config") || name == "allocate_oids" => self.configure(name, numbers, world)?,
            _ if name.contains("step") => self.command_stepper(name, numbers, now)?,
            _ if name.contains("digital_out") => self.command_output(name, numbers, now, world)?,
            _ if name.contains("neopixel") => self.command_strip(name, numbers, data, world)?,
            _ => self.command_watch(name, numbers, now, world)?,
        }
        Ok(())
    }

    fn configure(&mut self, name: &str, numbers: &[u32], world: &mut impl Surroundings) -> Result<(), Shutdown> {
        let wire = |pin: u32| self.spec.wire(pin);
        match (name, numbers) {
            _ if self.is_configured => return Err(Shutdown::Finalized),
            ("finalize_config", _) => self.is_configured = true,
            ("config_trsync", &[oid]) => self.trigger.oid = oid,
            ("config_stepper", &[oid, step, direction, _, pulse]) => {
                let stepper = Stepper {
                    step: wire(step),
                    direction: wire(direction),
                    pulse_ticks: pulse.into(),
                    ..Stepper::default()
                };
                self.steppers.insert(oid, stepper);
            }
            ("config_endstop", &[oid, pin, pull_up]) => {
                let is_pulled_up = pull_up == 1 && !self.spec.is_pin(pin, ControllerChip::is_analog_only);
                self.end_stops.insert(oid, EndStop { wire: wire(pin), is_pulled_up, watch: None });
            }
            ("config_digital_out", &[oid, pin, value, default, longest]) => {
                drive(wire(pin), value == 1, world);
                let output = DigitalOut {
                    wire: wire(pin),
                    default: default == 1,
                    max_duration: longest.into(),
                    ..DigitalOut::default()
                };
                self.outputs.insert(oid, output);
            }
            ("config_neopixel", &[oid, pin, size, longest_bit, _]) => {
                let bytes = vec![0; (size as u16).into()];
                self.strips.insert(oid, Strip { wire: wire(pin), bytes, longest_bit: longest_bit.into() });
            }
            ("config_analog_in", &[_, pin]) if !self.spec.is_pin(pin, ControllerChip::has_converter) => {
                return Err(Shutdown::NoConverter);
            }
            ("config_analog_in", &[oid, pin]) => {
                self.analog_inputs.insert(oid, AnalogIn { wire: wire(pin), sampling: None });
            }
            ("config_tmcuart", &[oid, listens, _, sends, bit_time]) => {
                let uart = Uart {
                    listens_on: wire(listens),
                    sends_on: wire(sends),
                    bit_time: bit_time.into(),
                    exchange: None,
                };
                self.uarts.insert(oid, uart);
            }
            _ => {}
        }
        Ok(())
    }

    fn require_room(&self) -> Result<(), Shutdown> {
        let moves: usize = self.steppers.values().map(|stepper| stepper.moves.len().saturating_sub(1)).sum();
        let changes: usize = self.outputs.values().map(|output| output.queue.len()).sum();
        if self.is_configured && moves + changes < self.queue() { Ok(()) } else { Err(Shutdown::QueueOverflow) }
    }

    fn command_stepper(&mut self, name: &str, numbers: &[u32], now: i64) -> Result<(), Shutdown> {
        if name == "queue_step" {
            self.require_room()?;
        }
        let stepper = find(&mut self.steppers, numbers[0])?;
        match (name, numbers) {
            ("queue_step", &[_, _, count, _]) if count as u16 == 0 => return Err(Shutdown::Malformed),
            ("queue_step", _) if stepper.is_stopped => {}
            ("queue_step", &[_, interval, count, add]) => {
                let (interval, is_forward) = (interval.into(), stepper.is_next_forward);
                stepper.moves.push_back(Move { interval, count: count as u16, add: add as i16, is_forward });
                if stepper.moves.len() == 1 && stepper.due() < Some(now) {
                    return Err(Shutdown::TooClose);
                }
            }
            ("set_next_step_dir", &[_, direction]) => stepper.is_next_forward = direction != 0,
            ("reset_step_clock", _) if !stepper.moves.is_empty() => return Err(Shutdown::StepperActive),
            ("reset_step_clock", &[_, clock]) => (stepper.last_step, stepper.is_stopped) = (near(clock, now), false),
            ("stepper_stop_on_trigger", &[oid, _]) if self.trigger.steppers.contains(&oid) => {
                return Err(Shutdown::SignalActive);
            }
            ("stepper_stop_on_trigger", &[oid, _]) => self.trigger.steppers.push(oid),
            _ => {
                let position = stepper.position as u32;
                self.respond("stepper_position", &[numbers[0], position], &[]);
            }
        }
        Ok(())
    }

    fn command_output(
        &mut self,
        name: &str,
        numbers: &[u32],
        now: i64,
        world: &mut impl Surroundings,
    ) -> Result<(), Shutdown> {
        let (room, hertz) = (self.require_room(), self.hertz());
        let output = find(&mut self.outputs, numbers[0])?;
        match (name, numbers) {
            ("queue_digital_out", &[_, clock, on_ticks]) => {
                room.and(output.enqueue(ahead(clock, now)?, on_ticks.into()))?
            }
            _ if !output.queue.is_empty() => return Err(Shutdown::OutputQueued),
            ("update_digital_out", &[_, value]) => output.set(if value == 0 { 0 } else { i64::MAX }, now, hertz, world),
            _ => output.cycle = numbers[1].into(),
        }
        Ok(())
    }

    fn command_watch(
        &mut self,
        name: &str,
        numbers: &[u32],
        now: i64,
        world: &mut impl Surroundings,
    ) -> Result<(), Shutdown> {
        match (name, numbers) {
            ("endstop_home", &[oid, _, _, 0, ..]) => find(&mut self.end_stops, oid)?.watch = None,
            ("endstop_home", &[oid, clock, _, _, _, level, _, reason]) => {
                find(&mut self.end_stops, oid)?.watch =
                    Some(Watch { from: Some(ahead(clock, now)?), level: level == 1, reason });
            }
            ("endstop_query_state", &[oid]) => {
                let end_stop = find(&mut self.end_stops, oid)?;
                let state = [oid, end_stop.watch.is_some().into(), 0, end_stop.is_high(world).into()];
                self.respond("endstop_state", &state, &[]);
            }
            (_, &[oid, ..]) if oid != self.trigger.oid || !self.is_configured => return Err(Shutdown::WrongObject),
            ("trsync_start", &[oid, clock, every, expiry_reason]) => {
                let report = if every == 0 { None } else { Some((ahead(clock, now)?, every.into())) };
                self.trigger = Trigger { oid, is_armed: true, report, expiry_reason, ..Trigger::default() };
            }
            ("trsync_set_timeout", _) if !self.trigger.is_armed => {}
            ("trsync_set_timeout", &[_, clock]) => self.trigger.expires = Some(ahead(clock, now)?),
            ("trsync_trigger", &[_, reason]) => {
                self.trip(reason);
                self.trigger.report = None;
                self.report(0);
            }
            _ => return Err(Shutdown::Malformed),
        }
        Ok(())
    }

    fn trip(&mut self, reason: u32) {
        if std::mem::take(&mut self.trigger.is_armed) {
            self.trigger.reason = reason;
            self.trigger.expires = None;
            let steppers = std::mem::take(&mut self.trigger.steppers);
            self.steppers.iter_mut().filter(|(oid, _)| steppers.contains(oid)).for_each(|(_, stepper)| stepper.stop());
        }
    }

    fn report(&mut self, now: i64) {
        let Trigger { oid, is_armed, reason, .. } = self.trigger;
        self.respond("trsync_state", &[oid, is_armed.into(), reason, now as u32], &[]);
    }

    /// The real firmware samples them on a timer. Here they are looked at whenever anything happens.
    fn watch_end_stops(&mut self, world: &mut impl Surroundings) {
        let tripped = self.end_stops.values_mut().find_map(|end_stop| {
            let watch =
                end_stop.watch.filter(|watch| watch.from.is_none() && watch.level == end_stop.is_high(world))?;
            end_stop.watch = None;
            Some(watch.reason)
        });
        if let Some(reason) = tripped {
            self.trip(reason);
            self.report(self.ticks(world));
        }
    }

    fn next_timer(&self) -> Option<i64> {
        let steps = self.steppers.values().filter_map(Stepper::due);
        let changes = self.outputs.values().filter_map(DigitalOut::due);
        let watches = self.end_stops.values().filter_map(|end_stop| end_stop.watch?.from);
        let others = [self.trigger.report.map(|(time, _)| time), self.trigger.expires, self.next_report()];
        steps.chain(changes).chain(watches).chain(others.into_iter().flatten()).min()
    }

    /// Runs the next timer, if it is due by `time`.
    pub fn run_timer(&mut self, time: Duration, world: &mut impl Surroundings) -> bool {
        let Some(now) = self.next_timer().filter(|ticks| self.booted + self.span(*ticks) <= time) else { return false };
        world.advance_to(self.booted + self.span(now));
        let hertz = self.hertz();
        if let Some(stepper) = self.steppers.values_mut().find(|stepper| stepper.due() == Some(now)) {
            drive(stepper.direction, stepper.take_step(), world);
            drive(stepper.step, true, world);
            let (step, pulse) = (stepper.step, stepper.pulse_ticks);
            world.advance_to(world.now() + self.span(pulse));
            drive(step, false, world);
        } else if let Some(output) = self.outputs.values_mut().find(|output| output.due() == Some(now)) {
            match output.queue.pop_front_if(|(time, _)| *time == now) {
                Some((_, on_ticks)) => output.set(on_ticks, now, hertz, world),
                None if output.next_edge == Some(now) => output.toggle(now, world),
                None => self.shut_down(Shutdown::NotRenewed, world),
            }
        } else if self.next_report() == Some(now) {
            self.send_report(now, world);
        } else if self.trigger.expires == Some(now) {
            self.trip(self.trigger.expiry_reason);
            self.report(now);
        } else if let Some((_, every)) = self.trigger.report.filter(|(time, _)| *time == now) {
            self.trigger.report = Some((now + every, every));
            self.report(now);
        } else {
            let watches = self.end_stops.values_mut().filter_map(|end_stop| end_stop.watch.as_mut());
            watches.for_each(|watch| watch.from = watch.from.filter(|from| *from > now));
        }
        self.watch_end_stops(world);
        true
    }

    /// Everything stops, and each output takes its default.
    pub fn shut_down(&mut self, reason: Shutdown, world: &mut impl Surroundings) {
        let (now, hertz) = (self.ticks(world), self.hertz());
        self.steppers.values_mut().for_each(Stepper::stop);
        self.end_stops.values_mut().for_each(|end_stop| end_stop.watch = None);
        self.trigger.report = None;
        self.trigger.expires = None;
        for output in self.outputs.values_mut() {
            output.queue.clear();
            output.set(if output.default { i64::MAX } else { 0 }, now, hertz, world);
        }
        let reason = *self.shutdown.get_or_insert(reason);
        self.respond("shutdown", &[now as u32, reason as u32], &[]);
    }
}

/// The time that 32 bits of the counter stand for.
fn near(clock: u32, now: i64) -> i64 {
    now + i64::from(clock.wrapping_sub(now as u32) as i32)
}

pub fn ahead(clock: u32, now: i64) -> Result<i64, Shutdown> {
    Some(near(clock, now)).filter(|time| *time >= now).ok_or(Shutdown::TooClose)
}
