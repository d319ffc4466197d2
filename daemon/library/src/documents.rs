//! The session's own JSON, which is stored beside the games.

use cyberchess_game::saved::SavedGame;
use serde::Deserialize;
use serde_json::Value;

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

    /// The game in the board's document, which has it under "game", or at its top level if it comes from format 1.
    pub fn on_the_board(&self) -> Result<Option<SavedGame>> {
        let board: Value = self.document(BOARD)?.and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default();
        let game = board.get("game").or(board["exercise"].is_null().then_some(&board));
        Ok(game.and_then(|game| SavedGame::deserialize(game).ok()))
    }

    pub(crate) fn put_document(&self, name: &str, json: &str) -> Result<()> {
        self.execute("INSERT INTO documents VALUES (?1, ?2) ON CONFLICT DO UPDATE SET json = ?2", [name, json])?;
        Ok(())
    }
}
