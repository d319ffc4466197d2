use serde::{Deserialize, Serialize};
use shakmaty::Color;

/// What a game's tags tell, besides its course.
#[serde_with::skip_serializing_none]
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Heading {
    /// The day of its first move, written YYYY.MM.DD.
    pub date: Option<String>,
    /// Where it can be found online.
    pub site: Option<String>,
    /// White, if that is the engine or an account.
    pub white: Option<String>,
    /// The same for Black.
    pub black: Option<String>,
    /// The code of its opening.
    pub eco: Option<String>,
    /// That opening's name.
    pub opening: Option<String>,
}

impl Heading {
    /// How the engine is named among the players.
    pub(crate) fn engines_title(name: &str, level: u16) -> String {
        format!("{name} (level {level})")
    }

    /// Whether a player's name was made by [`Self::engines_title`].
    pub fn is_engines_title(title: &str) -> bool {
        title.contains(" (level ")
    }

    /// The side of a person who has played against the engine.
    pub(crate) fn lone_person(&self) -> Option<Color> {
        let is_engine = |player: &Option<String>| player.as_deref().is_some_and(Self::is_engines_title);
        (is_engine(&self.white) != is_engine(&self.black)).then(|| Color::from_white(is_engine(&self.black)))
    }
}
