//! The clocks that Lichess allows a board.

use cyberchess_game::clock::TimeControl;
use cyberchess_game::remote::{Obstacle, ServerFault};

/// A clock's speed counts so many increments.
const MOVES: u32 = 40;
const DAYS: [u32; 7] = [1, 2, 3, 5, 7, 10, 14];
const MOST_SECONDS: u32 = 180 * 60;

/// How a game comes about.
#[derive(Clone, Copy, PartialEq)]
pub enum WayIn {
    /// By a seek, a pool or a tournament.
    Lobby,
    Challenge,
}

impl WayIn {
    pub fn least_minutes(self) -> u32 {
        match self {
            Self::Lobby => 8,
            Self::Challenge => 3,
        }
    }

    pub fn obstacle(self, each: u32, increment: u32) -> Option<Obstacle> {
        let total = each.saturating_add(increment.saturating_mul(MOVES));
        (total < 60 * self.least_minutes()).then_some(Obstacle::TooFast(self.least_minutes()))
    }

    /// The seconds for each player and the increment, if such a game can be asked for.
    pub fn check(self, control: TimeControl) -> Result<(u32, u32), ServerFault> {
        let TimeControl::Fischer { each, increment } = control else { return Err(ServerFault::BadClock) };
        let is_offered = match self {
            Self::Lobby => increment <= 180,
            Self::Challenge => increment <= 60 && (each % 60 == 0 || [15, 30, 45, 90].contains(&each)),
        };
        if self.obstacle(each, increment).is_some() {
            Err(ServerFault::ClockTooFast(self.least_minutes()))
        } else if is_offered && each <= MOST_SECONDS {
            Ok((each, increment))
        } else {
            Err(ServerFault::BadClock)
        }
    }
}

pub fn check_days(days: u32) -> Result<u32, ServerFault> {
    if DAYS.contains(&days) { Ok(days) } else { Err(ServerFault::BadDays) }
}

#[cfg(test)]
mod tests {
    use super::WayIn::{Challenge, Lobby};

    #[test]
    fn each_way_in_has_its_least_clock() {
        for (way, clock, is_allowed) in [
            (Lobby, "8+0", true),
            (Lobby, "5+5", true),
            (Lobby, "5+3", false),
            (Lobby, "181+0", false),
            (Challenge, "3+0", true),
            (Challenge, "1.5+3", true),
            (Challenge, "2+1", false),
            (Challenge, "7.5+0", false),
            (Challenge, "10+61", false),
            (Challenge, "10d5", false),
        ] {
            assert_eq!(way.check(clock.parse().unwrap()).is_ok(), is_allowed, "{clock}");
        }
    }
}
