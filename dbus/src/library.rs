//! `org.cyberchess.Library1`: the stored games. It is served beside Game1.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use zbus::Connection;

/// The most games that one `Search` lists.
pub const MOST_LISTED: u32 = 100_000;
/// The most bytes of PGN that one `Import` takes: twice what a game may have.
pub const LARGEST_IMPORT: usize = 8 << 20;

/// What the games of a search must fit. The introspection XML has the keys.
pub type Terms = BTreeMap<String, String>;

/// A game in a list. What is not known is empty.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, zbus::Type)]
#[expect(missing_docs, reason = "the introspection XML documents the fields")]
pub struct Entry {
    pub number: u32,
    pub white: String,
    pub black: String,
    pub date: String,
    pub result: String,
    pub plies: u32,
}

/// How some games went for a player.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, zbus::Type)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Score {
    pub won: u32,
    pub lost: u32,
    pub drawn: u32,
    pub unfinished: u32,
}

#[expect(missing_docs, reason = "the introspection XML documents the members")]
mod proxy {
    use super::{Entry, Score, Terms};
    use crate::Result;

    #[zbus::proxy(
        interface = "org.cyberchess.Library1",
        default_service = "org.cyberchess.Game1",
        default_path = "/org/cyberchess/Game1"
    )]
    pub trait Library {
        fn search(&self, terms: &Terms, most: u32) -> Result<(Score, Vec<Entry>)>;
        fn slots(&self) -> Result<Vec<(u32, Entry)>>;
        fn on_the_board(&self) -> Result<u32>;
        fn import(&self, pgn: &str) -> Result<(u32, u32, Vec<(u32, String)>)>;
        fn delete_game(&self, number: u32) -> Result<()>;
        fn delete_slot(&self, slot: u32) -> Result<()>;
    }
}

pub use proxy::LibraryProxy;

/// A proxy on that connection.
pub async fn connect(connection: &Connection) -> zbus::Result<LibraryProxy<'static>> {
    LibraryProxy::builder(connection).cache_properties(zbus::proxy::CacheProperties::No).build().await
}
