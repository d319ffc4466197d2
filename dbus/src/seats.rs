//! `org.cyberchess.Seats1`: playing for several people, each of whom the game tells from the others.

use zbus::Connection;

#[expect(missing_docs, reason = "the introspection XML documents the members")]
mod proxy {
    use std::collections::HashMap;

    use crate::Result;

    #[zbus::proxy(
        interface = "org.cyberchess.Seats1",
        default_service = "org.cyberchess.Game1",
        default_path = "/org/cyberchess/Game1"
    )]
    pub trait Seats {
        fn take_side(&self, client: &str, side: &str) -> Result<()>;
        fn attend(&self, clients: &[String]) -> Result<()>;
        fn say(&self, client: &str, fen: &str, side: &str, words: &str) -> Result<()>;
        fn command(&self, client: &str, fen: &str, side: &str, code: &str) -> Result<()>;
        fn start_game(&self, client: &str, terms: &HashMap<String, String>) -> Result<()>;
        fn challenge(&self, client: &str, user: &str) -> Result<()>;
        fn review_pgn(&self, client: &str, text: &str, number: u32) -> Result<()>;
        fn listen(&self, client: &str, over: &str, rate: u32, samples: &[i16]) -> Result<()>;
        fn reach_in(&self, client: &str) -> Result<()>;
    }
}
pub use proxy::SeatsProxy;

/// A proxy for the game's service.
pub async fn connect(connection: &Connection) -> zbus::Result<SeatsProxy<'static>> {
    SeatsProxy::new(connection).await
}
