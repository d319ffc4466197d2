//! The serial line to a controller, and the form of what goes over it.

use std::collections::VecDeque;
use std::time::Duration;

use serde::Deserialize;

const SYNC: u8 = 0x7E;
/// At 250000 baud.
const BYTE_TIME: Duration = Duration::from_micros(40);
/// What USB adds each way. It is a guess.
const LATENCY: Duration = Duration::from_micros(500);

/// The chip between USB and the controller.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Adapter {
    /// It passes bytes on at once, or the controller has USB itself.
    #[default]
    Plain,
    /// It hands over what it has every 16 ms, or every millisecond once it is asked for low latency.
    Ftdi,
    /// It keeps to its 16 ms, whatever it is asked.
    Slow,
}

impl Adapter {
    pub(super) fn hold(self, wants_low_latency: bool) -> Option<Duration> {
        match self {
            Self::Plain => None,
            Self::Ftdi if wants_low_latency => Some(Duration::from_millis(1)),
            Self::Ftdi | Self::Slow => Some(Duration::from_millis(16)),
        }
    }
}

/// One direction.
#[derive(Default)]
pub struct Lane {
    /// Bytes are handed over only at multiples of this time.
    pub hold: Option<Duration>,
    under_way: VecDeque<(Duration, Vec<u8>)>,
    free_at: Duration,
}

impl Lane {
    /// With the chance of `damage`, a byte is changed or lost, or all of them are lost.
    pub fn send(&mut self, mut bytes: Vec<u8>, now: Duration, damage: f64, random: &mut fastrand::Rng) {
        self.free_at = self.free_at.max(now) + BYTE_TIME * bytes.len() as u32;
        if !bytes.is_empty() && random.f64() < damage {
            let place = random.usize(..bytes.len());
            match random.u8(..3) {
                0 => bytes[place] ^= random.u8(1..),
                1 => drop(bytes.remove(place)),
                _ => bytes.clear(),
            }
        }
        let held = self.hold.map_or(self.free_at, |hold| hold * self.free_at.div_duration_f64(hold).ceil() as u32);
        self.under_way.push_back((held + LATENCY, bytes));
    }

    /// The bytes that have yet to go out.
    pub fn backlog(&self, now: Duration) -> usize {
        self.free_at.saturating_sub(now).div_duration_f64(BYTE_TIME) as usize
    }

    pub fn next_arrival(&self) -> Option<Duration> {
        self.under_way.front().map(|(time, _)| *time)
    }

    pub fn take_arrived(&mut self, now: Duration) -> Vec<u8> {
        let count = self.under_way.partition_point(|(time, _)| *time <= now);
        self.under_way.drain(..count).flat_map(|(_, bytes)| bytes).collect()
    }
}

/// Cuts what is written into its blocks, each with the padding before it. Bytes that are no block stay together.
pub fn blocks_in(mut bytes: &[u8]) -> Vec<&[u8]> {
    let mut blocks = Vec::new();
    while let Some(start) = bytes.iter().position(|byte| *byte != SYNC) {
        let (block, rest) = bytes.split_at((start + usize::from(bytes[start]).max(1)).min(bytes.len()));
        blocks.push(block);
        bytes = rest;
    }
    blocks
}

fn checksum(bytes: &[u8]) -> [u8; 2] {
    let shift = |sum: u16, _| if sum & 1 == 1 { sum >> 1 ^ 0x8408 } else { sum >> 1 };
    bytes.iter().fold(0xFFFF, |sum, byte| (0..8).fold(sum ^ u16::from(*byte), shift)).to_be_bytes()
}

/// The firmware's end.
#[derive(Default)]
pub struct Receiver {
    pub bytes: Vec<u8>,
    expected: u8,
    is_seeking_sync: bool,
    has_complained: bool,
}

pub enum Received {
    Commands(Vec<u8>),
    /// A block that is to be refused.
    Fault,
}

impl Receiver {
    pub fn next(&mut self) -> Option<Received> {
        loop {
            if self.is_seeking_sync {
                let sync = self.bytes.iter().position(|byte| *byte == SYNC);
                self.bytes.drain(..sync.map_or(self.bytes.len(), |place| place + 1));
                self.is_seeking_sync = sync.is_none();
            }
            let [length, sequence, _, _, _, ..] = self.bytes[..] else { return None };
            let length = usize::from(length);
            if (5..=64).contains(&length) && sequence >> 4 == 1 {
                let (checked, trailer) = self.bytes.get(..length)?.split_at(length - 3);
                if trailer[..2] == checksum(checked) && trailer[2] == SYNC {
                    let content = checked[2..].to_vec();
                    self.bytes.drain(..length);
                    self.has_complained = false;
                    if sequence & 15 != self.expected {
                        return Some(Received::Fault);
                    }
                    self.expected = (self.expected + 1) & 15;
                    return Some(Received::Commands(content));
                }
            }
            if self.bytes[0] == SYNC {
                self.bytes.remove(0);
                continue;
            }
            self.is_seeking_sync = true;
            // Of the faults between two sound blocks, only the first is answered.
            if !std::mem::replace(&mut self.has_complained, true) {
                return Some(Received::Fault);
            }
        }
    }

    /// Each block that it sends tells which it expects next.
    pub fn block(&self, content: &[u8]) -> Vec<u8> {
        let checked = [&[content.len() as u8 + 5, 0x10 + self.expected], content].concat();
        [&checked[..], &checksum(&checked), &[SYNC]].concat()
    }
}

pub fn take_number(bytes: &mut impl Iterator<Item = u8>) -> Option<u32> {
    let mut byte = bytes.next()?;
    let mut number = u32::from(byte % 128).wrapping_sub(if byte % 128 >= 96 { 128 } else { 0 });
    while byte >= 128 {
        byte = bytes.next()?;
        number = number.wrapping_mul(128).wrapping_add((byte % 128).into());
    }
    Some(number)
}

pub fn number_bytes(number: u32) -> Vec<u8> {
    let mut rest = number as i32;
    let mut bytes = vec![rest.rem_euclid(128) as u8];
    while !(-32..96).contains(&rest) {
        rest = rest.div_euclid(128);
        bytes.insert(0, rest.rem_euclid(128) as u8 + 128);
    }
    bytes
}
