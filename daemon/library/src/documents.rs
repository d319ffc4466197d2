//! The session's own JSON, which is stored beside the games.

use crate::{Library, Result};

/// The document with what is on the board.
pub const BOARD: &str = "board";
/// The document with the players.
pub const PLAYERS: &str = "players";

impl Library {
    /// The document with this name, if one has been stored.
    pub fn document(&self, name: &str) -> Result<Option<String>> {
        self.value("SELECT json FROM documents WHERE name = ?", [name])
    }

    /// Replaces documents, each given as its name and its JSON.
    pub fn store(&self, documents: &[(&str, impl AsRef<str>)]) -> Result<()> {
        self.change(|| documents.iter().try_for_each(|(name, json)| self.put_document(name, json.as_ref())))
    }

    pub(crate) fn put_document(&self, name: &str, json: &str) -> Result<()> {
        self.execute("INSERT INTO documents VALUES (?1, ?2) ON CONFLICT DO UPDATE SET json = ?2", [name, json])?;
        Ok(())
    }
}
