//! Opens the library of a state folder, and brings a folder of format 1 up to date.
//!
//! That takes three steps: the tables are filled, `game.json` is sealed, and the database is given its format. Until
//! the seal an earlier release may still use the folder, so tables that are found without one are filled anew.

use std::fs;
use std::path::{Path, PathBuf};

use cyberchess_files::Readers;
use cyberchess_game::coach::Progress;

use crate::database::{self, FORMAT, TABLES, beside};
use crate::migration::Migration;
use crate::old_files::{self, Board, Found};
use crate::{BOARD, Error, Library, Result};

/// The library's file in the state folder.
pub const DATABASE_FILE: &str = "games.db";
const GAME_FILE: &str = "game.json";
const OLD_GAME_FILE: &str = "game.json.format-1";
const COACH_FILE: &str = "coach.json";
/// An earlier release refuses a folder with this as its `game.json`.
const SEAL: &str = "{\"format\": 2}\n";

/// A file that could not be read, and has been put aside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damaged {
    /// `games.db`, `game.json` or `coach.json`.
    pub file: &'static str,
    /// Its name now.
    pub kept_as: String,
}

/// How far a folder's database has come.
#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Empty,
    Filled,
    Ready,
}

impl Library {
    /// Opens a folder for writing, and migrates it if need be. The caller holds the folder's lock.
    pub fn open(folder: &Path) -> Result<(Self, Vec<Damaged>)> {
        Self::open_in_steps(folder, &mut || ())
    }

    /// [`Self::open`], which calls `between` at each point where a power cut would leave something else on the disk.
    #[doc(hidden)]
    pub fn open_in_steps(folder: &Path, between: &mut dyn FnMut()) -> Result<(Self, Vec<Damaged>)> {
        // Whatever can refuse the folder comes before anything is written.
        let (path, board) = (folder.join(DATABASE_FILE), old_files::board(&folder.join(GAME_FILE))?);
        let (stage, is_damaged) = match Self::stage_in(folder) {
            Err(Error::Damaged) => (Stage::Empty, true),
            stage => (stage?, false),
        };
        let is_sealed = matches!(board, Found::Seal);
        let needs_filling = stage == Stage::Empty || (stage == Stage::Filled && !is_sealed);
        let coach = if needs_filling { old_files::json::<Progress>(&folder.join(COACH_FILE))? } else { Found::Nothing };

        fs::create_dir_all(folder)?;
        let mut damaged = Vec::from_iter(is_damaged.then(|| put_database_aside(folder)).transpose()?);
        let library = Self::on(database::for_writing(&path)?, folder);
        between();
        if needs_filling {
            library.change(|| library.fill(&board, &coach).map(|()| between()))?;
            between();
        }
        if let Found::Damaged(cause) = &coach {
            damaged.push(put_aside(folder, COACH_FILE, cause)?);
        }
        match &board {
            Found::Whole(..) => copy(folder, GAME_FILE, &name_for_old_game(folder, stage))?,
            // Once the library is ready, the file holds nothing that could have been lost.
            Found::Damaged(cause) if stage == Stage::Ready => drop(put_aside(folder, GAME_FILE, cause)?),
            Found::Damaged(cause) => damaged.push(put_aside(folder, GAME_FILE, cause)?),
            Found::Nothing | Found::Seal => {}
        }
        if !is_sealed {
            between();
            cyberchess_files::write(&folder.join(GAME_FILE), SEAL.as_bytes(), Readers::Usual)?;
            between();
        }
        if stage != Stage::Ready {
            library.connection.pragma_update(None, "user_version", FORMAT)?;
        } else if let Err(cause) = library.change(|| Migration::to(&library).take_mended()) {
            tracing::warn!("cannot take in the old files that have been mended: {cause}");
        }
        Ok((library, damaged))
    }

    /// Another connection for writing, beside the one that [`Self::open`] has made.
    pub fn join(folder: &Path) -> Result<Self> {
        match Self::stage_in(folder)? {
            Stage::Ready => Ok(Self::on(database::for_writing(&folder.join(DATABASE_FILE))?, folder)),
            _ => Err(Error::Refused("the library is not open yet".into())),
        }
    }

    /// Opens a folder without changing anything in it. One of format 1 is migrated in memory.
    pub fn read(folder: &Path) -> Result<Self> {
        let stored = Self::read_database(folder)?;
        let stage = stored.as_ref().map_or(Ok(Stage::Empty), Self::stage)?;
        let board = if stage == Stage::Ready { Found::Seal } else { old_files::board(&folder.join(GAME_FILE))? };
        match (stored, stage, &board) {
            (Some(library), Stage::Ready | Stage::Filled, Found::Seal) => Ok(library),
            _ => {
                let library = Self::on(rusqlite::Connection::open_in_memory()?, folder);
                let coach = old_files::json(&folder.join(COACH_FILE))?;
                library.change(|| library.fill(&board, &coach))?;
                Ok(library)
            }
        }
    }

    fn read_database(folder: &Path) -> Result<Option<Self>> {
        let path = folder.join(DATABASE_FILE);
        path.try_exists()?.then(|| Ok(Self::on(database::for_reading(&path)?, folder))).transpose()
    }

    fn stage_in(folder: &Path) -> Result<Stage> {
        Self::read_database(folder)?.as_ref().map_or(Ok(Stage::Empty), Self::stage)
    }

    fn stage(&self) -> Result<Stage> {
        let has_tables = self.value::<u8>("SELECT 1 FROM sqlite_schema WHERE name = 'documents'", [])?.is_some();
        match self.format()? {
            0 if has_tables => Ok(Stage::Filled),
            0 => Ok(Stage::Empty),
            FORMAT if has_tables => self.document(BOARD).map(|_| Stage::Ready),
            format if format > FORMAT => Err(Error::TooNew { path: self.folder.join(DATABASE_FILE), format }),
            _ => Err(Error::Damaged),
        }
    }

    fn fill(&self, board: &Found<Board>, coach: &Found<Progress>) -> Result<()> {
        for table in ["games", "numbering", "slots", "documents", "unreadable"] {
            self.connection.execute_batch(&format!("DROP TABLE IF EXISTS {table}"))?;
        }
        self.connection.execute_batch(TABLES)?;
        let Found::Seal = board else { return Migration::to(self).take_all(board.whole(), coach.json()) };

        // The database has been lost. The old files still have their games, but no longer know where the pieces are.
        let old = old_files::board(&self.folder.join(OLD_GAME_FILE))?;
        Migration::to(self).take_all(old.whole(), coach.json())?;
        self.execute("DELETE FROM documents WHERE name = ?", [BOARD]).map(drop)
    }
}

/// A `game.json` of format 1 beside a ready library is from a return to an earlier release, and replaces no other.
fn name_for_old_game(folder: &Path, stage: Stage) -> String {
    let is_taken = stage == Stage::Ready && folder.join(OLD_GAME_FILE).exists();
    if is_taken { unused_name(folder, OLD_GAME_FILE) } else { OLD_GAME_FILE.into() }
}

fn unused_name(folder: &Path, stem: &str) -> String {
    let mut names = (1..).map(|number| format!("{stem}-{number}"));
    names.find(|name| !folder.join(name).exists()).unwrap_or_default()
}

/// A copy and not a renaming, so that an earlier release never finds the folder without its game.
fn copy(folder: &Path, file: &str, name: &str) -> Result<()> {
    fs::copy(folder.join(file), folder.join(name))?;
    Ok([folder.join(name), folder.to_owned()].iter().try_for_each(|path| fs::File::open(path)?.sync_all())?)
}

fn put_aside(folder: &Path, file: &'static str, cause: &str) -> Result<Damaged> {
    let kept_as = unused_name(folder, &format!("{file}.damaged"));
    tracing::warn!("{}: it is damaged ({cause}), and is kept as {kept_as}", folder.join(file).display());
    fs::rename(folder.join(file), folder.join(&kept_as))?;
    Ok(Damaged { file, kept_as })
}

fn put_database_aside(folder: &Path) -> Result<Damaged> {
    let kept_as = unused_name(folder, &format!("{DATABASE_FILE}.damaged"));
    let [from, to]: [PathBuf; 2] = [DATABASE_FILE, &kept_as].map(|name| folder.join(name));
    tracing::warn!("{}: it is damaged, and is kept as {kept_as}", from.display());
    for ending in ["-wal", "-shm", ""].into_iter().filter(|ending| beside(&from, ending).exists()) {
        fs::rename(beside(&from, ending), beside(&to, ending))?;
    }
    Ok(Damaged { file: DATABASE_FILE, kept_as })
}
