//! Does what a session asks of the library.

use cyberchess_game::catalogue::{Mark, Search};
use cyberchess_game::command::Intent;
use cyberchess_game::io::{Filed, LibraryTask};
use cyberchess_game::message::FileTask;
use cyberchess_game::saved::SavedGame;

use crate::{Error, Library, Result, Saving};

impl Library {
    /// Does the task, and tells how it went.
    pub fn file(&self, task: LibraryTask) -> Filed {
        let (outcome, purpose) = match task {
            LibraryTask::Keep(lines) => return Filed::Kept(self.keep(&lines).map_err(|cause| cause.to_string())),
            LibraryTask::Save { slot, own, replace, game } => {
                let filed = self.save(slot, own, replace, &game).map(|saving| match saving {
                    Saving::Saved(slot) => Filed::Saved(slot),
                    Saving::Taken(slot, owners) => Filed::Taken(slot, owners),
                });
                (filed, FileTask::Save)
            }
            LibraryTask::List(purpose) => (self.slots().map(|slots| Filed::Listed(purpose, slots)), FileTask::Search),
            LibraryTask::Find { intent, search, most } => {
                (self.find(&search, most).map(|found| Filed::Found(intent, search, found)), FileTask::Search)
            }
            LibraryTask::Fetch(intent, mark) => {
                let line = self.fetch(intent, mark);
                (line.map(|line| Filed::Fetched(intent, mark, line.into())), FileTask::of(intent, mark))
            }
            LibraryTask::Delete(mark) => (self.delete(mark).map(|()| Filed::Deleted(mark)), FileTask::Delete(mark)),
        };
        outcome.unwrap_or_else(|cause| Filed::Failed(purpose, cause.to_string()))
    }

    fn fetch(&self, intent: Intent, mark: Mark) -> Result<SavedGame> {
        match mark {
            Mark::Slot(slot) => self.load(slot),
            Mark::Game(number) if intent == Intent::Resume => self.tip(number),
            Mark::Game(number) => self.main_line(number),
            Mark::Latest => self.main_line(self.latest()?),
        }
    }

    fn delete(&self, mark: Mark) -> Result<()> {
        match mark {
            Mark::Slot(slot) => self.delete_slot(slot),
            Mark::Game(number) => self.delete_game(number),
            Mark::Latest => self.delete_game(self.latest()?),
        }
    }

    fn latest(&self) -> Result<u32> {
        let latest = self.find(&Search::default(), 1)?.latest.pop();
        latest.map(|entry| entry.number).ok_or_else(|| Error::Refused("no game has been played yet".into()))
    }
}
