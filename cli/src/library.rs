//! The saved games and the archive, which read alike through the running game and straight from a folder.

use cyberchess_dbus::Result;
use cyberchess_dbus::game::GameProxy;

/// The members of Game1 that only read stored games, with their answers and their errors.
pub trait Library {
    /// The slots that are in use, each with a few words on its game.
    fn list_saves(&self) -> impl Future<Output = Result<Vec<(u32, String)>>>;
    /// The same on the game that is on the board, if one is under way.
    fn unfinished_game(&self) -> impl Future<Output = Result<String>>;
    /// A saved game as JSON.
    fn export_save(&self, slot: u32) -> impl Future<Output = Result<String>>;
    /// The number and the result of each game that has been played.
    fn list_archive(&self) -> impl Future<Output = Result<Vec<(u32, String)>>>;
    /// One of those games as PGN.
    fn archived_game(&self, number: u32) -> impl Future<Output = Result<String>>;
}

impl Library for GameProxy<'_> {
    async fn list_saves(&self) -> Result<Vec<(u32, String)>> {
        GameProxy::list_saves(self).await
    }

    async fn unfinished_game(&self) -> Result<String> {
        GameProxy::unfinished_game(self).await
    }

    async fn export_save(&self, slot: u32) -> Result<String> {
        GameProxy::export_save(self, slot).await
    }

    async fn list_archive(&self) -> Result<Vec<(u32, String)>> {
        GameProxy::list_archive(self).await
    }

    async fn archived_game(&self, number: u32) -> Result<String> {
        GameProxy::archived_game(self, number).await
    }
}
