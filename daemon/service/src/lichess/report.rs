//! What becomes of a call.

use serde_json::Value;

/// Progress of the call with this serial number.
pub struct Report(pub(super) u64, pub(super) Progress);

pub(super) enum Progress {
    Answered,
    /// A keep-alive is `Null`.
    Line(Value),
    Ended(Result<(), Failure>),
}

pub(super) enum Failure {
    Unauthorised,
    RateLimited,
    /// With Lichess's reason.
    Refused(String),
    Broken,
}
