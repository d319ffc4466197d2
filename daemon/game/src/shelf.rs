//! The lines that are on their way into the library. None is let go of until it is stored.

use std::time::Duration;

use fastrand::Rng;

use crate::catalogue::Unfiled;
use crate::io::{LibraryTask, Outbox};
use crate::message::{FileMessage, Notice};
use crate::saved::{GameId, SavedGame};

/// While the disk fails, it is tried this often even if nothing else happens.
const RETRY_PERIOD: Duration = Duration::from_secs(30);

#[derive(Clone)]
struct Waiting {
    line: Unfiled,
    /// Whether the players know that it could not be stored.
    is_told: bool,
}

#[derive(Clone)]
pub struct Shelf {
    random: Rng,
    /// The oldest is first.
    waiting: Vec<Waiting>,
    /// How many of those have been sent off, with the answer still to come.
    sent: usize,
    /// When to send them off next.
    due: Option<Duration>,
    /// Why the session's record is not on the disk, if it is not.
    record_fault: Option<String>,
}

impl Shelf {
    pub fn with(unfiled: Vec<Unfiled>) -> Self {
        let waiting = unfiled.into_iter().map(|line| Waiting { line, is_told: false }).collect();
        Self { random: Rng::with_seed(0), waiting, sent: 0, due: None, record_fault: None }
    }

    pub fn seed(&mut self, seed: u64) {
        self.random.seed(seed);
    }

    pub fn new_id(&mut self) -> GameId {
        GameId::draw(&mut self.random)
    }

    pub fn unfiled(&self) -> Vec<Unfiled> {
        self.waiting.iter().map(|waiting| waiting.line.clone()).collect()
    }

    pub fn keep(&mut self, line: Unfiled) {
        let is_unsent = self.waiting.len() > self.sent;
        self.waiting.pop_if(|last| is_unsent && !last.line.wants_slot && leads_to(&last.line.game, &line.game));
        self.waiting.push(Waiting { line, is_told: false });
        self.retry();
    }

    /// Has what has failed tried again in this step.
    pub fn retry(&mut self) {
        self.due = Some(Duration::ZERO);
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.due
    }

    /// Sends off the lines, if they are due.
    pub fn flush(&mut self, out: &mut Outbox) {
        if self.sent > 0 {
            return;
        }
        if self.due.take_if(|time| *time <= out.now).is_some() && !self.waiting.is_empty() {
            self.sent = self.waiting.len();
            out.file(LibraryTask::Keep(self.unfiled()));
        }
        if self.record_fault.is_some() {
            self.due.get_or_insert(out.now + RETRY_PERIOD);
        }
    }

    /// Takes note of what has become of the lines that were sent off.
    pub fn note_kept(&mut self, outcome: Result<Vec<u32>, String>, out: &mut Outbox) {
        let sent = std::mem::take(&mut self.sent);
        match outcome {
            Ok(slots) => {
                if self.waiting.drain(..sent).any(|kept| kept.is_told && !kept.line.wants_slot) {
                    out.say(FileMessage::ArchivedAtLast);
                }
                slots.into_iter().for_each(|slot| out.say(FileMessage::SetAside(slot)));
            }
            Err(cause) => {
                self.due.get_or_insert(out.now + RETRY_PERIOD);
                self.complain(&cause, out);
            }
        }
    }

    /// A move that cannot be stored is told of with the record. These are the games that are over or gone.
    fn complain(&mut self, cause: &str, out: &mut Outbox) {
        for Waiting { line, is_told } in self.waiting.iter_mut().filter(|waiting| !waiting.is_told) {
            *is_told = line.wants_slot || line.game.ending.is_some();
            if line.wants_slot {
                out.say(FileMessage::CannotSetAside(cause.to_owned()));
            } else if line.game.ending.is_some() {
                out.say(FileMessage::CannotArchive(cause.to_owned()));
            }
        }
    }

    /// Takes note that storing the record has begun to fail, or works again.
    pub fn note_record(&mut self, outcome: Result<(), String>, out: &mut Outbox) {
        self.record_fault = outcome.err();
        match &self.record_fault {
            Some(cause) => out.say(Notice::CannotStore(cause.clone())),
            None => self.retry(),
        }
    }

    pub fn notices(&self) -> Vec<Notice> {
        let told = self.waiting.iter().filter(|waiting| waiting.is_told).count();
        let unfiled = (told > 0).then_some(Notice::Unfiled(told));
        self.record_fault.clone().map(Notice::CannotStore).into_iter().chain(unfiled).collect()
    }
}

/// Whether storing the later line stores all of the earlier too.
fn leads_to(earlier: &SavedGame, later: &SavedGame) -> bool {
    earlier.id == later.id && earlier.ending.is_none() && later.moves.starts_with(&earlier.moves)
}
