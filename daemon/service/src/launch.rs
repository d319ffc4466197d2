use std::path::PathBuf;

use crate::{Config, StoreError};

/// How to start the service.
pub struct Launch {
    /// The settings.
    pub config: Config,
    /// Where the game is kept. Without a folder it lasts as long as the process.
    pub state: Option<PathBuf>,
    /// Whether to open the microphone and the speaker.
    pub audio: bool,
    /// Whether time is the simulator's, and passes only while a client waits.
    pub virtual_time: bool,
}

/// The service cannot start.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the wrapped errors say it all")]
pub enum StartError {
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("cannot use the bus")]
    Bus(#[from] zbus::Error),
}
