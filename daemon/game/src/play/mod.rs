//! The game, its clocks and its players. It knows nothing of pieces on a table, or of what has been asked.

mod coach;
mod coaching;
mod course;
mod dictation;
mod engine;
mod exercises;
mod lobby;
mod mode;
mod online;
mod opponents;
mod preferences;
mod reminders;
mod seats;
mod server;
mod shelf;
mod state;
mod study;
mod timing;
mod upkeep;

pub use coaching::Moment;
pub use course::{Consequence, Maker};
pub use dictation::Dictation;
pub use lobby::{Lobby, Search};
pub use mode::{Mode, Review};
pub use online::{OnlineGame, Presence, Tidings};
pub use opponents::EngineDecision;
pub use reminders::{Reminder, Reminders};
pub use seats::{Occupant, Speaker};
pub use state::{Play, PlayRecord};
pub use study::{Study, Topic};
pub use timing::COUNTDOWN_SECONDS;
