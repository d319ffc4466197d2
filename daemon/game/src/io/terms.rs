use shakmaty::{ByColor, Chess, Piece};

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
    /// In the same without such a piece.
    Odds(Piece),
    /// In the position of Chess960 with this number, or in any.
    Chess960(Option<u16>),
    /// In this position.
    Position(Chess),
}
