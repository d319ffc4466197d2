//! The order in which sensors behind multiplexers or in a matrix are read. In each turn, every signal pin has one.

use super::layout::Layout;
use crate::config::{ReedChip, Role};

/// How a pin that chooses among the sensors repeats itself, counted in turns.
#[derive(Clone, Copy)]
pub struct Wave {
    pub oid: i64,
    pub cycle: usize,
    pub rises: usize,
    pub stays_high: usize,
}

impl Wave {
    pub fn is_high(self, turn: usize) -> bool {
        (turn + self.cycle - self.rises) % self.cycle < self.stays_high
    }
}

pub struct Turns {
    pub count: usize,
    pub waves: Vec<Wave>,
    pub signals: Vec<i64>,
    /// The inputs of one multiplexer, or 1 in a matrix.
    channels: usize,
}

impl Turns {
    pub fn new(layout: &Layout) -> Self {
        let reeds = &layout.config.reeds;
        let channels = reeds.chip.channels();
        // The channels of one bank come before the next. A bank is a row, or the chips of one enable.
        let banks = layout.all(if reeds.chip == ReedChip::Gpio { Role::ReedRow } else { Role::ReedEnable });
        let count = channels * banks.len().max(1);
        let select = |(bit, oid): (usize, i64)| Wave { oid, cycle: 2 << bit, rises: 1 << bit, stays_high: 1 << bit };
        // A row of analogue sensors is chosen by powering it. Any other bank is chosen by a low pin.
        let bank = |(bank, oid): (usize, i64)| match reeds.chip == ReedChip::Gpio && reeds.analog {
            true => Wave { oid, cycle: count, rises: bank, stays_high: 1 },
            false => Wave { oid, cycle: count, rises: (bank + 1) * channels, stays_high: count - channels },
        };
        let selects = layout.all(Role::ReedSelect).into_iter().enumerate().map(select);
        let waves = selects.chain(banks.into_iter().enumerate().map(bank)).collect();
        Self { count, waves, signals: layout.all(Role::ReedInput), channels }
    }

    pub fn inputs(&self) -> usize {
        self.count * self.signals.len()
    }

    /// The input that the signal of that number has in a turn.
    pub fn input(&self, turn: usize, signal: usize) -> usize {
        (turn / self.channels * self.signals.len() + signal) * self.channels + turn % self.channels
    }
}
