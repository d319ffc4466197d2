//! The D-Bus face of the game for a caller that acts for several people, as the web server does.

use std::collections::HashMap;

use cyberchess_dbus::{Error, Result};
use cyberchess_game::io::{Call, Label, Origin, Source};
use zbus::Connection;
use zbus::message::Header;

use crate::arguments;
use crate::desk::Desk;
use crate::message::Message;

const MOST_CLIENTS: usize = 256;

pub struct Seats1(pub Desk);

fn label(client: String) -> Result<Label> {
    client.try_into().map_err(Error::invalid)
}

fn origin(client: String, side: &str) -> Result<Origin> {
    Ok(Origin { source: Source::Page(label(client)?), side: arguments::side(side)? })
}

/// Playing for several people. Each is a "client", under a name of up to 40 bytes that the caller chooses and that
/// anyone can see in Game1's Holders. The game decides what each may do: NotYours is its answer to all that is for
/// someone else. Otherwise these are like the members of Game1 that have their names.
#[zbus::interface(name = "org.cyberchess.Seats1")]
impl Seats1 {
    /// Has the client hold "white" or "black", or with "" neither. The side stays the client's through a lost
    /// connection and a restart, and follows it through a swap. After five minutes away, another may take it.
    async fn take_side(&self, client: String, side: &str) -> Result<()> {
        self.0.call(origin(client, "")?, arguments::hold(arguments::side(side)?.as_slice())).await
    }

    /// Tells which of the caller's clients are connected, up to 256, until its next call or until it leaves the bus.
    async fn attend(
        &self,
        #[zbus(header)] header: Header<'_>,
        #[zbus(connection)] bus: &Connection,
        clients: Vec<String>,
    ) -> Result<()> {
        if clients.len() > MOST_CLIENTS {
            return Err(Error::invalid(format!("name up to {MOST_CLIENTS} clients")));
        }
        self.0.attend(&header, bus, Some(clients.into_iter().map(label).collect::<Result<_>>()?)).await
    }

    /// Game1's SayAt.
    async fn say(&self, client: String, fen: String, side: &str, words: String) -> Result<()> {
        self.0.call(origin(client, side)?, Call::Typed { line: words, fen }).await
    }

    /// Takes the code of a command.
    async fn command(&self, client: String, fen: String, side: &str, code: &str) -> Result<()> {
        self.0.call(origin(client, side)?, arguments::command(fen, code)?).await
    }

    /// Starts a game, unless another player would have to agree.
    async fn start_game(&self, client: String, terms: HashMap<String, String>) -> Result<()> {
        self.0.call(origin(client, "")?, Call::BeginOn(Box::new(crate::terms::read(&terms)?))).await
    }

    /// Challenges a user of Lichess, unless another player would have to agree.
    async fn challenge(&self, client: String, user: String) -> Result<()> {
        self.0.call(origin(client, "")?, arguments::challenge(user)?).await
    }

    /// Shows a recorded game, unless another player would have to agree.
    async fn review_pgn(&self, client: String, text: &str, number: u32) -> Result<()> {
        self.0.call(origin(client, "")?, arguments::recorded_pgn(text, number)?).await
    }

    /// Takes sound from the client's microphone, which is its headset while it holds a side.
    async fn listen(&self, client: String, over: &str, rate: u32, samples: Vec<i16>) -> Result<()> {
        let origin = origin(client.clone(), "")?;
        let piece = arguments::sound(client, self.0.side_held_by(origin.source), origin, over, rate, samples)?;
        self.0.send(|reply| Message::Remote(piece, reply)).await
    }

    /// Call it before each use of Sim1's hand: what that does next counts as the client's. With "" it is a hand at the
    /// table, which cannot play for a side that a client or a program holds.
    async fn reach_in(&self, client: String) -> Result<()> {
        let origin = if client.is_empty() { Source::Hand.into() } else { origin(client, "")? };
        self.0.call(origin, Call::ReachIn).await
    }
}
