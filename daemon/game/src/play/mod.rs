//! The game, its clocks and its players. It knows nothing of pieces on a table, or of what has been asked.

mod course;
mod engine;
mod mode;
mod online;
mod opponents;
mod preferences;
mod seats;
mod shelf;
mod state;
mod timing;
mod upkeep;

pub use course::{Consequence, Maker};
pub use mode::{Mode, Review};
pub use online::{Lobby, Offers, OnlineGame};
pub use opponents::EngineDecision;
pub use seats::{Occupant, Speaker};
pub use state::{Play, PlayRecord};
pub use timing::COUNTDOWN_SECONDS;
