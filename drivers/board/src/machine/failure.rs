use cyberchess_chips::ChipError;
use cyberchess_chips::playback::Halt;
use cyberchess_dbus::board::Outcome;
use cyberchess_table::Cell;

/// A step of a job.
pub type Work<T = ()> = Result<T, Failure>;

/// Why a job cannot go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Failure {
    #[error("it was cancelled")]
    Cancelled,
    #[error("{0}")]
    CancelledByFault(String),
    #[error("the gantry was told to stop")]
    Stopped,
    #[error("the service is shutting down")]
    Shutdown,
    #[error("a hand changed {0}")]
    Hand(Cell),
    #[error("the piece for {0} did not arrive")]
    PieceLost(Cell),
    #[error("{0}")]
    Fault(String),
}

impl Failure {
    /// A job's outcome and reason. `None` is success.
    pub fn describe(failure: Option<&Self>) -> (Outcome, String) {
        let outcome = match failure {
            None => Outcome::Done,
            Some(Self::Cancelled | Self::CancelledByFault(_)) => Outcome::Cancelled,
            Some(Self::Stopped | Self::Shutdown) => Outcome::Stopped,
            Some(Self::Hand(_)) => Outcome::Interrupted,
            Some(Self::PieceLost(_)) => Outcome::PieceLost,
            Some(Self::Fault(_)) => Outcome::Fault,
        };
        (outcome, failure.map(Self::to_string).unwrap_or_default())
    }
}

impl From<ChipError> for Failure {
    fn from(error: ChipError) -> Self {
        Self::Fault(error.to_string())
    }
}

impl From<Halt> for Failure {
    fn from(halt: Halt) -> Self {
        match halt {
            Halt::EndStop(axis) => Self::Fault(format!("the carriage ran into the {} end stop", axis_name(axis))),
            Halt::DriverFault => {
                Self::Fault("a motor driver reports a fault: check its supply, heat and current limit".into())
            }
            Halt::Late => {
                Self::Fault("step pulses keep coming late: run \"cess bench\", and see steps.late_limit_ms".into())
            }
            Halt::Chip(error) => error.into(),
        }
    }
}

pub fn axis_name(axis: usize) -> char {
    if axis == 0 { 'x' } else { 'y' }
}
