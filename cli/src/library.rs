//! The saved games and the archive, which read alike through the running game and straight from a folder.

use cyberchess_dbus::Result;
use cyberchess_dbus::game::{self, GameProxy};
use cyberchess_dbus::library::{self, Entry, LibraryProxy, Score, Terms};
use zbus::Connection;

/// The members of Game1 and Library1 that only read stored games, with their answers and their errors.
pub trait Library {
    /// The slots that are in use, each with a few words on its game.
    fn list_saves(&self) -> impl Future<Output = Result<Vec<(u32, String)>>>;
    /// A few words on the game that is on the board, if one is under way.
    fn unfinished_game(&self) -> impl Future<Output = Result<String>>;
    /// A saved game as JSON.
    fn export_save(&self, slot: u32) -> impl Future<Output = Result<String>>;
    /// The number and the result of each game that has been played.
    fn list_archive(&self) -> impl Future<Output = Result<Vec<(u32, String)>>>;
    /// One of those games as PGN.
    fn archived_game(&self, number: u32) -> impl Future<Output = Result<String>>;
    /// The score of the games that fit, and the latest of them.
    fn search(&self, terms: &Terms, most: u32) -> impl Future<Output = Result<(Score, Vec<Entry>)>>;
    /// Each slot that can be read, with its line.
    fn slots(&self) -> impl Future<Output = Result<Vec<(u32, Entry)>>>;
    /// The number of the game on the board, or 0.
    fn on_the_board(&self) -> impl Future<Output = Result<u32>>;
}

/// The library of a running game.
pub struct Served {
    game: GameProxy<'static>,
    pub library: LibraryProxy<'static>,
}

impl Served {
    pub async fn on(connection: &Connection) -> zbus::Result<Self> {
        Ok(Self { game: game::connect(connection).await?, library: library::connect(connection).await? })
    }
}

impl Library for Served {
    async fn list_saves(&self) -> Result<Vec<(u32, String)>> {
        self.game.list_saves().await
    }

    async fn unfinished_game(&self) -> Result<String> {
        self.game.unfinished_game().await
    }

    async fn export_save(&self, slot: u32) -> Result<String> {
        self.game.export_save(slot).await
    }

    async fn list_archive(&self) -> Result<Vec<(u32, String)>> {
        self.game.list_archive().await
    }

    async fn archived_game(&self, number: u32) -> Result<String> {
        self.game.archived_game(number).await
    }

    async fn search(&self, terms: &Terms, most: u32) -> Result<(Score, Vec<Entry>)> {
        self.library.search(terms, most).await
    }

    async fn slots(&self) -> Result<Vec<(u32, Entry)>> {
        self.library.slots().await
    }

    async fn on_the_board(&self) -> Result<u32> {
        self.library.on_the_board().await
    }
}
