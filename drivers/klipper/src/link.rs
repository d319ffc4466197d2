//! Delivers one block at a time, and resends it until it is acknowledged.
//!
//! With only one under way, the responses that come before its acknowledgement are its own, the firmware's small buffers
//! cannot overflow, and a stop never waits behind more than that one. A short train of blocks can stand for that one,
//! where the firmware is to pause between some commands.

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
    /// Those of the blocks that have not been acknowledged.
    contents: Vec<Vec<u8>>,
    sends: u32,
    sent_at: Duration,
    bytes_sent: usize,
    bytes_heard: usize,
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

    /// Takes the commands of the next block, or of each in a train of at most eight.
    pub fn begin(&mut self, contents: Vec<Vec<u8>>) {
        let (sends, sent_at, bytes_sent, bytes_heard, answer) = Default::default();
        self.flight = Some(Flight { contents, sends, sent_at, bytes_sent, bytes_heard, answer });
    }

    /// Takes what has arrived, and returns the responses in it.
    pub fn receive(&mut self, bytes: &[u8]) -> Vec<Vec<u8>> {
        let (empty, responses): (Vec<_>, Vec<_>) =
            self.reader.read(bytes).into_iter().partition(|block| block.content.is_empty());
        if let Some(flight) = &mut self.flight {
            // Any more than these are reports, which delay no answer.
            flight.bytes_heard = (flight.bytes_heard + bytes.len()).min(MOST_ANSWER_BYTES);
            flight.answer = empty.last().map(|block| block.sequence).or(flight.answer);
        }
        responses.into_iter().map(|block| block.content).collect()
    }

    /// `None` if no block is under way.
    pub fn advance(&mut self, now: Duration) -> Option<Progress> {
        let mut flight = self.flight.take()?;
        let sequence = self.sequence.unwrap_or_default();
        let patience = self.wire_time(flight.bytes_sent.max(block::LONGEST) + MOST_ANSWER_BYTES) + 2 * self.latency;
        let due = flight.sent_at + patience * flight.sends;
        let taken = |next: u8| usize::from(next.wrapping_sub(sequence) % 16);
        let must_send = match flight.answer.take() {
            Some(next) if taken(next) == flight.contents.len() => return Some(self.land(&flight, next, now)),
            Some(wanted) if self.sequence.is_none() => {
                self.sequence = Some(wanted);
                true
            }
            Some(wanted) if wanted == sequence && flight.contents.len() == 1 => {
                !std::mem::take(&mut self.may_hear_echo)
            }
            // Each block behind a damaged one is refused too, so a train is sent again only when its time is up.
            Some(next) if taken(next) < flight.contents.len() => {
                flight.contents.drain(..taken(next));
                self.sequence = Some(next);
                now >= due
            }
            Some(_) => return Some(Progress::Restarted),
            None => flight.sends == 0 || now >= due,
        };
        let progress = if must_send { Progress::Write(self.send(&mut flight, now)) } else { Progress::Listen(due) };
        self.flight = Some(flight);
        Some(progress)
    }

    fn send(&self, flight: &mut Flight, now: Duration) -> Vec<u8> {
        let sequences = (self.sequence.unwrap_or_default()..).map(|sequence| sequence % 16);
        let blocks =
            sequences.zip(flight.contents.clone()).map(|(sequence, content)| Block { sequence, content }.bytes());
        let blocks: Vec<Vec<u8>> = blocks.collect();
        // After a damaged length, the firmware waits for up to a whole block before it looks for the next.
        let padding = if flight.sends > 0 { block::LONGEST + 1 - blocks[0].len() } else { 0 };
        flight.sends += 1;
        flight.sent_at = now;
        let bytes = [vec![block::SYNC; padding], blocks.concat()].concat();
        (flight.bytes_sent, flight.bytes_heard) = (bytes.len(), 0);
        bytes
    }

    fn land(&mut self, flight: &Flight, next: u8, now: Duration) -> Progress {
        self.sequence = Some(next);
        self.may_hear_echo = flight.sends > 1;
        if flight.sends > 1 {
            // The line may have become slower, which only a block that is given time can show.
            self.latency += self.latency.min(FIRST_LATENCY) / 2;
            return Progress::Delivered(Delivery { arrival: None });
        }
        let latency = (now - flight.sent_at).saturating_sub(self.wire_time(flight.bytes_sent.max(flight.bytes_heard)));
        self.latency = latency.max((self.latency * 7 + latency) / 8);
        Progress::Delivered(Delivery { arrival: Some(flight.sent_at + self.wire_time(flight.contents[0].len())) })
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
        link.begin(vec![vec![1]]);
        link.advance(Duration::ZERO);
        let Progress::Write(again) = answer(&mut link, 9) else { panic!("it is not sent again") };
        assert!(again.ends_with(&Block { sequence: 9, content: vec![1] }.bytes()));
        assert_eq!(answer(&mut link, 10), Progress::Delivered(Delivery { arrival: None }));

        link.begin(vec![vec![2]]);
        link.advance(Duration::ZERO);
        let Progress::Listen(until) = answer(&mut link, 10) else { panic!("an echo is taken for a refusal") };
        assert!(matches!(link.advance(until), Some(Progress::Write(_))));
        assert_eq!(answer(&mut link, 0), Progress::Restarted);
    }

    #[test]
    fn of_a_train_only_what_was_not_taken_is_sent_again() {
        let mut link = Link::new(250_000);
        link.begin(vec![Vec::new()]);
        link.advance(Duration::ZERO);
        answer(&mut link, 1);
        link.begin(vec![vec![1], vec![2], vec![3]]);
        link.advance(Duration::ZERO);
        answer(&mut link, 2);
        let Progress::Listen(until) = answer(&mut link, 2) else { panic!("a refusal sets off a copy at once") };
        let Some(Progress::Write(again)) = link.advance(until) else { panic!("it is not sent again") };
        let rest = [2, 3].map(|sequence| Block { sequence, content: vec![sequence] }.bytes()).concat();
        assert_eq!(again.into_iter().skip_while(|byte| *byte == block::SYNC).collect::<Vec<_>>(), rest);
        assert!(matches!(answer(&mut link, 4), Progress::Delivered(_)));
    }
}
