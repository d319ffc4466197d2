//! `puzzles.db`, an SQLite file. It is never changed, only replaced whole, so a reader never waits for an import.

use std::io;
use std::path::{Path, PathBuf};

use cyberchess_game::coach::{Puzzle, PuzzleId};
use cyberchess_game::rules;
use rusqlite::{Connection, OpenFlags, Row, params};

pub const FILE: &str = "puzzles.db";
const FORMAT: u32 = 1;

/// Why puzzles cannot be read or stored.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum PuzzleError {
    #[error("{0}")]
    Source(io::Error),
    #[error("cannot write to {}: {cause}. A real board's folder needs sudo", folder.display())]
    Folder { folder: PathBuf, cause: io::Error },
    #[error("another import is running: wait for it")]
    Busy,
    #[error("{FILE} has format {0}, and this version reads up to {FORMAT}: upgrade CyberChess")]
    TooNew(u32),
    #[error("{FILE} cannot be used ({0}): free some room if the disk is full, or else delete it and import again")]
    Database(#[from] rusqlite::Error),
}

pub struct Database(Connection);

impl Database {
    pub fn read(file: &Path) -> Result<Self, PuzzleError> {
        Self(Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_ONLY)?).checked()
    }

    /// Opens a draft, which need not survive a power cut, and starts the one transaction on it.
    pub fn draft(file: &Path) -> Result<Self, PuzzleError> {
        let database = Self(Connection::open(file)?).checked()?;
        database.0.execute_batch(&format!(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA cache_size = -32000; PRAGMA user_version = {FORMAT};
             CREATE TABLE IF NOT EXISTS puzzles (id TEXT PRIMARY KEY, fen TEXT, moves TEXT, rating INTEGER) WITHOUT ROWID;
             CREATE INDEX IF NOT EXISTS by_rating ON puzzles (rating, id);
             BEGIN"
        ))?;
        Ok(database)
    }

    fn checked(self) -> Result<Self, PuzzleError> {
        match self.0.pragma_query_value(None, "user_version", |row| row.get(0))? {
            newer if newer > FORMAT => Err(PuzzleError::TooNew(newer)),
            _ => Ok(self),
        }
    }

    /// It takes the place of one with the same id.
    pub fn insert(&self, puzzle: &Puzzle) -> Result<(), PuzzleError> {
        let (id, fen) = (puzzle.id().map(String::from), rules::fen(puzzle.opening().start()));
        let mut insert = self.0.prepare_cached("INSERT OR REPLACE INTO puzzles VALUES (?, ?, ?, ?)")?;
        insert.execute(params![id, fen, puzzle.moves(), puzzle.rating()])?;
        Ok(())
    }

    /// Ends a draft, and returns how many puzzles it has.
    pub fn finish(self) -> Result<u32, PuzzleError> {
        self.0.execute_batch("COMMIT")?;
        self.count()
    }

    pub fn count(&self) -> Result<u32, PuzzleError> {
        Ok(self.0.query_row("SELECT count(*) FROM puzzles", [], |row| row.get(0))?)
    }

    pub fn by_id(&self, id: PuzzleId) -> Result<Vec<Puzzle>, PuzzleError> {
        self.select("id = ?", params![id.as_str()], 1, &[])
    }

    /// So many on either side of a place in the order of ratings, and within a rating of ids.
    pub fn around(
        &self,
        (rating, id): (u16, &str),
        each: usize,
        seen: &[PuzzleId],
    ) -> Result<Vec<Puzzle>, PuzzleError> {
        let above = self.select("(rating, id) >= (?, ?) ORDER BY rating, id", params![rating, id], each, seen)?;
        let below =
            self.select("(rating, id) < (?, ?) ORDER BY rating DESC, id DESC", params![rating, id], each, seen)?;
        Ok([above, below].concat())
    }

    fn select(
        &self,
        condition: &str,
        values: impl rusqlite::Params,
        most: usize,
        seen: &[PuzzleId],
    ) -> Result<Vec<Puzzle>, PuzzleError> {
        let mut select = self.0.prepare(&format!("SELECT id, fen, moves, rating FROM puzzles WHERE {condition}"))?;
        let read = |row: &Row<'_>| {
            let (id, fen, moves, rating): (String, String, String, i64) = row.try_into()?;
            let is_new = !seen.iter().any(|seen| seen.as_str() == id);
            Ok(is_new.then(|| Puzzle::from_fields(&id, &fen, &moves, &rating.to_string()).ok()).flatten())
        };
        Ok(select.query_map(values, read)?.filter_map(Result::transpose).take(most).collect::<Result<_, _>>()?)
    }
}
