//! Tells the game that was asked for from the account's others, which Lichess announces in just the same way.

use cyberchess_game::remote::Opponent;

use super::events::Start;

pub enum Wanted {
    Anyone,
    /// The game takes the id of its challenge, but can start before that has been told.
    Challenged {
        opponent: Opponent,
        id: Option<String>,
    },
    Accepted(String),
}

impl Wanted {
    pub fn id(&self) -> Option<&str> {
        match self {
            Self::Anyone => None,
            Self::Challenged { id, .. } => id.as_deref(),
            Self::Accepted(id) => Some(id),
        }
    }

    /// `is_new` is whether the game is announced for the first time.
    pub fn is_met_by(&self, start: &Start, is_new: bool) -> bool {
        let could_be = is_new && !start.has_moved && !start.pairing.is_correspondence;
        match (self.id(), self, &start.pairing.opponent) {
            (Some(id), ..) => id == start.pairing.id,
            (_, Self::Challenged { opponent: Opponent::User(asked), .. }, Opponent::User(name)) => {
                could_be && asked.eq_ignore_ascii_case(name)
            }
            (_, Self::Challenged { opponent: Opponent::Computer(_), .. }, Opponent::Computer(_)) => could_be,
            (_, Self::Challenged { .. }, _) => false,
            _ => could_be && matches!(start.source.as_str(), "lobby" | "pool" | ""),
        }
    }
}
