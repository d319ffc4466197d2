use strum::{Display, EnumString};

/// One of the two places at the table. White's is at row 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Seat {
    White,
    Black,
}

impl Seat {
    /// In the order of every pair of gloves or clocks.
    pub const BOTH: [Self; 2] = [Self::White, Self::Black];
}

/// What a hand in a glove does. The directions are as its wearer sees them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Gesture {
    /// One step to the left.
    Left,
    /// One step to the right.
    Right,
    /// One step away from the wearer.
    Forward,
    /// One step towards the wearer.
    Back,
    /// Finger and thumb have met and parted.
    Pinch,
    /// The glove has taken the hand's present attitude as its rest position.
    Rest,
}
