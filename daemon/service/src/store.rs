//! The state folder.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;
use cyberchess_game::session::{Record, Session};
use serde::{Deserialize, Serialize};

const GAME_FILE: &str = "game.json";
const FORMAT: u32 = 1;

/// The state folder cannot be used.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum StoreError {
    #[error("cannot use the state folder {}: {cause}", folder.display())]
    Folder { folder: PathBuf, cause: io::Error },
    #[error("another CyberChess is using {}: quit that one, or choose another folder with --state", .0.display())]
    InUse(PathBuf),
    #[error("{} has format {format}, and this version reads up to {FORMAT}: upgrade CyberChess", path.display())]
    TooNew { path: PathBuf, format: u32 },
}

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    content: T,
}

/// What was found in the folder.
pub enum Found {
    Nothing,
    Game(Box<Session>),
    /// The file could not be read, and is kept under this name.
    Damaged(String),
}

pub struct Store {
    folder: PathBuf,
    _lock: File,
    stored: Option<Record>,
}

impl Store {
    pub fn open(folder: &Path) -> Result<Self, StoreError> {
        let failed = |cause| StoreError::Folder { folder: folder.to_owned(), cause };
        let lock = fs::create_dir_all(folder).and_then(|()| File::open(folder)).map_err(failed)?;
        lock.try_lock().map_err(|_| StoreError::InUse(folder.to_owned()))?;
        Ok(Self { folder: folder.to_owned(), _lock: lock, stored: None })
    }

    pub fn load(&self) -> Result<Found, StoreError> {
        let (path, failed) =
            (self.folder.join(GAME_FILE), |cause| StoreError::Folder { folder: self.folder.clone(), cause });
        let bytes = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Found::Nothing),
            other => other.map_err(failed)?,
        };
        if let Ok(Versioned { format, content: serde::de::IgnoredAny }) = serde_json::from_slice(&bytes)
            && format > FORMAT
        {
            return Err(StoreError::TooNew { path, format });
        }
        let record = serde_json::from_slice::<Versioned<Record>>(&bytes).map_err(|error| error.to_string());
        match record.and_then(|record| Session::restore(&record.content).map_err(|error| error.to_string())) {
            Ok(session) => Ok(Found::Game(Box::new(session))),
            Err(cause) => {
                let mut names = (1..).map(|number| format!("{GAME_FILE}.damaged-{number}"));
                let name = names.find(|name| !self.folder.join(name).exists()).unwrap_or_default();
                tracing::warn!("{} is damaged ({cause}); it is kept as {name}", path.display());
                fs::rename(&path, self.folder.join(&name)).map_err(failed)?;
                Ok(Found::Damaged(name))
            }
        }
    }

    /// Returns once `record` is on the disk. A power cut meanwhile leaves the one before it.
    pub fn save(&mut self, record: Record) -> io::Result<()> {
        if self.stored.as_ref() != Some(&record) {
            let mut file = AtomicWriteFile::open(self.folder.join(GAME_FILE))?;
            file.write_all(&serde_json::to_vec_pretty(&Versioned { format: FORMAT, content: &record })?)?;
            file.commit()?;
            self.stored = Some(record);
        }
        Ok(())
    }
}
