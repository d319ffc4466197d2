//! How one question about the clock leads to the next.

use crate::clock::TimeControl;
use crate::command::{Beyond, ClockKind, Command};
use crate::message::Refusal;
use crate::prompt::{ClockQuestion, Prompt, Question};

const SECOND: u32 = 1;
const MINUTE: u32 = 60;

/// What an answer leads to.
pub enum ClockStep {
    Ask(ClockQuestion),
    Chosen(TimeControl),
}

impl ClockQuestion {
    /// The clock that has been chosen by the time that this is asked, if no more is said.
    pub(crate) fn chosen_so_far(self) -> TimeControl {
        match self {
            Self::Kind { .. } | Self::Time(_) => TimeControl::None,
            Self::Bonus { each } | Self::BonusTime { each, .. } => TimeControl::Fischer { each, increment: 0 },
        }
    }

    pub(crate) fn answer(self, answer: Command) -> Result<ClockStep, Refusal> {
        let next = match (self, answer) {
            (_, Command::No) => return Ok(ClockStep::Chosen(self.chosen_so_far())),
            (_, Command::Number(count, unit)) => return self.take_amount(count, unit),
            (Self::Kind { .. }, Command::Yes) => Self::Time(ClockKind::PerPlayer),
            (Self::Kind { .. }, Command::ClockKind(kind)) => Self::Time(kind),
            (Self::Bonus { each }, Command::Yes) => Self::BonusTime { each, kind: ClockKind::Increment },
            (Self::Bonus { each }, Command::ClockKind(kind @ (ClockKind::Increment | ClockKind::Delay))) => {
                Self::BonusTime { each, kind }
            }
            _ => return Err(Refusal::awaiting(Prompt::Question(Question::Clock(self)))),
        };
        Ok(ClockStep::Ask(next))
    }

    fn take_amount(self, count: u32, unit: Option<u32>) -> Result<ClockStep, Refusal> {
        let seconds = |usual_unit: u32| count.saturating_mul(unit.unwrap_or(usual_unit));
        let control = match self {
            Self::Time(ClockKind::PerMove) => TimeControl::PerMove(seconds(SECOND)),
            Self::Time(ClockKind::WholeGame) => TimeControl::WholeGame(seconds(MINUTE)),
            Self::Kind { .. } | Self::Time(_) => {
                let next = Self::Bonus { each: seconds(MINUTE) };
                return within_limits(next.chosen_so_far()).map(|_| ClockStep::Ask(next));
            }
            Self::BonusTime { each, kind: ClockKind::Delay } => TimeControl::Delay { each, delay: seconds(SECOND) },
            Self::Bonus { each } | Self::BonusTime { each, .. } => {
                TimeControl::Fischer { each, increment: seconds(SECOND) }
            }
        };
        within_limits(control).map(ClockStep::Chosen)
    }
}

/// Holds a spoken control to the limits of a written one.
pub fn within_limits(control: TimeControl) -> Result<TimeControl, Refusal> {
    let refusal = match control {
        TimeControl::Periods { .. } => Refusal::Beyond(Beyond::Periods),
        _ => Refusal::NoSuchTime,
    };
    control.to_string().parse().map_err(|_| refusal)
}
