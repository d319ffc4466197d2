//! Reads the files of format 1, which anyone may have edited.

use std::path::{Path, PathBuf};
use std::{fs, io};

use cyberchess_files::Megabytes;
use cyberchess_files::versioned::{self, LARGEST_SAVE};
use cyberchess_game::pgn::{self, Flaw, PgnGame};
use cyberchess_game::saved::SavedGame;
use serde::Deserialize;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde_json::Value;

use crate::database::FORMAT;
use crate::{Error, Result};

const LARGEST_JSON: Megabytes = Megabytes(16);

/// A folder of numbered files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shelf {
    /// `saves/N.json`, by slot.
    Saves,
    /// `archive/N.pgn`, by the game's number.
    Archive,
}

impl Shelf {
    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Saves => "saves",
            Self::Archive => "archive",
        }
    }

    pub(crate) fn file(self, folder: &Path, number: u32) -> PathBuf {
        folder.join(self.name()).join(format!("{number}.{}", if self == Self::Saves { "json" } else { "pgn" }))
    }

    /// In rising order. A shelf that was never made is empty.
    pub(crate) fn numbers(self, folder: &Path) -> Result<Vec<u32>> {
        let shelf = std::path::absolute(folder.join(self.name()))?;
        let list = || fs::read_dir(&shelf)?.map(|entry| Ok(entry?.file_name())).collect::<io::Result<Vec<_>>>();
        let names = match list() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => Vec::new(),
            other => other.map_err(|cause| Error::Unlisted { folder: shelf.clone(), cause })?,
        };
        let number = |name: &std::ffi::OsString| {
            let number = name.to_str()?.split_once('.')?.0.parse().ok()?;
            (self.file(folder, number).file_name()? == name).then_some(number)
        };
        let mut numbers: Vec<u32> = names.iter().filter_map(number).collect();
        numbers.sort_unstable();
        Ok(numbers)
    }
}

fn text_of(path: &Path) -> io::Result<String> {
    // Reading a pipe would never end.
    if !path.metadata()?.is_file() {
        return Err(io::Error::other("it is not a file"));
    }
    cyberchess_files::read_text(path, LARGEST_SAVE)
}

/// The games in a file of the archive, or else what is wrong and what to do about it.
pub fn archived(path: &Path) -> std::result::Result<Vec<PgnGame>, String> {
    let unreadable = |cause: io::Error| format!("{cause}. Make it a readable PGN file");
    let text = text_of(path).map_err(unreadable)?;
    if text.contains('\0') {
        return Err("it is not UTF-8 text. Save it as UTF-8".into());
    }
    let games: Vec<PgnGame> = pgn::games(text.as_bytes()).collect::<io::Result<_>>().map_err(unreadable)?;
    if let Some(flaw) = games.iter().find_map(|game| game.flaw.clone().filter(Flaw::is_error)) {
        return Err(format!("{}. Correct it", flaw.to_string().trim_end_matches('.')));
    }
    match games.last() {
        None => Err("there is no game in it. Restore it".into()),
        Some(PgnGame { closing: None, .. }) => Err("it is cut short. End its moves with a result, such as *".into()),
        Some(_) => Ok(games),
    }
}

/// The game in a slot's file, or else what is wrong.
pub fn saved(path: &Path) -> std::result::Result<SavedGame, String> {
    let text = text_of(path).map_err(|cause| cause.to_string())?;
    let line: SavedGame = versioned::decode(text.as_bytes()).map_err(|cause| cause.to_string())?;
    line.game().map_err(|cause| cause.to_string())?;
    Ok(line)
}

/// What the library needs of `game.json`.
#[derive(Deserialize)]
pub struct Board {
    #[serde(flatten)]
    pub game: SavedGame,
    pub slot: Option<u32>,
    pub archived_as: Option<u32>,
    #[serde(default)]
    pub unfiled: Vec<Unfiled>,
    pub exercise: Option<IgnoredAny>,
}

/// A game that a full disk had refused.
#[derive(Deserialize)]
pub struct Unfiled {
    pub place: Place,
    pub game: SavedGame,
    pub on_the_board: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Place {
    Archive(Option<u32>),
    Slot(Option<u32>),
}

/// What one of the JSON files at the top of the folder holds.
pub enum Found<T> {
    Nothing,
    /// It only says that the folder has format 2.
    Seal,
    /// The file as it is, and what it means.
    Whole(Value, T),
    Damaged(String),
}

impl<T> Found<T> {
    pub fn whole(&self) -> Option<(&Value, &T)> {
        if let Self::Whole(json, content) = self { Some((json, content)) } else { None }
    }

    pub fn json(&self) -> Option<&Value> {
        self.whole().map(|(json, _)| json)
    }
}

/// Reads such a file. One of a later format is an error.
pub fn json<T: DeserializeOwned>(path: &Path) -> Result<Found<T>> {
    let text = match cyberchess_files::read_text(path, LARGEST_JSON) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Found::Nothing),
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => return Ok(Found::Damaged(error.to_string())),
        Err(error) => return Err(io::Error::new(error.kind(), format!("{}: {error}", path.display())).into()),
        Ok(text) => text,
    };
    let damaged = |error: serde_json::Error| Found::Damaged(format!("{:.200}", error.to_string()));
    let value: Value = match serde_json::from_str(&text) {
        Ok(value) => value,
        Err(error) => return Ok(damaged(error)),
    };
    match value["format"].as_u64().map(|format| u32::try_from(format).unwrap_or(u32::MAX)) {
        None => Ok(Found::Damaged("it has no format".into())),
        Some(FORMAT) if value.as_object().is_some_and(|keys| keys.len() == 1) => Ok(Found::Seal),
        Some(format @ FORMAT..) => Err(Error::TooNew { path: path.to_owned(), format }),
        Some(_) => Ok(T::deserialize(&value).map_or_else(damaged, |content| Found::Whole(value, content))),
    }
}

/// Reads `game.json`, and plays its games through.
pub fn board(path: &Path) -> Result<Found<Board>> {
    let found = json::<Board>(path)?;
    let Found::Whole(_, board) = &found else { return Ok(found) };
    let flaw =
        board.unfiled.iter().map(|unfiled| &unfiled.game).chain([&board.game]).find_map(|line| line.game().err());
    Ok(flaw.map_or(found, |flaw| Found::Damaged(flaw.to_string())))
}
