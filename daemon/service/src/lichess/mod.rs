//! Lichess, through its Board API.

mod calls;
mod events;
mod games;
mod http;
mod link;
mod queue;
mod report;
mod search;
mod terms;
mod wire;

use cyberchess_game::clock::TimeControl;
pub use link::Lichess;
pub use report::Report;
use serde::Deserialize;
use smart_default::SmartDefault;
pub use wire::is_name;

/// The `[lichess]` section. The sample `game.toml` explains every key.
#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
#[expect(missing_docs, reason = "the sample game.toml documents the keys")]
pub struct LichessConfig {
    #[default("https://lichess.org".into())]
    pub url: String,
    #[default(TimeControl::Fischer { each: 900, increment: 10 })]
    pub clock: TimeControl,
    #[default(3)]
    pub days: u32,
    pub rated: bool,
    pub friends: Vec<String>,
    #[default(20)]
    pub silence_seconds: u16,
}
