//! The saved games in `saves/`, and the archive in `archive/`. Each is a file that is named by its number.

use std::fs::{self, File};
use std::io;
use std::path::PathBuf;

use cyberchess_game::clock::TimeControl;
use cyberchess_game::pgn;
use cyberchess_game::rules::Game;
use cyberchess_game::saved::{SavedGame, summary};
use cyberchess_game::session::{Filed, Filing, MOST_SLOTS};

use crate::versioned;

/// Several times the size of the longest game there can be.
pub const LARGEST_SAVE: u64 = 4 << 20;

/// As PGN writes it.
pub fn today() -> String {
    jiff::Zoned::now().strftime("%Y.%m.%d").to_string()
}

#[derive(Clone, Copy)]
enum Shelf {
    Saves,
    Archive,
}

/// The state folder, if there is one.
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
    /// Does what the game asks. With no folder there is no archive either, which is not worth a word.
    pub fn file(&self, filing: Filing) -> Option<Filed> {
        let (outcome, failure) = match filing {
            Filing::Save { slot: Some(slot), replace: false, .. } if self.numbers(Shelf::Saves).contains(&slot) => {
                return Some(Filed::Taken(slot));
            }
            Filing::Save { slot, game, .. } => (self.save(slot, &game).map(Filed::Saved), "save the game".into()),
            Filing::SetAside { slot, game } => {
                (self.save(slot, &game).map(Filed::SetAside), "save the old game".into())
            }
            Filing::List(purpose) => return Some(Filed::Listed(purpose, self.slots())),
            Filing::Load(slot) => {
                (self.load(slot).map(|game| Filed::Loaded(slot, game.into())), format!("load game {slot}"))
            }
            Filing::Archive { .. } if self.0.is_none() => return None,
            Filing::Archive { number, game, control } => {
                (self.archive(number, &game, control).map(Filed::Archived), "archive the game".into())
            }
        };
        Some(outcome.unwrap_or_else(|cause| Filed::Failed(format!("I cannot {failure}: {cause}."))))
    }

    /// The slots that are in use, each with a few words on its game.
    pub fn slots(&self) -> Vec<(u32, String)> {
        let about = |slot| Some(summary(&self.load(slot).ok()?.game().ok()?));
        self.numbers(Shelf::Saves).into_iter().map(|slot| (slot, about(slot).unwrap_or("unreadable".into()))).collect()
    }

    /// A slot's file.
    pub fn export(&self, slot: u32) -> io::Result<String> {
        versioned::encode(&self.load(slot)?)
    }

    /// Puts such a file in the first free slot.
    pub fn import(&self, text: &str) -> io::Result<u32> {
        let saved: SavedGame = versioned::decode(text.as_bytes()).map_err(io::Error::other)?;
        saved.game().map_err(io::Error::other)?;
        self.save(None, &saved)
    }

    /// The number and the result of each game in the archive.
    pub fn results(&self) -> Vec<(u32, String)> {
        let result =
            |number| pgn::games(File::open(self.path(Shelf::Archive, number).ok()?).ok()?).next()?.ok()?.result;
        self.numbers(Shelf::Archive).into_iter().map(|number| (number, result(number).unwrap_or("*".into()))).collect()
    }

    pub fn archived(&self, number: u32) -> io::Result<String> {
        Ok(String::from_utf8_lossy(&self.read(Shelf::Archive, number)?).into_owned())
    }

    fn save(&self, slot: Option<u32>, game: &SavedGame) -> io::Result<u32> {
        let used = self.numbers(Shelf::Saves);
        let slot = slot.or_else(|| (1..=MOST_SLOTS).find(|slot| used.binary_search(slot).is_err()));
        self.write(Shelf::Saves, slot.ok_or(io::ErrorKind::StorageFull)?, &versioned::encode(game)?)
    }

    fn load(&self, slot: u32) -> io::Result<SavedGame> {
        versioned::decode(&self.read(Shelf::Saves, slot)?).map_err(io::Error::other)
    }

    fn archive(&self, number: Option<u32>, game: &Game, control: TimeControl) -> io::Result<u32> {
        let next = || self.numbers(Shelf::Archive).last().map_or(1, |last| last.saturating_add(1));
        self.write(Shelf::Archive, number.unwrap_or_else(next), &pgn::write(game, control, &today()))
    }

    fn folder(&self, shelf: Shelf) -> io::Result<PathBuf> {
        let state =
            self.0.as_ref().ok_or_else(|| io::Error::other("there is no state folder; name one with --state"))?;
        Ok(state.join(if let Shelf::Saves = shelf { "saves" } else { "archive" }))
    }

    fn path(&self, shelf: Shelf, number: u32) -> io::Result<PathBuf> {
        Ok(self.folder(shelf)?.join(format!("{number}.{}", shelf.extension())))
    }

    /// In rising order.
    fn numbers(&self, shelf: Shelf) -> Vec<u32> {
        let files = self.folder(shelf).and_then(fs::read_dir).into_iter().flatten().flatten().map(|entry| entry.path());
        let number = |path: PathBuf| {
            let number = path.file_stem()?.to_str()?.parse().ok()?;
            (self.path(shelf, number).ok()? == path).then_some(number)
        };
        let mut numbers: Vec<u32> = files.filter_map(number).collect();
        numbers.sort_unstable();
        numbers
    }

    fn read(&self, shelf: Shelf, number: u32) -> io::Result<Vec<u8>> {
        let path = self.path(shelf, number)?;
        match path.metadata() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(io::Error::other("there is no such game")),
            Ok(file) if file.len() > LARGEST_SAVE => Err(io::Error::other("its file is too large to be a game")),
            _ => fs::read(path),
        }
    }

    fn write(&self, shelf: Shelf, number: u32, text: &str) -> io::Result<u32> {
        fs::create_dir_all(self.folder(shelf)?)?;
        versioned::write_durably(&self.path(shelf, number)?, text).map(|()| number)
    }
}
