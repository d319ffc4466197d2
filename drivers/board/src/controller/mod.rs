//! The back end for a microcontroller with Klipper's firmware: the parts that it stands in for, and getting it back.
//!
//! Everything here runs on the machine's thread, and holds it for about one block on the line at a time.

mod analog;
mod cable;
mod connection;
mod layout;
mod legs;
mod low_latency;
mod motion;
mod outputs;
mod parts;
mod running;
mod scanner;
mod set_up;
mod strip;
mod trinamic;
mod turns;

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

pub use cable::{Cable, Serial};
use connection::{Connection, Outage, Talk};
use cyberchess_chips::ChipError;
use cyberchess_chips::playback::Playback;
use layout::Layout;
pub use running::Report;
use running::Running;

use crate::config::{self, Config};
use crate::wiring::WiringError;

/// How long a controller may take to answer once its port is open, which resets an Arduino.
const BOOT_TIME: Duration = Duration::from_secs(4);
/// The pause before each try to get it back.
const PAUSE: Duration = Duration::from_secs(1);
/// One that fails again within this time is left alone for twice as long each time, up to this.
const RELAPSE: Duration = Duration::from_secs(60);

/// A handle on the controller. Clones share it.
#[derive(Clone)]
pub struct Controller(Arc<Mutex<Shared>>);

struct Shared {
    connection: Connection,
    layout: Layout,
    state: State,
    /// When it was last set up, and the pause that came before that.
    up_since: Duration,
    pause: Duration,
}

enum State {
    Up(Box<Running>),
    Down { cause: ChipError, next_try: Duration, opened: Option<Duration> },
}

fn unreachable(outage: &Outage) -> ChipError {
    match outage {
        Outage::Unfit(why) => ChipError::Reported(format!("the controller does not fit this build: {why}")),
        _ => ChipError::Bus { part: "the controller", cause: outage.to_string() },
    }
}

impl Shared {
    fn go_down(&mut self, outage: &Outage) -> ChipError {
        let now = self.connection.now();
        self.connection.close();
        self.pause = if now < self.up_since + RELAPSE { (2 * self.pause).clamp(PAUSE, RELAPSE) } else { PAUSE };
        self.state = State::Down { cause: unreachable(outage), next_try: now + self.pause, opened: None };
        unreachable(outage)
    }

    /// One try. The port is kept open for as long as a silent controller may be starting.
    fn connect(&mut self, opened: &mut Option<Duration>) -> Talk {
        if opened.is_none() {
            self.connection.open()?;
            *opened = Some(self.connection.now());
        }
        let started = Running::start(&mut self.connection, &self.layout);
        let now = self.connection.now();
        let is_booting = matches!(started, Err(Outage::Mute)) && opened.is_some_and(|opened| now < opened + BOOT_TIME);
        if started.is_err() && !is_booting {
            *opened = None;
            self.connection.close();
        }
        self.state = State::Up(Box::new(started?));
        self.up_since = now;
        Ok(())
    }

    fn try_to_return(&mut self) {
        let State::Down { mut opened, .. } = self.state else { return };
        let outcome = self.connect(&mut opened);
        if let (Err(outage), State::Down { cause, next_try, opened: kept }) = (outcome, &mut self.state) {
            // Otherwise the first cause is the one to tell.
            if matches!(outage, Outage::Unfit(_)) {
                *cause = unreachable(&outage);
            }
            *next_try = self.connection.now() + if opened.is_some() { PAUSE / 10 } else { PAUSE };
            *kept = opened;
        }
    }
}

impl Controller {
    /// Sets the firmware up for a build. That takes seconds if it has to start first. A controller that is absent
    /// starts out as lost, and only one that is unfit for the build is an error.
    pub fn connect(cable: Box<dyn Cable>, settings: &config::Controller, config: &Config) -> Result<Self, WiringError> {
        let connection = Connection::new(cable, settings.baud, config.lead());
        let give_up = connection.now() + BOOT_TIME;
        let state = State::Down { cause: unreachable(&Outage::Mute), next_try: Duration::ZERO, opened: None };
        let mut shared =
            Shared { connection, layout: Layout::new(config), state, up_since: Duration::ZERO, pause: Duration::ZERO };
        let mut opened = None;
        while let Err(outage) = shared.connect(&mut opened) {
            let now = shared.connection.now();
            if matches!(outage, Outage::Unfit(_)) {
                return Err(WiringError(unreachable(&outage).to_string()));
            }
            // After a reset, or just after it was plugged in, its port may take a moment to appear.
            if now >= give_up && opened.is_none() {
                shared.state = State::Down { cause: unreachable(&outage), next_try: now + PAUSE, opened };
                break;
            }
            shared.connection.pause_until(now + PAUSE / 10);
        }
        Ok(Self(Arc::new(Mutex::new(shared))))
    }

    fn shared(&self) -> MutexGuard<'_, Shared> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// If `action` fails, the controller is down from then on.
    fn with<T>(&self, action: impl FnOnce(&mut Running, &mut Connection, &Layout) -> Talk<T>) -> Result<T, ChipError> {
        let shared = &mut *self.shared();
        match &mut shared.state {
            State::Up(running) => {
                action(running, &mut shared.connection, &shared.layout).map_err(|outage| shared.go_down(&outage))
            }
            State::Down { cause, .. } => Err(cause.clone()),
        }
    }

    pub fn now(&self) -> Duration {
        self.shared().connection.now()
    }

    /// Why it is down, if it is.
    pub fn trouble(&self) -> Option<ChipError> {
        self.with(|_, _, _| Ok(())).err()
    }

    /// What its motor drivers say is amiss.
    pub fn complaints(&self) -> Vec<String> {
        self.with(|running, _, _| Ok(running.drivers.complaints())).unwrap_or_default()
    }

    /// Does its chores for a time, for a caller with nothing else to do.
    pub fn wait(&self, span: Duration) -> Result<(), ChipError> {
        let end = self.now() + span;
        while self.now() < end {
            let until = self.due().min(end);
            self.shared().connection.pause_until(until);
            self.with(Running::tend)?;
        }
        Ok(())
    }

    /// When [`Controller::tend`] is next to be called.
    pub fn due(&self) -> Duration {
        let shared = self.shared();
        match &shared.state {
            State::Up(running) => running.due(&shared.connection),
            State::Down { next_try, .. } => *next_try,
        }
    }

    /// Does its chores, or tries to get it back. It reports the motion's end, once.
    pub fn tend(&self) -> Result<Option<Report>, ChipError> {
        self.shared().try_to_return();
        self.with(Running::tend)
    }

    /// Starts a motion, and returns when its schedule begins.
    pub fn play(&self, playback: &Playback) -> Result<Duration, ChipError> {
        if let Some(complaint) = self.with(|running, _, _| Ok(running.drivers.failure().cloned()))? {
            return Err(ChipError::Reported(complaint));
        }
        self.with(|running, connection, layout| running.play(connection, layout, playback))
    }

    /// Ends the motion at once.
    pub fn halt(&self) -> Result<Report, ChipError> {
        self.with(Running::halt)
    }

    /// Sends the LEDs' last frame, without waiting for its turn.
    pub fn flush(&self) -> Result<(), ChipError> {
        self.with(|running, connection, layout| {
            connection.send(&motion::stand_down(connection, layout))?;
            running.strip.as_mut().map_or(Ok(()), |strip| strip.flush(connection))
        })
    }
}
