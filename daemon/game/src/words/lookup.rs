//! What a player can ask of the library, before names and days are looked up.

use shakmaty::Color;

use super::Who;
use crate::catalogue::Fortune;

/// What is to be done with the games that fit. All but the first two take the latest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::IntoStaticStr)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Intent {
    #[strum(serialize = "find-games")]
    Find,
    #[strum(serialize = "score")]
    Score,
    #[strum(serialize = "replay")]
    Replay,
    #[strum(serialize = "resume-game")]
    Resume,
    #[strum(serialize = "review")]
    Review,
    #[strum(serialize = "delete")]
    Delete,
}

/// Which games are meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Wanted {
    /// "Game twelve".
    Number(u32),
    /// "Slot two".
    Slot(u32),
    /// "It", or "that game": the one that was found last.
    Mentioned,
    /// Those of which all this holds.
    Described {
        /// "My games", "Sam's games".
        player: Option<Who>,
        /// "Against Kim".
        opponent: Option<Who>,
        /// The player's side: "as Black".
        side: Option<Color>,
        /// How it went for the player: "that I lost".
        fortune: Option<Fortune>,
        /// When it began.
        day: Option<Day>,
        /// "My last game", and not "my games".
        only_latest: bool,
    },
}

/// A day or some days, counted back from today.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Day {
    /// 0 is today, and 1 yesterday.
    DaysAgo(u16),
    /// The latest such day, today included. 0 is Monday.
    Weekday(u8),
    ThisWeek,
    LastWeek,
    ThisMonth,
    LastMonth,
}
