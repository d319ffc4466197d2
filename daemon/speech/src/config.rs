#![expect(missing_docs, reason = "the sample game.toml documents the keys")]

use std::path::PathBuf;

use serde::Deserialize;
use shakmaty::Color;
use smart_default::SmartDefault;

/// The `[speech]` section of the game's settings.
#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct SpeechConfig {
    #[default = "default"]
    pub microphone: String,
    pub headsets: Option<Headsets>,
    pub wake_word: Option<String>,
    #[default = "default"]
    pub speaker: String,
    #[default(crate::voice::NEURAL.into())]
    pub voice: String,
    pub voice_model: Option<PathBuf>,
    #[default = "/usr/share/pocketsphinx/model/en-us"]
    pub sphinx_model: PathBuf,
    pub moonshine_model: Option<PathBuf>,
}

#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Headsets {
    pub white: Input,
    pub black: Input,
}

/// One channel of a capture device, or all of them mixed.
#[derive(Clone, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Input {
    pub device: String,
    pub channel: Option<usize>,
}

impl SpeechConfig {
    /// What is listened to, each with the player who wears it.
    pub fn inputs(&self) -> Vec<(Option<Color>, Input)> {
        match self.headsets.clone() {
            Some(Headsets { white, black }) => vec![(Some(Color::White), white), (Some(Color::Black), black)],
            None => vec![(None, Input { device: self.microphone.clone(), channel: None })],
        }
    }
}
