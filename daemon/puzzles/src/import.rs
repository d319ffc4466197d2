//! Adds a file of puzzles to a state folder: all of its good rows, or if it is broken off none.

use std::fs::{self, File};
use std::io::{self, Read};
use std::os::unix::fs::{MetadataExt, fchown};
use std::path::Path;

use crate::database::{Database, FILE, PuzzleError};
use crate::rows::{BadRow, rows};

/// What an import has come to.
#[derive(Debug, Default, PartialEq, Eq)]
pub struct Tally {
    /// The rows that were puzzles.
    pub good: u64,
    /// Those that were not.
    pub bad: u64,
    /// The good rows that took the place of a puzzle with the same id.
    pub replaced: u64,
    /// How many imported puzzles the folder now has.
    pub stored: u32,
}

/// Reads rows in Lichess's format, and has each bad one reported.
pub fn import(source: impl Read, folder: &Path, report: impl FnMut(BadRow)) -> Result<Tally, PuzzleError> {
    let unwritable = |cause| PuzzleError::Folder { folder: folder.to_owned(), cause };
    let (file, draft) = (folder.join(FILE), folder.join(format!("{FILE}.new")));
    fs::create_dir_all(folder).map_err(unwritable)?;
    let lock = File::options().append(true).create(true).open(&draft).map_err(unwritable)?;
    lock.try_lock().map_err(|_| PuzzleError::Busy)?;

    let outcome = begin(&lock, &file).map_err(unwritable).and_then(|()| fill(Database::draft(&draft)?, source, report));
    match &outcome {
        Ok(tally) if tally.good > 0 => commit(&lock, &draft, &file, folder).map_err(unwritable)?,
        _ => fs::remove_file(&draft).map_err(unwritable)?,
    }
    outcome
}

/// Makes the draft a copy of what has been imported before. It may be left from an import that was killed.
fn begin(mut draft: &File, file: &Path) -> io::Result<()> {
    draft.set_len(0)?;
    match File::open(file) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(()),
        earlier => io::copy(&mut earlier?, &mut draft).map(drop),
    }
}

fn fill(database: Database, source: impl Read, mut report: impl FnMut(BadRow)) -> Result<Tally, PuzzleError> {
    let mut tally = Tally::default();
    let before = database.count()?;
    for row in rows(source) {
        match row.map_err(PuzzleError::Source)? {
            Ok(puzzle) => {
                database.insert(&puzzle)?;
                tally.good += 1;
            }
            Err(bad) => {
                report(bad);
                tally.bad += 1;
            }
        }
    }
    let stored = database.finish()?;
    Ok(Tally { replaced: tally.good - u64::from(stored - before), stored, ..tally })
}

/// The file belongs to whoever owns the folder, as root may import for the game's service.
fn commit(written: &File, draft: &Path, file: &Path, folder: &Path) -> io::Result<()> {
    // Anyone else cannot give it away, and need not.
    let _ = fchown(written, Some(folder.metadata()?.uid()), None);
    written.sync_all()?;
    fs::rename(draft, file)?;
    File::open(folder)?.sync_all()
}
