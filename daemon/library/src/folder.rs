//! Opens the library of a state folder.

use std::path::Path;

use crate::database::{self, FORMAT, TABLES};
use crate::{Error, Library, Result};

/// The library's file in the state folder.
pub const DATABASE_FILE: &str = "games.db";

/// A file that could not be read, and has been put aside.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damaged {
    /// `games.db`, `game.json` or `coach.json`.
    pub file: &'static str,
    /// Its name now.
    pub kept_as: String,
}

impl Library {
    /// Opens a folder for writing. The caller holds the folder's lock.
    pub fn open(folder: &Path) -> Result<(Self, Vec<Damaged>)> {
        std::fs::create_dir_all(folder)?;
        let path = folder.join(DATABASE_FILE);
        let library = Self::on(database::for_writing(&path)?);
        match library.format()? {
            0 => library.change(|| {
                Ok(library.connection.execute_batch(&format!("{TABLES} PRAGMA user_version = {FORMAT}"))?)
            })?,
            FORMAT => {}
            format => return Err(Error::TooNew { path, format }),
        }
        Ok((library, Vec::new()))
    }

    /// Opens a folder without changing anything in it.
    pub fn read(folder: &Path) -> Result<Self> {
        let path = folder.join(DATABASE_FILE);
        Ok(if path.exists() { Self::on(database::for_reading(&path)?) } else { Self::in_memory() })
    }
}
