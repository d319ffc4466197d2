//! How well a side stands.

/// Beyond this a greater lead is no likelier to win.
const DECISIVE: i32 = 1_000;
/// Lichess has fitted this to the results of its players' games.
const STEEPNESS: f32 = 0.003_682_08;

/// An engine's opinion of a position, for one side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Score {
    /// Its lead, in hundredths of a pawn.
    Lead(i32),
    /// It mates in so many moves. With none, it has.
    Mates(u32),
    /// It is mated in so many.
    IsMated(u32),
}

impl Score {
    /// The same for the other side.
    #[must_use]
    pub fn flipped(self) -> Self {
        match self {
            Self::Lead(lead) => Self::Lead(lead.saturating_neg()),
            Self::Mates(moves) => Self::IsMated(moves),
            Self::IsMated(moves) => Self::Mates(moves),
        }
    }

    /// The lead, in hundredths of a pawn and up to ten pawns, which is also what a mate counts as.
    pub fn lead(self) -> i32 {
        match self {
            Self::Lead(lead) => lead.clamp(-DECISIVE, DECISIVE),
            Self::Mates(_) => DECISIVE,
            Self::IsMated(_) => -DECISIVE,
        }
    }

    /// The side's chances, in per cent.
    pub fn chances(self) -> f32 {
        chances_with(self.lead())
    }
}

pub fn chances_with(lead: i32) -> f32 {
    100.0 / (1.0 + (-STEEPNESS * lead as f32).exp())
}
