//! The board's English. The rest of the game says typed messages, and only this module knows their words.
//!
//! Every sentence must work for a listener who cannot see the table.

mod coach;
mod files;
mod game;
mod library;
mod lobby;
mod menus;
mod message;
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
mod terms;

pub(crate) use coach::{AdviceMessage, StartMessage};
pub(crate) use files::FileMessage;
pub use files::FileTask;
pub(crate) use game::{EngineMessage, GameMessage, RestMessage, TakenBack};
pub(crate) use library::LibraryMessage;
pub(crate) use lobby::LobbyMessage;
pub(crate) use menus::MenuMessage;
pub use menus::label;
pub use message::{Importance, Message};
pub use notices::Notice;
pub(crate) use players::PlayerMessage;
pub(crate) use puzzles::{PuzzleMessage, Tally};
pub(crate) use refusals::Refusal;
pub use refusals::RefusalKind;
pub(crate) use reports::{Report, SettingMessage};
pub(crate) use review::ReviewMessage;
pub use review::{accuracy_of, reason_for};
pub(crate) use server::OnlineMessage;
pub(crate) use surveys::Survey;
pub(crate) use table::TableMessage;
pub use terms::{counted, summary};

pub use crate::names::{piece, role};
