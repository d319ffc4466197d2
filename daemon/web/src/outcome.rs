//! How a call fails.

use axum::http::StatusCode;
use cyberchess_dbus::Error;

/// A status, and a sentence for people.
pub type Outcome<T = ()> = Result<T, (StatusCode, String)>;

pub fn refusal(error: Error) -> (StatusCode, String) {
    let status = match error {
        Error::ZBus(_) => {
            return (StatusCode::SERVICE_UNAVAILABLE, "One of the board's services does not answer.".into());
        }
        Error::Unavailable(_) | Error::Busy(_) => StatusCode::SERVICE_UNAVAILABLE,
        Error::InvalidArgument(_) => StatusCode::BAD_REQUEST,
        Error::NotYours(_) => StatusCode::FORBIDDEN,
        Error::Stale(_) => StatusCode::CONFLICT,
        _ => StatusCode::UNPROCESSABLE_ENTITY,
    };
    (status, error.to_string())
}
