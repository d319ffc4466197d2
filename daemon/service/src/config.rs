use cyberchess_engine::EngineConfig;
use cyberchess_game::settings::Choices;
use cyberchess_speech::SpeechConfig;
use cyberchess_web::WebConfig;
use serde::Deserialize;

use crate::{CoachConfig, LichessConfig};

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
    /// What the coach draws on.
    pub coach: CoachConfig,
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

impl Config {
    /// Reads and checks a file's text.
    pub fn parse(text: &str) -> Result<Self, String> {
        let config: Self = cyberchess_files::settings::parse(text)?;
        if config.game.wake_word.is_some() {
            return Err("the wake word is set with speech.wake_word".into());
        }
        config.game.check().and(config.web.check()).map(|()| config)
    }
}
