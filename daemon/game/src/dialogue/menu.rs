//! A list to choose from, for players who cannot speak. A switch scans it, and a glove steps through it.

use std::time::Duration;

use shakmaty::{Chess, Color};

use crate::prompt::{Choice, Entry};

/// A scan that nobody heeds ends after so many rounds.
const ROUNDS: usize = 2;
/// A signal that comes this soon after a change was meant for the entry before.
const REACTION: Duration = Duration::from_millis(350);

/// The timing of a scan.
#[derive(Clone, Copy, PartialEq)]
pub struct Sweep {
    /// When the present entry was offered. It is `None` while the board is still putting its question.
    pub since: Option<Duration>,
    pub until: Duration,
}

/// Who works a menu.
#[derive(Clone, Copy, PartialEq)]
pub enum Chooser {
    Switch(Sweep),
    Glove(Color),
}

#[derive(Clone)]
pub struct Menu {
    entries: Vec<Entry>,
    /// The entry that is on offer. It counts on through the rounds.
    place: usize,
    pub chooser: Chooser,
    /// What it was made for.
    position: Chess,
    choices: Vec<Choice>,
}

impl Menu {
    pub(super) fn new(entries: Vec<Entry>, chooser: Chooser, position: Chess, choices: Vec<Choice>) -> Self {
        Self { entries, place: 0, chooser, position, choices }
    }

    pub(super) fn is_for(&self, position: &Chess, choices: &[Choice]) -> bool {
        self.position == *position && self.choices == choices
    }

    fn entry_at(&self, place: usize) -> Entry {
        self.entries[place % self.entries.len()]
    }

    pub fn entry(&self) -> Entry {
        self.entry_at(self.place)
    }

    pub fn sweep(&self) -> Option<Sweep> {
        if let Chooser::Switch(sweep) = self.chooser { Some(sweep) } else { None }
    }

    /// The entry that a signal of the switch is meant for, if one has been offered.
    pub fn signalled(&self, now: Duration) -> Option<Entry> {
        let is_late = now < self.sweep()?.since? + REACTION;
        Some(self.entry_at(if is_late { self.place.saturating_sub(1) } else { self.place }))
    }

    pub fn step_on(&mut self) {
        self.place += 1;
    }

    pub fn step_back(&mut self) {
        self.place += self.entries.len() - 1;
    }

    pub fn has_gone_unheeded(&self) -> bool {
        self.place >= ROUNDS * self.entries.len()
    }
}
