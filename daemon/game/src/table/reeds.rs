//! What the reeds show, and what hands have done to them.

use std::time::Duration;

use cyberchess_table::{Cell, CellSet};

use crate::hands::Touch;
use crate::logistics::Layout;

/// A reed that flickers all night must not fill the memory.
const MOST_TOUCHES: usize = 512;

/// For how long a change is no hand's doing.
#[derive(Clone, Copy, PartialEq)]
pub enum Blind {
    Until(Duration),
    /// After a start, the gantry may find a piece between two cells.
    UntilRecovered,
}

#[derive(Clone)]
pub struct Reeds {
    pub closed: CellSet,
    /// The cells whose reeds are dead.
    pub ignored: CellSet,
    /// The cells that have none.
    pub absent: CellSet,
    /// A capture cell that matters like a square, as the piece for it may be lying on the board.
    pub insisted_on: Option<Cell>,
    pub blind: Blind,
    /// What hands have done since the reeds last agreed with the record.
    pub touches: Vec<Touch>,
}

impl Reeds {
    pub fn ignoring(ignored: CellSet) -> Self {
        let blind = Blind::Until(Duration::ZERO);
        Self { closed: CellSet::EMPTY, ignored, absent: CellSet::EMPTY, insisted_on: None, blind, touches: Vec::new() }
    }

    /// The cells for which the record is trusted.
    pub fn unread(&self) -> CellSet {
        self.ignored | self.absent
    }

    /// The cells that hold a piece.
    pub fn sensed(&self, record: &Layout) -> CellSet {
        (self.closed - self.unread()) | (record.occupied() & self.unread())
    }

    /// The cells that matter to the game, and in which the reeds contradict the record.
    pub fn difference(&self, record: &Layout) -> CellSet {
        let watched = CellSet::SQUARES | self.insisted_on.into_iter().collect();
        (self.sensed(record) ^ record.occupied()) & watched
    }

    pub fn is_blind(&self, now: Duration) -> bool {
        match self.blind {
            Blind::Until(time) => now < time,
            Blind::UntilRecovered => true,
        }
    }

    pub fn touched(&self) -> CellSet {
        self.touches.iter().map(|touch| touch.cell).collect()
    }

    /// The touches that would have `changed` some cells to be `filled` or not, with the lifts first.
    pub fn touches_of(changed: CellSet, filled: CellSet, at: Duration) -> impl Iterator<Item = Touch> {
        let lifts = (changed - filled).iter().map(move |cell| Touch { cell, filled: false, at });
        lifts.chain((changed & filled).iter().map(move |cell| Touch { cell, filled: true, at }))
    }

    pub fn note_touches(&mut self, changed: CellSet, now: Duration) {
        self.touches.extend(Self::touches_of(changed, self.closed, now));
        self.touches.drain(..self.touches.len().saturating_sub(MOST_TOUCHES));
    }
}
