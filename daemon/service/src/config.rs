use std::path::{Path, PathBuf};

use cyberchess_game::settings::Choices;
use cyberchess_speech::SpeechConfig;
use cyberchess_web::WebConfig;
use serde::Deserialize;

use crate::{EngineConfig, LichessConfig};

/// The game's settings. The sample `game.toml` explains every key.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Config {
    /// How games are played.
    pub game: Choices,
    /// The microphone, the speaker and the recognisers.
    pub speech: SpeechConfig,
    /// The computer opponent.
    pub engine: EngineConfig,
    /// Play over the network.
    pub lichess: LichessConfig,
    /// The web page.
    pub web: WebConfig,
    /// Switching off.
    pub power: Power,
}

/// The `[power]` section.
#[derive(Clone, Debug, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Power {
    /// A program and its arguments. Without one, "switch off" only puts the board to sleep.
    pub off_command: Vec<String>,
}

/// The file cannot be used.
#[derive(Debug, thiserror::Error)]
#[error("{}: {problem}", path.display())]
pub struct ConfigError {
    path: PathBuf,
    problem: String,
}

impl Config {
    /// Reads a file. An error gives the line.
    pub fn load(path: &Path) -> Result<Self, ConfigError> {
        let bytes = std::fs::read(path).map_err(|error| format!("cannot read the game's settings: {error}"));
        bytes
            .and_then(|bytes| toml::from_str(&String::from_utf8_lossy(&bytes)).map_err(|error| error.to_string()))
            .and_then(|config: Self| config.game.check().and(config.web.check()).map(|()| config))
            .map_err(|problem| ConfigError { path: path.to_owned(), problem })
    }
}
