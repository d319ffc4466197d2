use std::time::Duration;

use tokio::time::Instant;

/// The game's time, counted from the start of the service.
pub enum Time {
    Real(Instant),
    /// The simulator's, as it was last reported.
    Virtual(Duration),
}

impl Time {
    pub fn now(&self) -> Duration {
        match self {
            Self::Real(started) => started.elapsed(),
            Self::Virtual(now) => *now,
        }
    }

    /// Sleeps until `deadline`. Virtual time never gets there by sleeping.
    pub async fn reach(&self, deadline: Option<Duration>) {
        match (self, deadline) {
            (Self::Real(started), Some(deadline)) => tokio::time::sleep_until(*started + deadline).await,
            _ => std::future::pending().await,
        }
    }
}
