//! What passes between the listener's threads, and out of them.

use cyberchess_game::io::Origin;
use std::time::Instant;

use shakmaty::Color;

use crate::remote::Remote;
use crate::{SignalFault, Verdict};

/// What the listener has to tell.
#[derive(Debug)]
pub enum News {
    /// Someone spoke: that player, if they wear headsets.
    Heard(Origin, Box<Verdict>),
    /// This device works.
    Listening(String),
    /// This device does not, for this reason. It is tried again every two seconds.
    Deaf(String, String),
    /// Hearing is worse than it could be, or impossible, for want of a model.
    Handicapped(String),
    /// Players are hard to hear. Each fault is told once.
    HardToHear(SignalFault),
}

/// Work for the thread that recognises.
pub enum Sound {
    /// With the board's own voice taken out.
    Live(Option<Color>, Vec<i16>),
    /// With when it came.
    Remote(Remote, Instant),
    Gap(Option<Color>),
    Overrun(Option<Color>),
    Clip(Vec<i16>, Box<dyn FnOnce(Result<Verdict, String>) + Send>),
}
