use std::str::FromStr;

use shakmaty::{Color, ParseColorError};

use crate::settings::Name;

/// A player, as someone names them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Who {
    Me,
    Side(Color),
    Named(Name),
    Computer,
}

/// A side, as a player names it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Whose {
    Mine,
    Theirs,
    Side(Color),
    Both,
}

impl FromStr for Whose {
    type Err = ParseColorError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        match name {
            "mine" => Ok(Self::Mine),
            "theirs" => Ok(Self::Theirs),
            side => side.parse().map(Self::Side),
        }
    }
}

impl Whose {
    /// The side, to a speaker who plays `own`.
    pub fn side(self, own: Color) -> Option<Color> {
        match self {
            Self::Mine => Some(own),
            Self::Theirs => Some(!own),
            Self::Side(side) => Some(side),
            Self::Both => None,
        }
    }

    /// The other player.
    pub fn opponent(self) -> Self {
        match self {
            Self::Mine => Self::Theirs,
            Self::Theirs => Self::Mine,
            Self::Side(side) => Self::Side(!side),
            Self::Both => Self::Both,
        }
    }

    /// The side that is meant, or both.
    pub fn sides(self, own: Color) -> Vec<Color> {
        self.side(own).map_or(vec![Color::White, Color::Black], |side| vec![side])
    }
}
