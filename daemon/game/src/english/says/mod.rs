//! The words of every message.
//!
//! Every sentence must work for a listener who cannot see the table.

mod coach;
mod files;
mod game;
mod library;
mod lobby;
mod menus;
mod notices;
mod players;
mod prompts;
mod puzzles;
mod refusals;
mod reports;
mod review;
mod server;
mod surveys;
mod table;
mod teaching;
mod terms;

pub use menus::label;
pub use review::{accuracy_of, reason_for};
pub use terms::{counted, summary};
