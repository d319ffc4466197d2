//! Delivers one block at a time, and resends it until it is acknowledged.
//!
//! With only one under way, the responses that come before its acknowledgement are its own, the firmware's small buffers
//! cannot overflow, and a stop never waits behind more than that one.

use std::time::Duration;

use crate::block::{self, Block, Reader};

/// A start bit, eight of data and a stop bit.
const BITS_TO_A_BYTE: u32 = 10;
/// About as many as the firmware can have waiting to be sent.
const MOST_ANSWER_BYTES: usize = 96;
/// What a USB adapter is taken to add to a round trip, until that has been measured.
const FIRST_LATENCY: Duration = Duration::from_millis(20);

/// What is to be done next.
#[derive(Debug, PartialEq, Eq)]
pub enum Progress {
    /// Write these bytes.
    Write(Vec<u8>),
    /// Read, until that time at the latest.
    Listen(Duration),
    /// The block has been carried out.
    Delivered(Delivery),
    /// The firmware has lost count of the blocks, so it has been reset.
    Restarted,
}

/// How a block got through.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Delivery {
    /// The earliest that the firmware can have had it, unless it had to be sent again.
    pub arrival: Option<Duration>,
}

struct Flight {
    content: Vec<u8>,
    sends: u32,
    sent_at: Duration,
    bytes_on_the_line: usize,
    /// The sequence of the last empty block that has come since it was sent.
    answer: Option<u8>,
}

/// One connection.
pub struct Link {
    baud: u32,
    reader: Reader,
    /// `None` until the firmware has said which it expects.
    sequence: Option<u8>,
    flight: Option<Flight>,
    /// The answer to a needless second copy looks like a refusal of the next block.
    may_hear_echo: bool,
    latency: Duration,
}

impl Link {
    /// For a line of that speed.
    pub fn new(baud: u32) -> Self {
        Self {
            baud,
            reader: Reader::default(),
            sequence: None,
            flight: None,
            may_hear_echo: false,
            latency: FIRST_LATENCY,
        }
    }

    /// How long some bytes take on the line.
    pub fn wire_time(&self, bytes: usize) -> Duration {
        Duration::from_secs(bytes as u64) * BITS_TO_A_BYTE / self.baud
    }

    /// What a round trip has lately taken beyond that.
    pub fn latency(&self) -> Duration {
        self.latency
    }

    /// Takes the next block's commands.
    pub fn begin(&mut self, content: Vec<u8>) {
        self.flight = Some(Flight { content, sends: 0, sent_at: Duration::ZERO, bytes_on_the_line: 0, answer: None });
    }

    /// Takes what has arrived, and returns the responses in it.
    pub fn receive(&mut self, bytes: &[u8]) -> Vec<Vec<u8>> {
        let (empty, responses): (Vec<_>, Vec<_>) =
            self.reader.read(bytes).into_iter().partition(|block| block.content.is_empty());
        if let Some(flight) = &mut self.flight {
            flight.bytes_on_the_line += bytes.len();
            flight.answer = empty.last().map(|block| block.sequence).or(flight.answer);
        }
        responses.into_iter().map(|block| block.content).collect()
    }

    /// `None` if no block is under way.
    pub fn advance(&mut self, now: Duration) -> Option<Progress> {
        let mut flight = self.flight.take()?;
        let sequence = self.sequence.unwrap_or_default();
        let patience = self.wire_time(block::LONGEST + MOST_ANSWER_BYTES) + 2 * self.latency;
        let due = flight.sent_at + patience * flight.sends;
        let must_send = match flight.answer.take() {
            Some(next) if next == (sequence + 1) % 16 => return Some(self.land(&flight, next, now)),
            Some(wanted) if self.sequence.is_none() => {
                self.sequence = Some(wanted);
                true
            }
            Some(wanted) if wanted == sequence => !std::mem::take(&mut self.may_hear_echo),
            Some(_) => return Some(Progress::Restarted),
            None => flight.sends == 0 || now >= due,
        };
        let progress = if must_send { Progress::Write(self.send(&mut flight, now)) } else { Progress::Listen(due) };
        self.flight = Some(flight);
        Some(progress)
    }

    fn send(&self, flight: &mut Flight, now: Duration) -> Vec<u8> {
        let block = Block { sequence: self.sequence.unwrap_or_default(), content: flight.content.clone() }.bytes();
        // After a damaged length, the firmware waits for up to a whole block before it looks for the next.
        let padding = if flight.sends > 0 { block::LONGEST + 1 - block.len() } else { 0 };
        flight.sends += 1;
        flight.sent_at = now;
        flight.bytes_on_the_line = padding + block.len();
        [vec![block::SYNC; padding], block].concat()
    }

    fn land(&mut self, flight: &Flight, next: u8, now: Duration) -> Progress {
        self.sequence = Some(next);
        self.may_hear_echo = flight.sends > 1;
        if flight.sends > 1 {
            // The line may have become slower, which only a block that is given time can show.
            self.latency += self.latency.min(FIRST_LATENCY) / 2;
            return Progress::Delivered(Delivery { arrival: None });
        }
        let latency = (now - flight.sent_at).saturating_sub(self.wire_time(flight.bytes_on_the_line));
        self.latency = latency.max((self.latency * 7 + latency) / 8);
        Progress::Delivered(Delivery { arrival: Some(flight.sent_at + self.wire_time(flight.content.len())) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn answer(link: &mut Link, sequence: u8) -> Progress {
        link.receive(&Block { sequence, content: Vec::new() }.bytes());
        link.advance(Duration::ZERO).unwrap()
    }

    #[test]
    fn it_takes_up_the_firmwares_count_resends_and_notices_a_reset() {
        let mut link = Link::new(250_000);
        link.begin(vec![1]);
        link.advance(Duration::ZERO);
        let Progress::Write(again) = answer(&mut link, 9) else { panic!("it is not sent again") };
        assert!(again.ends_with(&Block { sequence: 9, content: vec![1] }.bytes()));
        assert_eq!(answer(&mut link, 10), Progress::Delivered(Delivery { arrival: None }));

        link.begin(vec![2]);
        link.advance(Duration::ZERO);
        let Progress::Listen(until) = answer(&mut link, 10) else { panic!("an echo is taken for a refusal") };
        assert!(matches!(link.advance(until), Some(Progress::Write(_))));
        assert_eq!(answer(&mut link, 0), Progress::Restarted);
    }
}
