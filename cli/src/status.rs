//! The commands that say one thing to a running game, or ask it one thing.

use std::time::Duration;

use anyhow::Result;
use argh::{ArgsInfo, FromArgs};
use cyberchess_dbus::Bus;
use cyberchess_dbus::game::Condition;
use serde_json::{Value, json};
use tokio::time::timeout;

use crate::play::Table;
use crate::print;
use crate::services::{Services, next_reply};

/// The board is silent for a while after half a sentence, before it asks for the rest.
const PATIENCE: Duration = Duration::from_secs(12);

/// Make a move on the running board.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "move", example = "cess move Nf3\ncess move knight g1 to f3")]
pub struct Move {
    /// the move, in SAN, UCI or words
    #[argh(positional, greedy)]
    words: Vec<String>,
}

/// Tell the running board anything that a player could say.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "say", example = "cess say new game")]
pub struct Say {
    /// a move, a command or an answer
    #[argh(positional, greedy)]
    words: Vec<String>,
}

/// Start a game from a position, and wait until the gantry has set it up.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "setup", example = "cess setup '4k3/8/8/8/8/8/4P3/4K3 w - - 0 1'")]
pub struct Setup {
    /// the position, with or without quotes
    #[argh(positional, greedy)]
    fen: Vec<String>,
}

/// Show the running board and its game.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "status", example = "cess status --json")]
pub struct Status {
    /// print one JSON object
    #[argh(switch)]
    json: bool,
}

impl Move {
    pub async fn run(self, buses: &[Bus]) -> Result<()> {
        let mut services = Services::join(buses).await?;
        services.game.play(&self.words.join(" ")).await?;
        services.print_replies()
    }
}

impl Say {
    pub async fn run(self, buses: &[Bus]) -> Result<()> {
        let mut services = Services::join(buses).await?;
        let was_reviewing = is_reviewing(&services).await?;
        services.game.say(&self.words.join(" ")).await?;
        // An answer that needs the engine comes after the call has returned.
        tokio::select! {
            biased;
            text = next_reply(&mut services.signals) => print(text?)?,
            rested = services.game.wait_until(Condition::AtRest.into()) => {
                rested?;
                if let Ok(text) = timeout(PATIENCE, next_reply(&mut services.signals)).await {
                    print(text?)?;
                }
            }
        }
        // A review is announced at once, and told when the engine is through.
        let has_begun_a_review = !was_reviewing && is_reviewing(&services).await?;
        // A line that is being shown is told move by move.
        if has_begun_a_review || services.game.state().await? == "reviewing" {
            services.signals.during(services.game.wait_until(Condition::AtRest.into())).await?;
        }
        services.print_replies()
    }
}

async fn is_reviewing(services: &Services) -> Result<bool> {
    let review: Value = serde_json::from_str(&services.game.analysis().await?).unwrap_or_default();
    Ok(review["progress"].as_u64().is_some_and(|percent| percent < 100))
}

impl Setup {
    pub async fn run(self, buses: &[Bus]) -> Result<()> {
        let mut services = Services::join(buses).await?;
        services.game.set_up(&self.fen.join(" ")).await?;
        services.signals.during(services.game.wait_until(Condition::AtRest.into())).await?;
        services.print_replies()?;
        let state = services.game.state().await?;
        anyhow::ensure!(!matches!(&*state, "halted" | "no-board"), "the set-up is not finished: see \"cess status\"");
        Ok(())
    }
}

impl Status {
    pub async fn run(self, buses: &[Bus]) -> Result<()> {
        let table = Table::read(&Services::join(buses).await?).await?;
        if !self.json {
            return print(table.as_text());
        }
        print(json!({
            "fen": table.game.fen,
            "moves": table.game.history,
            "result": table.game.result,
            "state": table.game.state,
            "gantry": table.gantry,
            "question": Some(&table.game.question).filter(|question| !question.is_empty()),
            "time_control": table.game.time_control,
            "clocks_ms": [table.game.clocks.0, table.game.clocks.1],
            "pieces": table.pieces,
            "last_said": table.game.last_said,
            "notices": table.game.notices,
        }))
    }
}
