//! Sends commands over the cable, hears the responses, and keeps track of the firmware's clock.

use std::io;
use std::time::Duration;

use cyberchess_klipper::{ClockEstimate, Command, Dictionary, Link, MOST_CONTENT, Mismatch, Progress, Response, Ticks};

use super::cable::Cable;

/// How long a block is sent again before the controller counts as gone.
const PATIENCE: Duration = Duration::from_millis(500);
/// Time enough for a block to be lost four times.
const WARY_LEAD: Duration = Duration::from_millis(150);
/// That lead is kept for so long on a new connection, and after a block was lost.
const WARY_AT_FIRST: Duration = Duration::from_secs(30);
const WARY_AFTER_LOSS: Duration = Duration::from_secs(600);
/// A clock that is further out than this is not the one that was being followed.
const CLOCK_JUMP: Duration = Duration::from_millis(250);

/// Why a controller cannot be used. Each follows "cannot reach the controller: ".
#[derive(Debug, thiserror::Error)]
pub enum Outage {
    #[error("its port cannot be opened ({0}). Check its cable and controller.device, and run \"cess doctor\"")]
    Unopened(io::Error),
    #[error("its cable has come out")]
    Unplugged(#[from] io::Error),
    #[error("nothing answers on its port. Check that Klipper's firmware is on it, and controller.baud")]
    Mute,
    #[error("it has stopped answering, so it has been reset or has lost its supply")]
    Silent,
    #[error("it has been reset")]
    Restarted,
    #[error("its firmware has shut down: {0}")]
    ShutDown(String),
    #[error("{0}")]
    Unfit(String),
}

impl From<Mismatch> for Outage {
    fn from(mismatch: Mismatch) -> Self {
        Self::Unfit(mismatch.to_string())
    }
}

pub type Talk<T = ()> = Result<T, Outage>;

/// What came back for one block.
pub struct Exchange {
    pub responses: Vec<Response>,
    /// When the firmware had it, if that is known.
    arrival: Option<Duration>,
}

pub struct Connection {
    cable: Box<dyn Cable>,
    baud: u32,
    link: Link,
    pub dictionary: Dictionary,
    pub clock: ClockEstimate,
    /// The reason that the firmware has given for stopping the steppers.
    pub trigger: Option<i32>,
    /// What the firmware has said of its own accord that ends the connection.
    pub alarm: Option<Outage>,
    pub least_lead: Duration,
    wary_until: Duration,
    quickest_reading: Duration,
}

impl Connection {
    pub fn new(cable: Box<dyn Cable>, baud: u32, least_lead: Duration) -> Self {
        Self {
            cable,
            baud,
            link: Link::new(baud),
            dictionary: Dictionary::default(),
            clock: ClockEstimate::new(1.0),
            trigger: None,
            alarm: None,
            least_lead,
            wary_until: Duration::ZERO,
            quickest_reading: PATIENCE,
        }
    }

    pub fn now(&self) -> Duration {
        self.cable.now()
    }

    pub fn ticks(&self) -> Ticks {
        self.clock.ticks_at(self.now())
    }

    /// The earliest time that a command may name. If that is past when it arrives, the firmware shuts down.
    pub fn soon(&self) -> Ticks {
        let lead = if self.now() < self.wary_until { self.least_lead.max(WARY_LEAD) } else { self.least_lead };
        self.ticks() + self.clock.ticks_in(lead)
    }

    /// When the firmware's time will be `ticks`, or now if that is past.
    pub fn time_of(&self, ticks: Ticks) -> Duration {
        self.now() + self.clock.until(ticks, self.now())
    }

    pub fn open(&mut self) -> Talk {
        self.cable.open().map_err(Outage::Unopened)
    }

    pub fn close(&mut self) {
        self.cable.close();
    }

    pub fn pause_until(&mut self, time: Duration) {
        self.cable.pause_until(time);
    }

    /// Forgets all about the firmware.
    pub fn start_over(&mut self) {
        self.link = Link::new(self.baud);
        self.dictionary = Dictionary::default();
        self.wary_until = self.wary_until.max(self.now() + WARY_AT_FIRST);
    }

    fn hear(&mut self, deadline: Duration) -> Talk<Vec<Response>> {
        let contents = self.link.receive(&self.cable.read(deadline)?);
        let responses: Vec<_> = contents.iter().filter_map(|content| self.dictionary.decode(content)).collect();
        for response in &responses {
            match response.name.as_str() {
                "starting" => self.alarm = Some(Outage::Restarted),
                "shutdown" | "is_shutdown" => {
                    let reason = response.get("static_string_id").and_then(|id| self.dictionary.reason(id));
                    self.alarm.get_or_insert(Outage::ShutDown(reason.unwrap_or("unknown").into()));
                }
                "trsync_state" if response.get("can_trigger") == Some(0) => {
                    self.trigger = response.get("trigger_reason")
                }
                _ => {}
            }
        }
        Ok(responses)
    }

    /// Hears what the firmware has to say until `deadline`.
    pub fn listen(&mut self, deadline: Duration) -> Talk {
        loop {
            self.hear(deadline)?;
            if self.now() >= deadline {
                return self.alarm.take().map_or(Ok(()), Err);
            }
        }
    }

    /// Delivers one block, whatever state the firmware is in.
    pub fn deliver(&mut self, content: Vec<u8>) -> Talk<Exchange> {
        // What was said before is no answer to it.
        while !self.hear(Duration::ZERO)?.is_empty() {}
        self.link.begin(content);
        let give_up = self.now() + PATIENCE;
        let mut responses = Vec::new();
        loop {
            match self.link.advance(self.now()) {
                Some(Progress::Delivered(delivery)) => return Ok(Exchange { responses, arrival: delivery.arrival }),
                Some(Progress::Restarted) | None => return Err(Outage::Restarted),
                _ if self.now() >= give_up => return Err(Outage::Silent),
                Some(Progress::Write(bytes)) => self.cable.write(&bytes)?,
                Some(Progress::Listen(until)) => responses.extend(self.hear(until.min(give_up))?),
            }
        }
    }

    /// Has commands carried out, in as few blocks as they fit in. Some of their responses may be lost.
    pub fn send(&mut self, commands: &[Command]) -> Talk<Vec<Response>> {
        let mut blocks: Vec<Vec<u8>> = Vec::new();
        for command in commands {
            let bytes = self.dictionary.encode(command)?;
            match blocks.last_mut() {
                Some(block) if block.len() + bytes.len() <= MOST_CONTENT => block.extend(bytes),
                _ => blocks.push(bytes),
            }
        }
        let mut responses = Vec::new();
        for block in blocks {
            let exchange = self.deliver(block);
            self.alarm.take().map_or(Ok(()), Err)?;
            let Exchange { responses: own, arrival } = exchange?;
            match arrival {
                Some(arrival) => self.follow_clock(&own, arrival)?,
                None => self.wary_until = self.now() + WARY_AFTER_LOSS,
            }
            responses.extend(own);
        }
        Ok(responses)
    }

    /// Sends commands that do no harm twice, until `read` finds what it needs. The firmware never resends a response.
    pub fn ask<T>(&mut self, commands: &[Command], read: impl Fn(&[Response]) -> Option<T>) -> Talk<T> {
        let give_up = self.now() + PATIENCE;
        while self.now() < give_up {
            if let Some(answer) = read(&self.send(commands)?) {
                return Ok(answer);
            }
        }
        Err(Outage::Silent)
    }

    /// Takes the first reading of the firmware's clock.
    pub fn find_clock(&mut self) -> Talk {
        let content = self.dictionary.encode(&get_clock())?;
        let give_up = self.now() + PATIENCE;
        while self.now() < give_up {
            let Exchange { responses, arrival } = self.deliver(content.clone())?;
            if let Some((counter, arrival)) = counter(&responses).zip(arrival) {
                self.clock = ClockEstimate::new(self.dictionary.hertz()?);
                self.clock.note(arrival, counter);
                self.quickest_reading = self.now().saturating_sub(arrival);
                return Ok(());
            }
        }
        Err(Outage::Silent)
    }

    fn follow_clock(&mut self, responses: &[Response], arrival: Duration) -> Talk {
        let Some(counter) = counter(responses) else { return Ok(()) };
        let doubt = self.now().saturating_sub(arrival);
        let error = counter.wrapping_sub(self.clock.ticks_at(arrival) as u32) as i32;
        if Ticks::from(error).abs() > self.clock.ticks_in(CLOCK_JUMP + doubt) {
            return Err(Outage::Restarted);
        }
        // A slow answer says little about when the clock was read. If all become slow, they count again in time.
        self.quickest_reading = doubt.min(self.quickest_reading * 9 / 8 + Duration::from_micros(10));
        if doubt <= 2 * self.quickest_reading {
            self.clock.note(arrival, counter);
        }
        Ok(())
    }
}

pub fn get_clock() -> Command {
    Command::new("get_clock", &[])
}

/// The answer to [`get_clock`].
pub fn counter(responses: &[Response]) -> Option<u32> {
    Some(responses.iter().find(|response| response.name == "clock")?.get("clock")? as u32)
}

/// A parameter of the response about one object.
pub fn reported(responses: &[Response], name: &str, oid: i64, parameter: &str) -> Option<i32> {
    let is_wanted = |response: &&Response| response.name == name && response.get("oid") == Some(oid as i32);
    responses.iter().find(is_wanted)?.get(parameter)
}
