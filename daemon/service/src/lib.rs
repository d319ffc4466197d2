//! The game's service: it runs the state machine, carries out its effects, and serves `org.cyberchess.Game1`.
//!
//! It reaches the table only through Board1, and decides nothing about chess itself.

mod arguments;
mod board_link;
mod coach;
mod config;
mod desk;
mod engine;
mod game1;
mod launch;
mod library;
mod library1;
mod lichess;
mod message;
mod outlet;
mod runner;
mod seats1;
mod sound;
mod status;
mod store;
mod terms;
mod time;

use std::sync::{Arc, OnceLock};
use std::time::Duration;

pub use coach::CoachConfig;
pub use config::{Config, Power};
use cyberchess_dbus::game::PATH;
use cyberchess_game::io::Input;
use cyberchess_speech::Floor;
use cyberchess_web::Invitation;
use game1::Game1;
pub use launch::{Launch, StartError};
pub use library::{Library, Reading};
pub use lichess::LichessConfig;
use runner::Runner;
pub use store::StoreError;
use tokio::sync::{mpsc, watch};
use zbus::Connection;
use zbus::connection::Builder;
use zbus::object_server::SignalEmitter;

/// The game is being left with moves that are not on the disk.
#[derive(Debug, thiserror::Error)]
#[error("the latest moves could not be stored, and are lost: {0}")]
pub struct Unstored(String);

/// A running game. All that it has announced is on the disk, so it can be dropped at any time.
pub struct GameService {
    runner: tokio::task::JoinHandle<()>,
    connection: Connection,
    messages: mpsc::UnboundedSender<message::Message>,
    floor: Floor,
    disk_fault: watch::Receiver<Option<String>>,
    invitation: Arc<OnceLock<Invitation>>,
}

impl GameService {
    /// Serves Game1 on a new connection. Board1 is looked for on `board`, or else on that same connection.
    pub async fn start(
        launch: Launch,
        clients: Builder<'static>,
        board: Option<Connection>,
    ) -> Result<Self, StartError> {
        let (messages, inbox) = mpsc::unbounded_channel();
        let (publish, status) = watch::channel(Default::default());
        let sound = sound::Sound::start(&launch.config.speech, launch.audio, &messages);
        let (floor, library) = (sound.floor(), Library(launch.state.clone()));
        let (desk, loan) = (desk::Desk::new(messages.clone(), status), Arc::default());
        let invitation = Arc::new(OnceLock::new());
        let connection = clients
            .serve_at(PATH, library1::Library1(library.clone()))
            .serve_at(PATH, seats1::Seats1(desk.clone()))
            .serve_at(PATH, Game1 { desk, floor: floor.clone(), library, loan, invitation: invitation.clone() })
            .build()
            .await?;
        let outlet = outlet::Outlet { emitter: SignalEmitter::new(&connection, PATH)?, publish };
        let runner = Runner::new(&launch, board.as_ref().unwrap_or(&connection), sound, outlet, &messages).await?;
        let disk_fault = runner.disk_fault.subscribe();
        Ok(Self { runner: tokio::spawn(runner.run(inbox)), connection, messages, floor, disk_fault, invitation })
    }

    /// Tells it how to get to its web page, which is started after it.
    pub fn set_invitation(&self, invitation: Invitation) {
        let _ = self.invitation.set(invitation);
    }

    /// The connection that clients call it on.
    pub fn connection(&self) -> &Connection {
        &self.connection
    }

    /// Says goodbye, and returns once that is over. It fails if some of what was played could not be stored.
    pub async fn bid_farewell(&self) -> Result<(), Unstored> {
        let (reply, replied) = tokio::sync::oneshot::channel();
        let _ = self.messages.send(message::Message::Input(Input::ShutDown, reply));
        let _ = tokio::time::timeout(Duration::from_secs(1), replied).await;
        sound::await_silence(&self.floor).await;
        self.disk_fault.borrow().clone().map(Unstored).map_or(Ok(()), Err)
    }

    /// Whether the game still answers.
    pub async fn is_alive(&self) -> bool {
        let (reply, replied) = tokio::sync::oneshot::channel();
        self.messages.send(message::Message::Wait(Duration::ZERO, reply)).is_ok() && replied.await.is_ok()
    }
}

impl Drop for GameService {
    fn drop(&mut self) {
        self.runner.abort();
    }
}
