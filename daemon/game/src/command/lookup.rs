//! What a player can ask of the library, before names and days are looked up.

use jiff::ToSpan;
use jiff::civil::Date;
use shakmaty::Color;

use super::Who;
use crate::catalogue::{Fortune, written};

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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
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

impl Day {
    /// The first and the last day that it covers, as the library writes them. A week begins on Monday.
    pub(crate) fn span(self, today: Date) -> (String, String) {
        let ago = |days: i32| today.saturating_sub(days.days());
        let weekday = i32::from(today.weekday().to_monday_zero_offset());
        let end_of_last_month = ago(today.day().into());
        let (first, last) = match self {
            Self::DaysAgo(days) => (ago(days.into()), ago(days.into())),
            Self::Weekday(wanted) => {
                let day = ago((weekday - i32::from(wanted)).rem_euclid(7));
                (day, day)
            }
            Self::ThisWeek => (ago(weekday), today),
            Self::LastWeek => (ago(weekday + 7), ago(weekday + 1)),
            Self::ThisMonth => (today.first_of_month(), today),
            Self::LastMonth => (end_of_last_month.first_of_month(), end_of_last_month),
        };
        (written(first), written(last))
    }
}
