//! Keeps the simulated pieces in a file, so that they stay where they were when the process dies.

use std::path::{Path, PathBuf};
use std::{fs, io};

use cyberchess_files::versioned::{self, Unreadable};
use glam::DVec2;
use serde::{Deserialize, Serialize};

use crate::pieces::Pieces;

#[derive(Serialize, Deserialize)]
pub struct Stored {
    pub carriage: DVec2,
    pub pieces: Pieces,
}

/// The file of simulated pieces cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("cannot read the simulated pieces in {}: {cause}; move the file away to start from the standard position", path.display())]
pub struct StorageError {
    path: PathBuf,
    cause: Unreadable,
}

pub fn load(path: &Path) -> Result<Option<Stored>, StorageError> {
    versioned::load(path).map_err(|cause| StorageError { path: path.to_owned(), cause })
}

/// The rename is enough to survive a kill. The simulator is not meant to outlive its computer's own power.
pub fn save(path: &Path, carriage: DVec2, pieces: &Pieces) -> io::Result<()> {
    let draft = path.with_extension("draft");
    fs::write(&draft, versioned::encode(&Stored { carriage, pieces: pieces.clone() })?)?;
    fs::rename(draft, path)
}
