//! The D-Bus contract of CyberChess: proxies, signals and errors for its interfaces.
//!
//! This is all that a client needs. The members are documented in the introspection XML beside this crate.

pub mod board;
pub mod builder;
mod error;
pub mod game;
mod inbox;
pub mod library;
pub mod seats;
pub mod sim;

pub use error::{Error, Result};
use futures_util::StreamExt;
pub use inbox::{Inbox, Signal};
use zbus::Connection;
use zbus::connection::Builder;

/// Which message bus the services are on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Bus {
    /// Where an installed board lives.
    System,
    /// The user's own bus.
    Session,
}

impl Bus {
    /// The bus that a `--session` flag selects.
    pub fn from_flag(session: bool) -> Self {
        if session { Self::Session } else { Self::System }
    }

    /// The makings of a connection to it.
    pub fn builder(self) -> Builder<'static> {
        match self {
            Self::System => Builder::system(),
            Self::Session => Builder::session(),
        }
    }
}

/// Takes a service's well-known name, and fails if another process has it.
pub async fn claim_name(connection: &Connection, name: &'static str) -> zbus::Result<()> {
    connection.request_name_with_flags(name, zbus::fdo::RequestNameFlags::DO_NOT_QUEUE).await.map(drop)
}

/// Returns once the client with that unique name has left the bus.
pub async fn departure(connection: &Connection, client: &str) -> zbus::Result<()> {
    let bus = zbus::fdo::DBusProxy::new(connection).await?;
    let mut changes = bus.receive_name_owner_changed_with_args(&[(0, client)]).await?;
    if bus.name_has_owner(client.try_into()?).await? {
        changes.next().await;
    }
    Ok(())
}

/// The makings of both ends of a connection within one process, with no bus between them.
pub fn peer_to_peer() -> [Builder<'static>; 2] {
    let guid = zbus::Guid::generate();
    let sockets = <[_; 2]>::from(zbus::connection::socket::Channel::pair());
    sockets.map(|socket| Builder::authenticated_socket(socket, guid.clone()).p2p())
}
