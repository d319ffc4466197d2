//! The calls that are open or waiting. Lichess wants one request at a time.

use std::time::Duration;

use super::calls::{Call, Role};
use super::http::{Http, Running};

/// A game's stream need not send keep-alives. One that never has is given this many times as long.
const QUIET_GAME: u32 = 3;

pub struct Exchange {
    pub call: Call,
    serial: u64,
    running: Option<Running>,
    pub is_answered: bool,
    pub has_keep_alives: bool,
    pub last_heard: Duration,
}

impl Exchange {
    pub fn has_started(&self) -> bool {
        self.running.is_some()
    }

    /// Has it start again.
    pub fn rewind(&mut self) {
        self.running = None;
        self.serial = 0;
        self.is_answered = false;
    }

    /// When it will have been silent for too long.
    fn deadline(&self, silence: Duration) -> Option<Duration> {
        let times = match self.call.role {
            Role::Search => return None,
            Role::Game if !self.has_keep_alives => QUIET_GAME,
            _ => 1,
        };
        self.is_answered.then_some(self.last_heard + silence * times)
    }
}

pub struct Queue {
    /// In the order in which they start.
    pub exchanges: Vec<Exchange>,
    /// No call starts before this.
    pub held_until: Duration,
    silence: Duration,
    last_serial: u64,
}

impl Queue {
    pub fn new(silence: Duration) -> Self {
        Self { exchanges: Vec::new(), held_until: Duration::ZERO, silence, last_serial: 0 }
    }

    pub fn push(&mut self, call: Call) {
        let (serial, last_heard) = Default::default();
        let (running, is_answered, has_keep_alives) = (None, false, false);
        self.exchanges.push(Exchange { call, serial, running, is_answered, has_keep_alives, last_heard });
    }

    pub fn cancel(&mut self, is_obsolete: impl Fn(&Role) -> bool) {
        self.exchanges.retain(|exchange| !is_obsolete(&exchange.call.role));
    }

    pub fn find(&mut self, role: &Role) -> Option<&mut Exchange> {
        self.exchanges.iter_mut().find(|exchange| exchange.call.role == *role)
    }

    pub fn place_of(&self, serial: u64) -> Option<usize> {
        self.exchanges.iter().position(|exchange| exchange.serial == serial)
    }

    /// Whether a request is on its way.
    pub fn is_busy(&self) -> bool {
        self.exchanges.iter().any(|exchange| exchange.has_started() && !exchange.is_answered)
    }

    /// When a call can start, or a stream will have been silent for too long.
    pub fn deadline(&self) -> Option<Duration> {
        let may_start = !self.is_busy() && !self.exchanges.iter().all(Exchange::has_started);
        let silences = self.exchanges.iter().filter_map(|exchange| exchange.deadline(self.silence));
        silences.chain(may_start.then_some(self.held_until)).min()
    }

    /// The place of a stream that has been silent for too long.
    pub fn silent(&self, now: Duration) -> Option<usize> {
        self.exchanges.iter().position(|exchange| exchange.deadline(self.silence).is_some_and(|due| due <= now))
    }

    pub fn start_next(&mut self, http: &Http, now: Duration) {
        if self.is_busy() || now < self.held_until {
            return;
        }
        if let Some(next) = self.exchanges.iter_mut().find(|exchange| !exchange.has_started()) {
            self.last_serial += 1;
            next.serial = self.last_serial;
            next.running = Some(http.start(self.last_serial, &next.call));
        }
    }
}
