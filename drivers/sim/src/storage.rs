//! Keeps the simulated pieces in a file, so that they stay where they were when the process dies.

use std::path::{Path, PathBuf};
use std::{fs, io};

use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::pieces::Pieces;

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
pub struct Stored {
    format: u32,
    pub carriage: DVec2,
    pub pieces: Pieces,
}

/// The file of simulated pieces cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("cannot read the simulated pieces in {}: {cause}; move the file away to start from the standard position", path.display())]
pub struct StorageError {
    path: PathBuf,
    cause: String,
}

pub fn load(path: &Path) -> Result<Option<Stored>, StorageError> {
    let failed = |cause: String| StorageError { path: path.to_owned(), cause };
    let bytes = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        other => other.map_err(|error| failed(error.to_string()))?,
    };
    let stored: Stored = serde_json::from_slice(&bytes).map_err(|error| failed(error.to_string()))?;
    match stored.format {
        FORMAT => Ok(Some(stored)),
        other => Err(failed(format!("it has format {other}, and this version reads format {FORMAT}"))),
    }
}

/// The rename is enough to survive a kill. The simulator is not meant to outlive its computer's own power.
pub fn save(path: &Path, carriage: DVec2, pieces: &Pieces) -> io::Result<()> {
    let draft = path.with_extension("draft");
    fs::write(&draft, serde_json::to_vec(&Stored { format: FORMAT, carriage, pieces: pieces.clone() })?)?;
    fs::rename(draft, path)
}
