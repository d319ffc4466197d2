use std::io;
use std::path::PathBuf;

use cyberchess_game::saved::BadRecord;
use rusqlite::ErrorCode;

/// What the library's calls return.
pub type Result<T> = std::result::Result<T, Error>;

/// A short cause, which can be spoken after "I cannot save the game: ".
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Error {
    #[error("there is no such game")]
    NoSuchGame,
    #[error("the disk is full")]
    Full,
    #[error("another program is keeping the library busy")]
    Busy,
    #[error("the library is damaged")]
    Damaged,
    #[error("{0}")]
    Refused(String),
    /// A file of an earlier release that could not be taken in.
    #[error("{cause}")]
    Unreadable { path: PathBuf, cause: String },
    #[error("{} has format {format}, which is of a later version: upgrade CyberChess", path.display())]
    TooNew { path: PathBuf, format: u32 },
    #[error("cannot list {}: {cause}. Make it a folder that can be read", folder.display())]
    Unlisted { folder: PathBuf, cause: io::Error },
    #[error(transparent)]
    BadRecord(#[from] BadRecord),
    #[error(transparent)]
    Disk(#[from] io::Error),
    #[error(transparent)]
    Database(rusqlite::Error),
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::Full,
            Some(ErrorCode::DatabaseBusy) => Self::Busy,
            Some(ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase) => Self::Damaged,
            _ => Self::Database(error),
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(_: serde_json::Error) -> Self {
        Self::Damaged
    }
}
