//! Where the game has been stored, and the games that are still to be. None is let go of until it is in its file.

use std::collections::VecDeque;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::io::{Effect, Filing, Outbox, Place, Storage};
use crate::saved::{BadRecord, SavedGame};
use crate::wording::{FileMessage, Notice};

/// While the disk fails, it is tried this often even if nothing else happens.
const RETRY_PERIOD: Duration = Duration::from_secs(30);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Unfiled {
    place: Place,
    game: SavedGame,
    /// Whether it is the game that is still on the board, and so is to learn its number.
    on_the_board: bool,
    #[serde(skip)]
    has_failed: bool,
}

/// The part of the shelf that is stored.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct ShelfRecord {
    slot: Option<u32>,
    archived_as: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    unfiled: Vec<Unfiled>,
}

#[derive(Default)]
pub struct Shelf {
    /// The present game's own slot, and its number in the archive.
    slot: Option<u32>,
    archived_as: Option<u32>,
    waiting: Vec<Unfiled>,
    sent: VecDeque<Unfiled>,
    /// Why the session's record is not on the disk, if it is not.
    record_fault: Option<String>,
    retry_at: Option<Duration>,
}

impl Shelf {
    pub fn restore(ShelfRecord { slot, archived_as, unfiled }: ShelfRecord) -> Result<Self, BadRecord> {
        unfiled.iter().try_for_each(|unfiled| unfiled.game.game().map(drop))?;
        Ok(Self { slot, archived_as, waiting: unfiled, ..Self::default() })
    }

    pub fn record(&self) -> ShelfRecord {
        let unfiled = self.sent.iter().chain(&self.waiting).cloned().collect();
        ShelfRecord { slot: self.slot, archived_as: self.archived_as, unfiled }
    }

    pub fn slot(&self) -> Option<u32> {
        self.slot
    }

    pub fn set_slot(&mut self, slot: u32) {
        self.slot = Some(slot);
    }

    /// A game that ends again after a takeback replaces its own earlier entry, and no other.
    pub fn archive(&mut self, game: SavedGame) {
        self.waiting.retain(|earlier| !earlier.on_the_board);
        let place = Place::Archive(self.archived_as);
        self.waiting.push(Unfiled { place, game, on_the_board: true, has_failed: false });
    }

    pub fn set_aside(&mut self, game: SavedGame) {
        self.waiting.push(Unfiled { place: Place::Slot(self.slot), game, on_the_board: false, has_failed: false });
    }

    /// Whatever is played from now on is another game.
    pub fn start_game(&mut self) {
        self.slot = None;
        self.archived_as = None;
        for unfiled in self.waiting.iter_mut().chain(&mut self.sent) {
            unfiled.on_the_board = false;
        }
    }

    /// Has what has failed tried again in this step.
    pub fn retry(&mut self) {
        self.retry_at = Some(Duration::ZERO);
    }

    pub fn deadline(&self) -> Option<Duration> {
        self.retry_at
    }

    /// Sends off the games that are due.
    pub fn flush(&mut self, out: &mut Outbox) {
        let retries = self.retry_at.take_if(|time| *time <= out.now).is_some();
        for unfiled in self.waiting.extract_if(.., |unfiled| retries || !unfiled.has_failed) {
            out.push(Effect::File(Filing::Keep(unfiled.place, Box::new(unfiled.game.clone()))));
            self.sent.push_back(unfiled);
        }
        let is_behind = !self.waiting.is_empty() || self.record_fault.is_some();
        self.retry_at = is_behind.then(|| self.retry_at.unwrap_or(out.now + RETRY_PERIOD));
    }

    /// Takes note of what has become of the oldest game that was sent off.
    pub fn note_kept(&mut self, storage: Storage<u32>, out: &mut Outbox) {
        let Some(unfiled) = self.sent.pop_front() else { return };
        match (storage, unfiled.place) {
            (Storage::Stored(slot), Place::Slot(_)) => out.say(FileMessage::SetAside(slot)),
            (Storage::Stored(number), Place::Archive(_)) => {
                if unfiled.on_the_board {
                    self.archived_as = Some(number);
                }
                if unfiled.has_failed {
                    out.say(FileMessage::ArchivedAtLast);
                }
            }
            (Storage::Failed(cause), _) => self.keep_waiting(unfiled, cause, out),
            (Storage::Absent, _) => {}
        }
    }

    fn keep_waiting(&mut self, mut unfiled: Unfiled, cause: String, out: &mut Outbox) {
        let complaint = match unfiled.place {
            Place::Archive(_) => FileMessage::CannotArchive(cause),
            Place::Slot(_) => {
                // By the time that there is room, its own slot may hold another game.
                unfiled.place = Place::Slot(None);
                FileMessage::CannotSetAside(cause)
            }
        };
        if !unfiled.has_failed {
            out.say(complaint);
        }
        self.waiting.push(Unfiled { has_failed: true, ..unfiled });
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
        let unfiled = Some(self.waiting.len()).filter(|count| *count > 0).map(Notice::Unfiled);
        self.record_fault.clone().map(Notice::CannotStore).into_iter().chain(unfiled).collect()
    }
}
