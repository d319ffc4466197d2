//! The web page and its server. It is a D-Bus client like any other, and the page is built into it.

mod config;
mod feed;
mod guard;
mod page;
mod routes;
mod transcript;
mod viewers;

use std::io;
use std::net::SocketAddr;
use std::sync::Arc;

pub use config::WebConfig;
use cyberchess_dbus::{Inbox, board, game, sim};
use feed::Feed;
use guard::Guard;
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use zbus::Connection;

/// The page cannot be served.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum WebError {
    #[error("cannot listen on {address}: {cause}. Choose another address with web.listen")]
    Listen { address: SocketAddr, cause: io::Error },
    #[error("cannot use the bus")]
    Bus(#[from] zbus::Error),
}

/// A running server. It stops when it is dropped.
pub struct WebServer {
    /// What to open in a browser, without the token.
    pub url: String,
    _tasks: JoinSet<()>,
}

impl WebServer {
    /// Serves the game and the board that are at the other ends of these connections.
    pub async fn start(config: &WebConfig, game: &Connection, board: &Connection) -> Result<Self, WebError> {
        let failed = |cause| WebError::Listen { address: config.listen, cause };
        let listener = TcpListener::bind(config.listen).await.map_err(failed)?;
        let own_name = nix::unistd::gethostname().unwrap_or_default().to_string_lossy().into_owned();
        let url = match listener.local_addr().map_err(failed)? {
            address if address.ip().is_unspecified() => format!("http://{own_name}:{}/", address.port()),
            address => format!("http://{address}/"),
        };
        let feed = Feed::new(game::connect(game).await?, board::connect(board).await?, sim::connect(board).await?);
        let feed = Arc::new(feed);
        let router = routes::router(feed.clone(), Guard::new(config, &own_name));
        let mut tasks = JoinSet::new();
        tasks.spawn(feed.run(Inbox::open(game).await?));
        tasks.spawn(async { drop(axum::serve(listener, router).await) });
        Ok(Self { url, _tasks: tasks })
    }
}
