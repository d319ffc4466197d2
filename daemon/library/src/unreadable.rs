//! Files of format 1 that could not be taken in. Each keeps its number for as long as it lies in its place.

use rusqlite::params;

use crate::{Error, Library, Result, Shelf};

impl Library {
    /// Their numbers, in order. Asking for one of them gives [`Error::Unreadable`].
    pub fn unreadable(&self, shelf: Shelf) -> Result<Vec<u32>> {
        let sql = "SELECT number, cause FROM unreadable WHERE shelf = ? ORDER BY number";
        let numbers = self.pairs::<u32, String>(sql, [shelf.name()])?.into_iter().map(|(number, _)| number);
        Ok(numbers.filter(|number| shelf.file(&self.folder, *number).symlink_metadata().is_ok()).collect())
    }

    pub(crate) fn note_unreadable(&self, shelf: Shelf, number: u32, cause: &str) -> Result<()> {
        // D-Bus cannot carry a NUL, and a cause may quote the file.
        let cause = cause.replace(char::is_control, " ");
        self.execute("REPLACE INTO unreadable VALUES (?, ?, ?)", params![shelf.name(), number, cause]).map(drop)
    }

    /// Returns whether there was such a file. It stays where it is.
    pub(crate) fn forget_unreadable(&self, shelf: Shelf, number: u32) -> Result<bool> {
        Ok(self.execute("DELETE FROM unreadable WHERE shelf = ? AND number = ?", params![shelf.name(), number])? > 0)
    }

    pub(crate) fn why_missing(&self, shelf: Shelf, number: u32) -> Error {
        let sql = "SELECT cause FROM unreadable WHERE shelf = ? AND number = ?";
        // The whole path, since a client has another working folder.
        let path = std::path::absolute(shelf.file(&self.folder, number));
        match (self.value(sql, params![shelf.name(), number]), path) {
            (Err(error), _) => error,
            (Ok(Some(cause)), Ok(path)) if path.symlink_metadata().is_ok() => Error::Unreadable { path, cause },
            _ => Error::NoSuchGame,
        }
    }
}
