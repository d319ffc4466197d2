//! What players can choose, in the settings file or by voice.

use serde::{Deserialize, Serialize};

/// When a spoken move is read back before it is played.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Confirm {
    /// Every time.
    Always,
    /// Only if it may have been misheard.
    #[default]
    Unsure,
}

/// The `[game]` section of the settings file, or the players' own choices. What is not set falls to the next layer.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[expect(missing_docs, reason = "the sample game.toml documents the keys")]
pub struct Choices {
    pub confirm: Option<Confirm>,
}

/// What was chosen by voice, over what the file says, over the defaults.
#[derive(Clone, Debug, Default)]
pub struct Settings {
    /// From the settings file.
    pub configured: Choices,
    /// From the players. These are stored with the game.
    pub spoken: Choices,
}

impl Settings {
    fn get<T>(&self, choice: impl Fn(&Choices) -> Option<T>) -> Option<T> {
        choice(&self.spoken).or_else(|| choice(&self.configured))
    }

    /// When moves are confirmed.
    pub fn confirm(&self) -> Confirm {
        self.get(|choices| choices.confirm).unwrap_or_default()
    }
}
