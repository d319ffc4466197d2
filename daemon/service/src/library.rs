//! The saved games in `saves/`, and the archive in `archive/`. Each is a file that is named by its number.

use std::fs;
use std::io;
use std::path::PathBuf;

use cyberchess_dbus::game::UNREADABLE;
use cyberchess_dbus::{Error, Result};
use cyberchess_files::Readers;
use cyberchess_files::versioned::{self, LARGEST_SAVE};
use cyberchess_game::io::{Filed, Place, Storage};
use cyberchess_game::rules::Summary;
use cyberchess_game::saved::{MOST_SLOTS, SavedGame};
use cyberchess_game::session::{Record, Session};
use cyberchess_game::wording::{self, FileTask};

use crate::archived::{Archived, Unfit};
use crate::store::GAME_FILE;

/// As PGN writes it.
pub fn day_of(time: jiff::Timestamp) -> String {
    time.to_zoned(jiff::tz::TimeZone::system()).strftime("%Y.%m.%d").to_string()
}

pub fn today() -> String {
    day_of(jiff::Timestamp::now())
}

#[derive(Clone, Copy)]
enum Shelf {
    Saves,
    Archive,
}

/// The state folder, if there is one. Reading it takes no lock and changes nothing, as each file is replaced whole.
#[derive(Clone)]
pub struct Library(pub Option<PathBuf>);

impl Shelf {
    fn extension(self) -> &'static str {
        match self {
            Self::Saves => "json",
            Self::Archive => "pgn",
        }
    }
}

impl Library {
    /// Saves in a slot, or in the first free one. One that is in use needs `replace`.
    pub(crate) fn file_save(&self, slot: Option<u32>, replace: bool, game: &SavedGame) -> Filed {
        match slot {
            Some(slot) if !replace && self.numbers(Shelf::Saves).contains(&slot) => Filed::Taken(slot),
            _ => self
                .save(slot, game)
                .map_or_else(|cause| Filed::Failed(FileTask::Save, cause.to_string()), Filed::Saved),
        }
    }

    pub(crate) fn file_load(&self, slot: u32) -> Filed {
        match self.load(slot) {
            Ok(game) => Filed::Loaded(slot, game.into()),
            Err(cause) => Filed::Failed(FileTask::Load(slot), cause.to_string()),
        }
    }

    /// Stores a game that has ended or left the board.
    pub(crate) fn keep(&self, place: Place, game: &SavedGame) -> Storage<u32> {
        let outcome = match place {
            _ if self.0.is_none() => return Storage::Absent,
            Place::Slot(slot) => self.save(slot, game),
            Place::Archive(number) => self.archive(number, game),
        };
        outcome.map_or_else(|cause| Storage::Failed(cause.to_string()), Storage::Stored)
    }

    /// The slots that are in use, each with its game unless that is unreadable.
    pub(crate) fn slots(&self) -> Vec<(u32, Option<Summary>)> {
        self.numbers(Shelf::Saves).into_iter().map(|slot| (slot, self.summary(slot))).collect()
    }

    fn summary(&self, slot: u32) -> Option<Summary> {
        Some(self.load(slot).ok()?.game().ok()?.summary())
    }

    /// The slots that are in use, each with a few words on its game.
    pub fn saves(&self) -> Result<Vec<(u32, String)>> {
        self.catalogue(Shelf::Saves, |slot| self.summary(slot).map(wording::summary))
    }

    /// A few words on the game that is on the board, or none unless one is under way.
    pub fn unfinished(&self) -> String {
        let summary = || {
            let record: Record = versioned::load(&self.0.as_ref()?.join(GAME_FILE)).ok()??;
            Session::restore(record).ok()?.unfinished()
        };
        summary().map(wording::summary).unwrap_or_default()
    }

    /// A slot's file.
    pub fn export(&self, slot: u32) -> Result<String> {
        let text = self.load(slot).and_then(|game| versioned::encode(&game));
        text.map_err(|cause| match self.existing_file(Shelf::Saves, slot) {
            Some(file) => Error::invalid(format!("cannot read slot {slot} in {}: {cause}", file.display())),
            None => Error::invalid(format!("cannot read slot {slot}: {cause}")),
        })
    }

    /// Puts such a file in the first free slot.
    pub fn import(&self, text: &str) -> io::Result<u32> {
        let saved: SavedGame = versioned::decode(text.as_bytes()).map_err(io::Error::other)?;
        saved.game().map_err(io::Error::other)?;
        self.save(None, &saved)
    }

    /// The number and the result of each game in the archive.
    pub fn results(&self) -> Result<Vec<(u32, String)>> {
        self.catalogue(Shelf::Archive, |number| Some(self.read_archived(number).ok()?.result))
    }

    /// One of those games as PGN.
    pub fn archived(&self, number: u32) -> Result<String> {
        let Some(file) = self.existing_file(Shelf::Archive, number) else {
            return Err(Error::invalid(format!("cannot read game {number}: there is no such game")));
        };
        let unfit =
            |why| Error::invalid(format!("cannot read {}: {why}, or move it out of the archive", file.display()));
        self.read_archived(number).map(|game| game.pgn).map_err(unfit)
    }

    pub(crate) fn last_archived(&self) -> Option<u32> {
        self.numbers(Shelf::Archive).pop()
    }

    pub(crate) fn read_archived(&self, number: u32) -> std::result::Result<Archived, Unfit> {
        Archived::parse(&self.read(Shelf::Archive, number)?)
    }

    /// The number of each file on a shelf, with what `about` can tell of it.
    fn catalogue(&self, shelf: Shelf, about: impl Fn(u32) -> Option<String>) -> Result<Vec<(u32, String)>> {
        let Ok(folder) = self.folder(shelf).and_then(std::path::absolute) else { return Ok(Vec::new()) };
        let numbers = self.list(shelf).map_err(|cause| {
            Error::Unavailable(format!("cannot list {}: {cause}. Make it a folder that can be read", folder.display()))
        })?;
        Ok(numbers.into_iter().map(|number| (number, about(number).unwrap_or(UNREADABLE.into()))).collect())
    }

    fn save(&self, slot: Option<u32>, game: &SavedGame) -> io::Result<u32> {
        let used = self.numbers(Shelf::Saves);
        let slot = slot.or_else(|| (1..=MOST_SLOTS).find(|slot| used.binary_search(slot).is_err()));
        self.write(Shelf::Saves, slot.ok_or(io::ErrorKind::StorageFull)?, &versioned::encode(game)?)
    }

    pub(crate) fn load(&self, slot: u32) -> io::Result<SavedGame> {
        versioned::decode(&self.read(Shelf::Saves, slot)?).map_err(io::Error::other)
    }

    fn archive(&self, number: Option<u32>, saved: &SavedGame) -> io::Result<u32> {
        let pgn = saved.pgn(&today()).map_err(io::Error::other)?;
        let next = || self.last_archived().map_or(1, |last| last.saturating_add(1));
        self.write(Shelf::Archive, number.unwrap_or_else(next), &pgn)
    }

    fn folder(&self, shelf: Shelf) -> io::Result<PathBuf> {
        let state =
            self.0.as_ref().ok_or_else(|| io::Error::other("there is no state folder; name one with --state"))?;
        Ok(state.join(if let Shelf::Saves = shelf { "saves" } else { "archive" }))
    }

    fn path(&self, shelf: Shelf, number: u32) -> io::Result<PathBuf> {
        Ok(self.folder(shelf)?.join(format!("{number}.{}", shelf.extension())))
    }

    /// The whole path, since a client has another working folder. A broken link counts too.
    fn existing_file(&self, shelf: Shelf, number: u32) -> Option<PathBuf> {
        let path = self.path(shelf, number).and_then(std::path::absolute).ok()?;
        let is_missing = path.symlink_metadata().is_err_and(|error| error.kind() == io::ErrorKind::NotFound);
        (!is_missing).then_some(path)
    }

    /// In rising order. A shelf that has not been made yet is empty.
    fn list(&self, shelf: Shelf) -> io::Result<Vec<u32>> {
        let entries = match fs::read_dir(self.folder(shelf)?) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
            other => other?,
        };
        let number = |path: PathBuf| {
            let number = path.file_stem()?.to_str()?.parse().ok()?;
            (self.path(shelf, number).ok()? == path).then_some(number)
        };
        let mut numbers = Vec::new();
        for entry in entries {
            numbers.extend(number(entry?.path()));
        }
        numbers.sort_unstable();
        Ok(numbers)
    }

    /// [`Self::list`] before a write, which itself tells what is wrong with the folder.
    fn numbers(&self, shelf: Shelf) -> Vec<u32> {
        self.list(shelf).unwrap_or_default()
    }

    fn read(&self, shelf: Shelf, number: u32) -> io::Result<Vec<u8>> {
        let path = self.path(shelf, number)?;
        match path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(io::Error::other("there is no such game")),
            // Reading a pipe would never end.
            Ok(file) if !file.is_file() => Err(io::Error::other("it is not a file")),
            _ => cyberchess_files::read(&path, LARGEST_SAVE),
        }
    }

    fn write(&self, shelf: Shelf, number: u32, text: &str) -> io::Result<u32> {
        fs::create_dir_all(self.folder(shelf)?)?;
        cyberchess_files::write(&self.path(shelf, number)?, text.as_bytes(), Readers::Usual).map(|()| number)
    }
}
