//! The library: every game with all its lines, the saves that mark them, and the session's documents, in SQLite.
//!
//! A call that changes something is one transaction, and returns once that is on the disk.

mod database;
mod documents;
mod error;
mod export;
mod filing;
mod folder;
mod games;
mod import;
mod migration;
mod old_files;
mod search;
mod slots;
mod tree;
mod unreadable;

pub use documents::{BOARD, PLAYERS};
pub use error::{Error, Result};
pub use folder::{DATABASE_FILE, Damaged};
pub use import::Imported;
pub use old_files::Shelf;
pub use slots::Saving;

/// A connection to the library. There may be several, and those that read never hold up one that writes.
pub struct Library {
    connection: rusqlite::Connection,
    /// Where the files of earlier releases are.
    folder: std::path::PathBuf,
}
