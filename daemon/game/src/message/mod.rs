//! What the board can say, in no language. The rules say these messages, and [`crate::english`] has their words.

mod coach;
mod files;
mod game;
mod kinds;
mod online;
mod refusals;
mod reports;

pub(crate) use coach::{AdviceMessage, PuzzleMessage, ReviewMessage, StartMessage, Tally};
pub(crate) use files::{FileMessage, LibraryMessage};
pub use files::{FileTask, Notice};
pub(crate) use game::{EngineMessage, GameMessage, MenuMessage, PlayerMessage, RestMessage, TableMessage, TakenBack};
pub use kinds::{Importance, Message};
pub(crate) use online::{LobbyMessage, OnlineMessage};
pub(crate) use refusals::Refusal;
pub use refusals::RefusalKind;
pub(crate) use reports::{Placed, Report, SettingMessage, Survey, Teaching};
