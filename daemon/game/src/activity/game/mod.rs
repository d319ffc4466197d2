//! A game that is played for a result, by whoever has the seats.

mod clock_choice;
mod commands;
mod course;
mod engine;
mod link;
mod offers;
mod reminders;
mod remote;
mod repair;
mod state;
mod timing;

pub use link::OnlineGame;
pub use state::{GameRecord, Playing};
pub use timing::COUNTDOWN_SECONDS;
