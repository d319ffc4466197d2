//! The state folder.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

use cyberchess_files::versioned::{self, Unreadable};
use cyberchess_game::coach::Progress;
use cyberchess_game::session::{Record, Session};
use serde::de::DeserializeOwned;

pub const GAME_FILE: &str = "game.json";
const COACH_FILE: &str = "coach.json";

/// The state folder cannot be used.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum StoreError {
    #[error("cannot use the state folder {}: {cause}", folder.display())]
    Folder { folder: PathBuf, cause: io::Error },
    #[error("another CyberChess is using {}: quit that one, or choose another folder with --state", .0.display())]
    InUse(PathBuf),
    #[error("cannot use {}: {cause}", path.display())]
    TooNew { path: PathBuf, cause: String },
}

/// What was found in the folder.
pub enum Found<T> {
    Nothing,
    Whole(T),
    /// The file could not be read, and is kept under this name.
    Damaged(String),
}

pub struct Store {
    folder: PathBuf,
    _lock: File,
    stored: Option<Record>,
    stored_progress: Progress,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        let failed = |cause| StoreError::Folder { folder: folder.to_owned(), cause };
        let lock = fs::create_dir_all(folder).and_then(|()| File::open(folder)).map_err(failed)?;
        lock.try_lock().map_err(|_| StoreError::InUse(folder.to_owned()))?;
        Ok(Self { folder: folder.to_owned(), _lock: lock, stored: None, stored_progress: Progress::default() })
    }

    pub fn load(&self) -> Result<Found<Session>, StoreError> {
        self.read(GAME_FILE, |record| Session::restore(record).map_err(|error| Unreadable::Damaged(error.to_string())))
    }

    pub fn load_progress(&mut self) -> Result<Found<Progress>, StoreError> {
        let found = self.read(COACH_FILE, Ok)?;
        if let Found::Whole(progress) = &found {
            self.stored_progress.clone_from(progress);
        }
        Ok(found)
    }

    fn read<Stored: DeserializeOwned, T>(
        &self,
        file: &str,
        restore: impl Fn(Stored) -> Result<T, Unreadable>,
    ) -> Result<Found<T>, StoreError> {
        let path = self.folder.join(file);
        let failed = |cause| StoreError::Folder { folder: self.folder.clone(), cause };
        match versioned::load(&path).and_then(|stored| stored.map(restore).transpose()) {
            Ok(content) => Ok(content.map_or(Found::Nothing, Found::Whole)),
            Err(Unreadable::Disk(cause)) => Err(failed(cause)),
            Err(cause @ Unreadable::TooNew(_)) => Err(StoreError::TooNew { path, cause: cause.to_string() }),
            Err(cause) => {
                let mut names = (1..).map(|number| format!("{file}.damaged-{number}"));
                let name = names.find(|name| !self.folder.join(name).exists()).unwrap_or_default();
                tracing::warn!("{}: {cause}, and is kept as {name}", path.display());
                fs::rename(&path, self.folder.join(&name)).map_err(failed)?;
                Ok(Found::Damaged(name))
            }
        }
    }

    /// Returns once both are on the disk. A power cut meanwhile leaves each as it was, or as it is.
    pub fn save(&mut self, record: Record, progress: &Progress) -> io::Result<()> {
        if self.stored.as_ref() != Some(&record) {
            versioned::save(&self.folder.join(GAME_FILE), &record)?;
            self.stored = Some(record);
        }
        if self.stored_progress != *progress {
            versioned::save(&self.folder.join(COACH_FILE), progress)?;
            self.stored_progress = progress.clone();
        }
        Ok(())
    }
}
