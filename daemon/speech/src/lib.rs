//! The board's ears and voice: ALSA in and out, finding utterances, recognising them, and speaking.
//!
//! It learns from the game's crate what can be said and what that means. It knows nothing of D-Bus or the table.

pub mod audio;
mod ears;
mod endpoint;
mod judge;
mod listener;
mod recogniser;
mod sphinx;
mod verdict;
mod voice;

use std::path::PathBuf;

pub use ears::Ears;
pub use listener::{Listener, News};
pub use recogniser::ModelError;
use serde::Deserialize;
use smart_default::SmartDefault;
pub use verdict::Verdict;
pub use voice::{Speaking, Voice, VoiceError, synthesise};

/// The `[speech]` section of the game's settings. The sample `game.toml` explains every key.
#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
#[expect(missing_docs, reason = "the sample game.toml documents the keys")]
pub struct SpeechConfig {
    #[default = "default"]
    pub microphone: String,
    #[default = "default"]
    pub speaker: String,
    #[default = "en-us"]
    pub voice: String,
    #[default = "/usr/share/pocketsphinx/model/en-us"]
    pub sphinx_model: PathBuf,
}
