//! WS2812 LEDs. The firmware keeps a frame, so only what changes is sent, and when nothing else needs the line.

use std::collections::VecDeque;
use std::time::Duration;

use cyberchess_chips::parts::Rgb;
use cyberchess_klipper::Command;

use super::connection::{Connection, Talk, reported};

/// Sixteen LEDs, which fit in a block.
const PIECE: usize = 48;
/// A frame and the next are at least this far apart, which leaves most of the line to the sensors.
const PAUSE: Duration = Duration::from_millis(50);
/// After so many spoilt frames in a row with the gantry at rest, the next will be spoilt too.
const HOPELESS: u32 = 10;

pub struct Strip {
    oid: i64,
    /// What the firmware will have once `updates` are sent.
    loaded: Vec<u8>,
    wanted: Option<Vec<u8>>,
    /// `None` between two frames.
    updates: Option<VecDeque<Command>>,
    rests_until: Duration,
    /// The frames in a row that were spoilt with the gantry at rest.
    spoilt: u32,
}

impl Strip {
    pub fn new(oid: i64, bytes: usize) -> Self {
        Self { oid, loaded: vec![0; bytes], wanted: None, updates: None, rests_until: Duration::ZERO, spoilt: 0 }
    }

    pub fn want(&mut self, frame: &[Rgb]) {
        let bytes = frame.iter().flat_map(|[red, green, blue]| [green, red, blue].map(|level| (level / 257) as u8));
        self.wanted = Some(bytes.take(self.loaded.len()).collect());
    }

    pub fn keeps_failing(&self) -> bool {
        self.spoilt >= HOPELESS
    }

    /// When [`Strip::advance`] next has something to send.
    pub fn due(&self) -> Option<Duration> {
        (self.wanted.is_some() || self.updates.is_some()).then_some(self.rests_until)
    }

    /// Sends what is left of this frame and the next, or as much of them as gets through.
    pub fn flush(&mut self, connection: &mut Connection) -> Talk {
        let blocks_in_a_frame = self.loaded.len().div_ceil(PIECE) + 1;
        (0..2 * blocks_in_a_frame).try_for_each(|_| self.advance(connection, true))
    }

    /// Sends one block.
    pub fn advance(&mut self, connection: &mut Connection, is_at_rest: bool) -> Talk {
        if self.updates.is_none() {
            let Some(frame) = self.wanted.take() else { return Ok(()) };
            let pieces = (0..).step_by(PIECE).zip(frame.chunks(PIECE)).zip(self.loaded.chunks(PIECE));
            let update =
                |(place, bytes)| Command::new("neopixel_update", &[("oid", self.oid), ("pos", place)]).with_data(bytes);
            self.updates = Some(pieces.filter(|((_, new), old)| new != old).map(|(piece, _)| update(piece)).collect());
            self.loaded = frame;
        }
        if let Some(update) = self.updates.as_mut().and_then(VecDeque::pop_front) {
            return connection.send(&[update]).map(drop);
        }
        let responses = connection.send(&[Command::new("neopixel_send", &[("oid", self.oid)])])?;
        let is_shown = reported(&responses, "neopixel_result", self.oid, "success") == Some(1);
        self.spoilt = if is_shown { 0 } else { self.spoilt.saturating_add(is_at_rest.into()) };
        // The interrupts of a motion can spoil a frame. Then it is tried again.
        if !is_shown && !self.keeps_failing() {
            self.wanted.get_or_insert_with(|| self.loaded.clone());
        }
        self.updates = None;
        self.rests_until = connection.now() + PAUSE;
        Ok(())
    }
}
