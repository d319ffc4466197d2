//! The web page and its server. It is a D-Bus client like any other, and the page is built into it.

mod client;
mod config;
mod connections;
mod events;
mod feed;
mod games;
mod guard;
mod invitation;
mod outcome;
mod page;
mod playing;
mod routes;
mod script;
mod seats;
mod secret;
mod sound;
mod table;
mod text;
mod tls;
mod transcript;
mod viewers;

use std::io;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;

pub use config::WebConfig;
use cyberchess_dbus::Inbox;
use feed::Feed;
use guard::Guard;
pub use invitation::Invitation;
pub use secret::kept_token;
use tokio::net::TcpListener;
use tokio::task::JoinSet;
use zbus::Connection;

/// The page cannot be served.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum WebError {
    #[error("cannot listen on {address}: {cause}. Choose another address with web.listen")]
    Listen { address: SocketAddr, cause: io::Error },
    #[error("cannot set up TLS: {0:#}. Check web.certificate and web.key, which are PEM files")]
    Tls(anyhow::Error),
    #[error("cannot make a token: {0}. Set one with web.token")]
    Token(io::Error),
    #[error("cannot use the bus")]
    Bus(#[from] zbus::Error),
}

/// A running server. It stops when it is dropped.
pub struct WebServer {
    /// How to get to it.
    pub invitation: Invitation,
    _tasks: JoinSet<()>,
}

impl WebServer {
    /// Serves the game and the board that are at the other ends of these connections.
    /// A token and a certificate of its own making are kept in the `state` folder.
    pub async fn start(
        config: &WebConfig,
        state: Option<&Path>,
        game: &Connection,
        board: &Connection,
    ) -> Result<Self, WebError> {
        let failed = |cause| WebError::Listen { address: config.listen, cause };
        let listener = TcpListener::bind(config.listen).await.map_err(failed)?;
        let token = config.token.clone().map_or_else(|| secret::own_token(state), Ok).map_err(WebError::Token)?;
        let invitation = Invitation::new(config, listener.local_addr().map_err(failed)?, token.clone());
        let feed = Arc::new(Feed::connect(game, board).await?);
        let guard = Guard::new(config, &nix::unistd::gethostname().unwrap_or_default().to_string_lossy(), token);
        let names = [guard.names(), &[invitation.host().to_string()]].concat();
        let tls = tls::acceptor(config, names, state).map_err(WebError::Tls)?;

        let mut tasks = JoinSet::new();
        tasks.spawn(feed.clone().run(Inbox::open(game).await?));
        tasks.spawn(feed.clone().follow_voice(Inbox::open(game).await?));
        tasks.spawn(feed.clone().attend());
        tasks.spawn(connections::serve(listener, tls, routes::router(feed, guard, invitation.clone())));
        Ok(Self { invitation, _tasks: tasks })
    }
}
