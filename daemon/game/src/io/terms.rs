use shakmaty::{ByColor, ByRole, Chess, Color};

use crate::clock::TimeControl;
use crate::settings::{Name, Player};

/// All that a form can say about a new game.
#[derive(Clone, Debug, Default)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Terms {
    pub start: Start,
    pub players: ByColor<Player>,
    /// Unless it stays as it is.
    pub level: Option<u16>,
    pub clock: TimeControl,
    pub names: ByColor<Option<Name>>,
}

/// Where a game starts.
#[derive(Clone, Debug, Default)]
pub enum Start {
    /// In the standard position.
    #[default]
    Standard,
    /// In that position without so many of a side's pieces.
    Odds(Color, ByRole<u8>),
    /// In the position of Chess960 with this number, or in any.
    Chess960(Option<u16>),
    /// In this position.
    Position(Chess),
}
