//! The one owner of the hardware.
//!
//! Jobs are written as plain sequences: travel, raise, drag, lower. Wherever one has to wait it calls
//! [`Machine::wait_until`], which meanwhile scans the reeds, draws the lights and answers requests. A stop, a hand or
//! a fault makes that wait return an error, which unwinds the job up to [`Machine::run`], where all is made safe.

mod carry;
mod failure;
mod gantry;
mod homing;
mod jobs;
mod mend;
mod occupancy;
mod outage;
mod parking;
mod stopping;
mod workshop;

use std::convert::Infallible;
use std::sync::mpsc::Receiver;
use std::time::Duration;

use cyberchess_chips::parts::{Clocks, Face, Magnet};
use cyberchess_dbus::board::{BoardSignal, Event, JobId, State};
use cyberchess_table::{Cell, CellSet, Scene};
use cyberchess_ways::Ways;
use failure::{Failure, Work};
use gantry::{Bearings, Grip};
use glam::DVec2;
use itertools::Itertools;
pub use jobs::Task;
use jobs::{Job, Jobs};
use parking::Parking;
use tokio::sync::mpsc::UnboundedSender;
pub use workshop::Claim;

use self::stopping::Stillness;
use crate::Config;
use crate::controls::Controls;
use crate::geometry::{Kinematics, MotorPosition};
use crate::hardware::{Hardware, Optional};
use crate::lighting::Lighting;
use crate::mishaps::Mishaps;
use crate::motion::Backlash;
use crate::pace::{Pace, SimulatedClock};
use crate::sensing::Sensing;
use crate::store::{Store, Trip};

/// A hurry ends once the gantry has had nothing to do for this long.
const HURRY_LULL: Duration = Duration::from_millis(500);

/// Something to be done with the machine, on its own thread. It must not wait: if it needs the motors or the
/// disk, it goes through [`Machine::between_motions`].
pub type Request = Box<dyn FnOnce(&mut Machine) + Send>;

/// What the machine sends out. Replies share the signals' channel, so that a client sees them in their true order.
pub enum Outgoing {
    Signal(BoardSignal),
    Reply(Box<dyn FnOnce() + Send>),
}

/// What a machine is made of.
pub struct Parts {
    pub pace: Box<dyn Pace<Request>>,
    pub hardware: Hardware,
    pub store: Store,
}

pub struct Machine {
    config: Config,
    kinematics: Kinematics,
    ways: Ways,
    pace: Box<dyn Pace<Request>>,
    magnet: Box<dyn Magnet>,
    sensing: Sensing,
    lighting: Lighting,
    clocks: Optional<dyn Clocks>,
    controls: Controls,
    store: Store,
    commissioned: bool,
    /// Whether a client has called for a stop, and none for motion since.
    stillness: Stillness,
    /// The bus name of the tool that has the board to itself.
    claimant: Option<String>,

    requests: Receiver<Request>,
    /// Requests that wait for the step thread to be done.
    postponed: Vec<Request>,
    outbox: UnboundedSender<Outgoing>,
    replies: Vec<Box<dyn FnOnce() + Send>>,

    state: State,
    /// Why the reeds cannot be read, if they cannot.
    reed_fault: Option<String>,
    /// Why the magnet cannot be told to let go, if it cannot.
    magnet_fault: Option<String>,
    /// Why the controller was lost, until all is known again.
    outage: Option<String>,
    jobs: Jobs,
    interruption: Option<Failure>,
    /// Until this time, simulated work is done as fast as it can be computed.
    hurry_until: Duration,

    /// The carriage's place before the present motion.
    position: MotorPosition,
    backlash: Backlash,
    /// How far off it was, in millimetres, when it last touched the end stops.
    drift: f64,
    mishaps: Mishaps,
    bearings: Bearings,
    was_ever_homed: bool,
    /// The sum of the jogs since the carriage last knew its place.
    jogged_blindly: DVec2,
    grip: Grip,
    parking: Parking,

    /// The cells that hold a piece, as far as is known.
    occupied: CellSet,
    trip: Option<Trip>,
    /// The cells that the trip has passed close to. What changes there is put down to it, not to a hand.
    wake: CellSet,
}

impl Machine {
    pub fn new(config: Config, parts: Parts, requests: Receiver<Request>, outbox: UnboundedSender<Outgoing>) -> Self {
        let Hardware { magnet, reeds, leds, clocks, gloves, button } = parts.hardware;
        let commissioned = config.simulated || parts.store.is_commissioned();
        Self {
            kinematics: config.kinematics(),
            ways: config.ways(),
            pace: parts.pace,
            magnet,
            sensing: Sensing::new(reeds, &config),
            lighting: Lighting::new(leds, config.leds.clone(), config.floor()),
            clocks,
            controls: Controls::new(gloves, button, &config),
            commissioned,
            stillness: Stillness::stored_in(&parts.store),
            claimant: None,
            trip: parts.store.load_trip(),
            mishaps: parts.store.load_mishaps(),
            store: parts.store,
            requests,
            postponed: Vec::new(),
            outbox,
            replies: Vec::new(),
            state: State::Unhomed,
            reed_fault: None,
            magnet_fault: None,
            outage: None,
            jobs: Jobs::default(),
            interruption: None,
            hurry_until: Duration::ZERO,
            position: [0; 2],
            backlash: Backlash::new(config.gantry.backlash_mm.each(), config.kinematics()),
            drift: 0.0,
            bearings: Bearings::Lost,
            was_ever_homed: false,
            jogged_blindly: DVec2::ZERO,
            grip: if commissioned { Grip::Unknown } else { Grip::Untouched },
            parking: Parking::default(),
            occupied: CellSet::EMPTY,
            wake: CellSet::EMPTY,
            config,
        }
    }

    /// Works until it is shut down, and leaves the motors off and the magnet released.
    pub fn run(mut self) {
        self.show_clocks(Default::default());
        self.watch_controller();
        self.home_unless_stopped();
        loop {
            let Err(failure) = self.work();
            self.halt();
            if failure == Failure::Shutdown {
                break;
            }
            // Clients hear of a lost controller before they hear of the jobs that it ends.
            self.watch_controller();
            self.give_up(&failure);
        }
        self.power_down();
        self.lighting.black_out(self.now());
        self.show_clocks(Default::default());
    }

    fn home_unless_stopped(&mut self) {
        if self.stillness != Stillness::Free {
            tracing::info!("the gantry was stopped, so it does not home until it is asked to");
        } else if self.commissioned {
            let _ = self.submit(Task::Home);
        }
    }

    fn work(&mut self) -> Work<Infallible> {
        self.sit_out_outage()?;
        loop {
            if let Some(job) = self.jobs.start_next() {
                self.perform(job)?;
            } else if self.jobs.unconfirmed.is_some() {
                // The next job need not wait for the reeds: they are read while it travels to its piece.
                self.await_wake(|machine| machine.jobs.any_waiting())?;
                if !self.jobs.any_waiting() {
                    self.confirm()?;
                }
            } else {
                self.come_to_rest()?;
                self.park()?;
            }
        }
    }

    fn perform(&mut self, Job { id, task }: Job) -> Work {
        if !matches!(task, Task::Carry { .. }) {
            self.confirm()?;
        }
        match task {
            Task::Carry { carry, kinds } => return self.carry(id, carry, kinds),
            Task::Home => self.home()?,
            Task::Recover => self.recover()?,
            Task::Sleep => self.power_down(),
            Task::Jog(by) => self.jog(by)?,
            Task::Flex(span) => self.flex(span)?,
            Task::Push { from, to, limits } => self.push(from, to, limits)?,
        }
        self.jobs.running = None;
        self.end_job(id, None);
        Ok(())
    }

    fn come_to_rest(&mut self) -> Work {
        self.insist_on_release()?;
        if let Err(error) = self.magnet.rest() {
            tracing::warn!("{error}");
        }
        self.wait_until(|machine| {
            machine.set_state(if machine.is_homed() { State::Idle } else { State::Unhomed });
            machine.jobs.any_waiting() || machine.wants_to_park()
        })
    }

    /// Keeps everything else going until `done`, or until something interrupts the job.
    fn wait_until(&mut self, done: impl FnMut(&mut Self) -> bool) -> Work {
        self.wait_at_most(Duration::MAX, done)
    }

    fn wait_at_most(&mut self, limit: Duration, mut done: impl FnMut(&mut Self) -> bool) -> Work {
        let deadline = self.now().saturating_add(limit);
        loop {
            if let Some(failure) = self.interruption.take() {
                return Err(failure);
            }
            if done(self) || self.now() >= deadline {
                return Ok(());
            }
            self.serve(deadline);
        }
    }

    /// One turn of the loop: waits for whatever is due first, and sees to it.
    fn serve(&mut self, deadline: Duration) {
        if !self.pace.is_stepping() {
            for request in std::mem::take(&mut self.postponed) {
                request(self);
            }
        }
        // Only now has all that a request set off been signalled.
        for reply in self.replies.drain(..) {
            let _ = self.outbox.send(Outgoing::Reply(reply));
        }
        let deadline = deadline.min(self.sensing.next_scan()).min(self.lighting.next_frame());
        if self.jobs.any_open() && self.now() < self.hurry_until {
            self.hurry();
            self.pace.simulated_clock().into_iter().for_each(|clock| clock.skip_to(deadline));
        }
        if let Some(request) = self.pace.wait(deadline, &self.requests) {
            request(self);
        }
        self.watch_controller();
        // A stop does not wait for a slow part.
        if self.interruption.is_some() {
            return;
        }
        let now = self.now();
        if matches!(self.grip, Grip::Holding(since) if now - since > self.config.longest_hold()) {
            self.interrupt(Failure::Fault(format!(
                "the electromagnet has been on for magnet.longest_on_s, {} s",
                self.config.magnet.longest_on_s
            )));
        }
        if now >= self.sensing.next_scan() {
            self.scan(now);
            for event in self.controls.poll(now) {
                self.sensing.stay_alert(now);
                self.emit(event);
            }
        }
        if now >= self.lighting.next_frame() {
            self.lighting.draw(now);
        }
    }

    fn emit(&mut self, event: Event) {
        self.pace.simulated_clock().into_iter().for_each(SimulatedClock::revoke);
        let _ = self.outbox.send(Outgoing::Signal(BoardSignal { event, time: self.now() }));
    }

    fn fault(&self) -> Option<&String> {
        self.outage.as_ref().or(self.magnet_fault.as_ref()).or(self.reed_fault.as_ref())
    }

    fn set_state(&mut self, state: State) {
        let state = if self.fault().is_some() { State::Fault } else { state };
        if state != self.state {
            self.state = state;
            self.emit(Event::StateChanged { state, reason: self.fault().cloned().unwrap_or_default() });
        }
    }

    fn end_job(&mut self, job: JobId, failure: Option<&Failure>) {
        let (outcome, reason) = Failure::describe(failure);
        self.emit(Event::JobEnded { job, outcome, reason });
    }

    fn interrupt(&mut self, failure: Failure) {
        if self.interruption != Some(Failure::Shutdown) {
            self.interruption = Some(failure);
        }
    }
}

/// What requests may do.
impl Machine {
    pub fn now(&self) -> Duration {
        self.pace.now()
    }

    pub fn state(&self) -> State {
        self.state
    }

    pub fn occupied(&self) -> CellSet {
        self.occupied
    }

    pub fn low_inputs(&self) -> Result<Vec<u32>, String> {
        self.reed_fault.clone().map_or_else(|| Ok(self.sensing.low_inputs()), Err)
    }

    pub fn levels(&self) -> Result<Vec<f64>, String> {
        self.reed_fault.clone().map_or_else(|| Ok(self.sensing.levels()), Err)
    }

    /// Why the controller cannot be used, if it cannot.
    pub fn outage(&self) -> Option<String> {
        self.outage.clone()
    }

    pub fn scan_time(&self) -> Duration {
        self.sensing.scan_time
    }

    /// The cell that the piece on the magnet has left.
    pub fn dragging(&self) -> Option<Cell> {
        let is_carrying = self.jobs.running.is_some() && self.jobs.unconfirmed.is_none() && self.state == State::Moving;
        self.trip.as_ref().filter(|_| is_carrying).map(|trip| trip.from)
    }

    pub fn hurry(&mut self) {
        self.hurry_until = self.now() + HURRY_LULL;
    }

    pub fn scene(&self) -> Scene {
        self.lighting.scene()
    }

    pub fn set_scene(&mut self, scene: &Scene) {
        self.lighting.set(scene, self.now());
    }

    pub fn show_clocks(&mut self, faces: [Face; 2]) {
        self.clocks.attempt(|clocks| clocks.show(faces));
    }

    pub fn has_clocks(&self) -> bool {
        self.clocks.is_fitted()
    }

    /// Why the clocks do not work, if they are fitted and do not.
    pub fn clock_trouble(&self) -> Option<String> {
        self.clocks.trouble.clone()
    }

    /// A sentence on each part that does not work.
    pub fn troubles(&self) -> Vec<String> {
        let troubles =
            [&self.outage, &self.magnet_fault, &self.reed_fault, &self.lighting.leds.trouble, &self.clocks.trouble]
                .into_iter()
                .flatten();
        troubles.chain(self.controls.troubles()).cloned().chain(self.pace.complaints()).unique().collect()
    }

    /// Has `reply` called once everything that happens at this instant has been signalled.
    pub fn defer(&mut self, reply: impl FnOnce() + Send + 'static) {
        self.replies.push(Box::new(reply));
    }

    /// Has `request` done in the next turn of the loop in which the step thread is idle, so that it holds up no halt.
    pub fn between_motions(&mut self, request: impl FnOnce(&mut Self) + Send + 'static) {
        self.postponed.push(Box::new(request));
    }

    /// In virtual time, lets `span` pass, or less if there is a signal. `reply` gets the time that is reached.
    pub fn advance(&mut self, span: Duration, reply: impl FnOnce(Duration) + Send + 'static) {
        let outbox = self.outbox.clone();
        let spent = move |time| drop(outbox.send(Outgoing::Reply(Box::new(move || reply(time)))));
        match self.pace.simulated_clock() {
            Some(clock) => clock.grant(clock.now() + span, Box::new(spent)),
            None => spent(self.now()),
        }
    }

    pub fn shut_down(&mut self) {
        self.interrupt(Failure::Shutdown);
    }
}
