use std::time::Duration;

use shakmaty::{Color, Square};

/// Lights that show for a while on top of the others.
#[derive(Clone)]
pub enum Flash {
    Welcome,
    Start,
    Farewell,
    /// A side's new colour.
    Team(Color),
    /// The squares that make a move illegal.
    Refusal(Vec<Square>),
    /// The pieces that are being talked about, and where they can go.
    Pointing {
        subjects: Vec<Square>,
        targets: Vec<Square>,
    },
}

impl Flash {
    pub(super) fn duration(&self) -> Duration {
        Duration::from_secs(match self {
            Self::Start | Self::Farewell | Self::Team(_) => 2,
            Self::Welcome | Self::Refusal(_) => 3,
            Self::Pointing { .. } => 10,
        })
    }
}
