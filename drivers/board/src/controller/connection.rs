//! Sends commands over the cable, hears the responses, and keeps track of the firmware's clock.

use std::io;
use std::time::Duration;

use cyberchess_klipper::{ClockEstimate, Command, Dictionary, Link, MOST_CONTENT, Mismatch, Progress, Response, Ticks};
use itertools::Itertools;

use super::cable::Cable;

/// How long a block is sent again before the controller counts as gone.
const PATIENCE: Duration = Duration::from_millis(500);
/// Time enough for a block to be lost four times.
const WARY_LEAD: Duration = Duration::from_millis(150);
/// That lead is kept for so long on a new connection, and after a block was lost.
const WARY_AT_FIRST: Duration = Duration::from_secs(30);
const WARY_AFTER_LOSS: Duration = Duration::from_secs(600);
/// A motion's first step follows some three blocks. Its lead is so many times the longest delay of late, within a limit.
const DELAYS_TO_A_LEAD: u32 = 5;
const LONGEST_LEAD: Duration = Duration::from_millis(500);
/// A Mega's boot loader stays for as long as bytes come, unless it is sent this at its own speed.
const LEAVE_BOOT_LOADER: [u8; 7] = [0x1B, 0x01, 0x00, 0x01, 0x0E, 0x11, 0x04];
const BOOT_LOADER_BAUD: u32 = 115_200;
/// How long the boot loader is given to start, and to leave.
const BOOT_LOADER_PAUSES: [Duration; 2] = [Duration::from_millis(100), Duration::from_millis(50)];
/// A clock that is further out than this is not the one that was being followed.
const CLOCK_JUMP: Duration = Duration::from_millis(250);

/// Why a controller cannot be used. Each is the second half of a sentence.
#[derive(Debug, thiserror::Error)]
pub enum Outage {
    #[error(
        "it is absent, or its port cannot be opened ({0}). Check its cable and controller.device, and run \"cess doctor\""
    )]
    Unopened(io::Error),
    #[error("another program has its port: stop cess-hwd, or Klipper's own service")]
    Taken,
    #[error("its cable has come out")]
    Unplugged(#[from] io::Error),
    #[error(
        "it is absent: nothing answers on its port. Check its supply, that Klipper's firmware is on it, and controller.baud"
    )]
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
    /// What its analogue inputs have reported, until that is taken.
    pub samples: Vec<Response>,
    least_lead: Duration,
    /// The longest that a reading of the clock has lately taken to come back.
    pub delay: Duration,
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
            samples: Vec::new(),
            least_lead,
            delay: Duration::ZERO,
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

    /// How far ahead a command is sent on a line that loses nothing.
    pub fn lead(&self) -> Duration {
        (DELAYS_TO_A_LEAD * self.delay).clamp(self.least_lead, LONGEST_LEAD)
    }

    /// How long some bytes take on the line.
    pub fn wire_time(&self, bytes: usize) -> Duration {
        self.link.wire_time(bytes)
    }

    /// The earliest time that a command may name. If that is past when it arrives, the firmware shuts down.
    pub fn soon(&self) -> Ticks {
        let lead = if self.now() < self.wary_until { self.lead().max(WARY_LEAD) } else { self.lead() };
        self.ticks() + self.clock.ticks_in(lead)
    }

    /// When the firmware's time will be `ticks`, or now if that is past.
    pub fn time_of(&self, ticks: Ticks) -> Duration {
        self.now() + self.clock.until(ticks, self.now())
    }

    pub fn open(&mut self) -> Talk {
        let explain = |error: io::Error| {
            if error.kind() == io::ErrorKind::ResourceBusy { Outage::Taken } else { Outage::Unopened(error) }
        };
        self.cable.open().map_err(explain)
    }

    pub fn close(&mut self) {
        self.cable.close();
    }

    pub fn pause_until(&mut self, time: Duration) {
        self.cable.pause_until(time);
    }

    /// Any other firmware takes this for noise.
    pub fn dismiss_boot_loader(&mut self) -> Talk {
        self.cable.set_baud(BOOT_LOADER_BAUD)?;
        self.pause_until(self.now() + BOOT_LOADER_PAUSES[0]);
        self.cable.write(&LEAVE_BOOT_LOADER)?;
        self.pause_until(self.now() + BOOT_LOADER_PAUSES[1]);
        Ok(self.cable.set_baud(self.baud)?)
    }

    /// Forgets all about the firmware.
    pub fn start_over(&mut self) {
        self.link = Link::new(self.baud);
        self.dictionary = Dictionary::default();
        self.samples.clear();
        self.wary_until = self.wary_until.max(self.now() + WARY_AT_FIRST);
    }

    fn hear(&mut self, deadline: Duration) -> Talk<Vec<Response>> {
        let contents = self.link.receive(&self.cable.read(deadline)?);
        let responses = contents.iter().filter_map(|content| self.dictionary.decode(content));
        let (samples, responses): (Vec<_>, Vec<_>) = responses.partition(|response| response.name == "analog_in_state");
        self.samples.extend(samples);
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

    /// Waits until `deadline` for a response that the firmware sends some time after its command.
    pub fn expect(&mut self, name: &str, deadline: Duration) -> Talk<Option<Response>> {
        while self.now() < deadline {
            if let Some(response) = self.hear(deadline)?.into_iter().find(|response| response.name == name) {
                return Ok(Some(response));
            }
        }
        Ok(None)
    }

    /// Delivers one block, whatever state the firmware is in.
    pub fn deliver(&mut self, content: Vec<u8>) -> Talk<Exchange> {
        self.deliver_train(vec![content])
    }

    fn deliver_train(&mut self, contents: Vec<Vec<u8>>) -> Talk<Exchange> {
        // What was said before is no answer to it.
        while !self.hear(Duration::ZERO)?.is_empty() {}
        self.link.begin(contents);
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
            responses.extend(self.send_blocks(vec![block])?);
        }
        Ok(responses)
    }

    /// Sends a few commands to each block, and the blocks without waiting for each other. A UART spaces them out.
    pub fn send_train(&mut self, blocks: &[Vec<Command>]) -> Talk<Vec<Response>> {
        let encode = |block: &Vec<Command>| {
            block.iter().map(|command| self.dictionary.encode(command)).flatten_ok().try_collect()
        };
        self.send_blocks(blocks.iter().map(encode).try_collect()?)
    }

    fn send_blocks(&mut self, contents: Vec<Vec<u8>>) -> Talk<Vec<Response>> {
        let exchange = self.deliver_train(contents);
        self.alarm.take().map_or(Ok(()), Err)?;
        let Exchange { responses, arrival } = exchange?;
        match arrival {
            Some(arrival) => self.follow_clock(&responses, arrival)?,
            None => self.wary_until = self.now() + WARY_AFTER_LOSS,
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
                self.delay = self.quickest_reading;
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
        self.delay = doubt.max(self.delay * 63 / 64);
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
