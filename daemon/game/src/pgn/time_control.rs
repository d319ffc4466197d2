//! The tags that tell a game's clock.

use itertools::Itertools;

use super::PgnGame;
use crate::clock::{Period, Share, TimeControl};

const BOTH: &str = "TimeControl";
/// The standard has no tags for one side. These two are in use among programs that run engine matches.
const SIDES: [&str; 2] = ["WhiteTimeControl", "BlackTimeControl"];

/// The standard has no way to write a delay, or time that is shared.
pub(super) fn tags(control: TimeControl) -> Vec<(&'static str, String)> {
    let field = |Share { time, increment }| format!("{time}+{increment}");
    let value = match control {
        TimeControl::None => "-".into(),
        TimeControl::Fischer { each, increment } => field(Share { time: each, increment }),
        TimeControl::PerMove(seconds) => format!("1/{seconds}"),
        TimeControl::Periods { first, second, rest } => {
            let counted = |Period { moves, share }| match share.increment {
                0 => format!("{moves}/{}", share.time),
                _ => format!("{moves}/{}", field(share)),
            };
            [first].into_iter().chain(second).map(counted).chain([field(rest)]).join(":")
        }
        TimeControl::Unequal { white, black } => return SIDES.into_iter().zip([white, black].map(field)).collect(),
        TimeControl::Delay { .. } | TimeControl::WholeGame(_) => return Vec::new(),
    };
    vec![(BOTH, value)]
}

/// The clock that a game's tags name, if the board can keep it.
pub fn time_control(game: &PgnGame) -> Option<TimeControl> {
    let written = match SIDES.map(|name| game.tag(name)) {
        [Some(white), Some(black)] => format!("{} vs {}", in_minutes(white)?, in_minutes(black)?),
        _ => game.tag(BOTH)?.split(':').map(in_minutes).collect::<Option<Vec<_>>>()?.join(":"),
    };
    written.parse().ok()
}

/// `40/5400+30` as a player writes it: `40/90+30`.
fn in_minutes(field: &str) -> Option<String> {
    let (moves, share) = field.split_at(field.find('/').map_or(0, |slash| slash + 1));
    let (seconds, increment) = share.split_once('+').unwrap_or((share, "0"));
    Some(format!("{moves}{}+{increment}", seconds.parse::<f64>().ok()? / 60.0))
}
