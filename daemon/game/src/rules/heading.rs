use serde::{Deserialize, Serialize};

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
}
