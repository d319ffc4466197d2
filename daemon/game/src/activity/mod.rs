//! What the board can be used for. Each activity has a folder with its state, its commands, its questions and its
//! stored form. The rest of the game sees only [`Activity`], and an activity sees only a [`Context`].

mod context;
mod dictation;
mod game;
mod puzzle;
mod recorded;
pub mod review;
mod stack;

pub use context::{Activity, Context, Maker, Next, Outcome, Pace, Parts, Stance, brief};
pub use dictation::Dictation;
pub use game::{COUNTDOWN_SECONDS, GameRecord, OnlineGame, Playing};
pub use puzzle::{Exercise, Solving};
pub use recorded::Recorded;
pub use review::GoingOver;
pub use stack::{Aside, Kind, Stack};
