//! Reads sensors behind multiplexers or in a matrix, one channel or row at a time, so that a stop never waits for a scan.

use std::time::Duration;

use cyberchess_chips::hc4067::CHANNELS;
use cyberchess_chips::parts::Inputs;
use cyberchess_klipper::Command;

use super::connection::{Connection, Talk, reported};
use super::layout::Layout;
use super::outputs::set;
use crate::config::{ReedChip, Role};

/// The answers to more would not fit in the firmware's buffer.
const QUERIES_AT_ONCE: usize = 8;

pub fn query(oid: i64) -> Command {
    Command::new("endstop_query_state", &[("oid", oid)])
}

pub struct Scanner {
    is_matrix: bool,
    selects: Vec<i64>,
    inputs: Vec<i64>,
    settle: Duration,
    /// The channel or row that is to be read next.
    line: usize,
    /// The one that the pins select, and since when.
    selected: Option<(usize, Duration)>,
    low: Inputs,
}

impl Scanner {
    pub fn new(layout: &Layout) -> Self {
        let is_matrix = layout.config.reeds.chip == ReedChip::Gpio;
        let selects = layout.all(if is_matrix { Role::ReedRow } else { Role::ReedSelect });
        let settle = Duration::from_micros(layout.config.reeds.settle_us.into());
        Self { is_matrix, selects, inputs: layout.all(Role::ReedInput), settle, line: 0, selected: None, low: 0 }
    }

    fn select(&self, line: usize) -> Vec<Command> {
        let is_high = |pin: usize, line: usize| if self.is_matrix { pin != line } else { line >> pin & 1 == 1 };
        let changes = |pin: &usize| self.selected.is_none_or(|(old, _)| is_high(*pin, old) != is_high(*pin, line));
        (0..self.selects.len()).filter(changes).map(|pin| set(self.selects[pin], is_high(pin, line).into())).collect()
    }

    /// Reads the next line. After the last, it gives the inputs that were low.
    pub fn advance(&mut self, connection: &mut Connection) -> Talk<Option<Inputs>> {
        let Some((_, since)) = self.selected.filter(|(selected, _)| *selected == self.line) else {
            connection.send(&self.select(self.line))?;
            self.selected = Some((self.line, connection.now()));
            return Ok(None);
        };
        connection.listen(since + self.settle)?;
        let next = (self.line + 1) % if self.is_matrix { self.selects.len() } else { CHANNELS };
        let mut blocks: Vec<Vec<Command>> =
            self.inputs.chunks(QUERIES_AT_ONCE).map(|oids| oids.iter().copied().map(query).collect()).collect();
        // The next line settles while the answers travel.
        blocks.last_mut().into_iter().for_each(|block| block.extend(self.select(next)));
        let responses = blocks.iter().map(|block| connection.send(block)).collect::<Talk<Vec<_>>>()?.concat();
        self.selected = Some((next, connection.now()));

        let levels: Option<Vec<i32>> =
            self.inputs.iter().map(|oid| reported(&responses, "endstop_state", *oid, "pin_value")).collect();
        // If an answer is lost, the line is read again.
        let Some(levels) = levels else { return Ok(None) };
        for (pin, level) in levels.into_iter().enumerate() {
            let input = if self.is_matrix { self.line * self.inputs.len() + pin } else { pin * CHANNELS + self.line };
            self.low |= Inputs::from(level == 0) << input;
        }
        self.line = next;
        Ok((next == 0).then(|| std::mem::take(&mut self.low)))
    }
}
