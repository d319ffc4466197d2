//! The commands that say one thing to a running game, or ask it one thing.

use anyhow::Result;
use argh::{ArgsInfo, FromArgs};
use cyberchess_dbus::Bus;
use cyberchess_dbus::game::GameSignal;
use serde_json::json;

use crate::play::Table;
use crate::print;
use crate::services::Services;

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

/// Show the running board and its game.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "status", example = "cess status --json")]
pub struct Status {
    /// print one JSON object
    #[argh(switch)]
    json: bool,
}

fn print_replies(services: &mut Services) -> Result<()> {
    while let Some(signal) = services.signals.try_next() {
        if let GameSignal::Said { text } = signal {
            print(text)?;
        }
    }
    Ok(())
}

impl Move {
    pub async fn run(self, buses: &[Bus]) -> Result<()> {
        let mut services = Services::join(buses).await?;
        services.game.play(&self.words.join(" ")).await?;
        print_replies(&mut services)
    }
}

impl Say {
    pub async fn run(self, buses: &[Bus]) -> Result<()> {
        let mut services = Services::join(buses).await?;
        services.game.say(&self.words.join(" ")).await?;
        print_replies(&mut services)
    }
}

impl Status {
    pub async fn run(self, buses: &[Bus]) -> Result<()> {
        let table = Table::read(&Services::join(buses).await?).await?;
        if !self.json {
            return print(table.as_text());
        }
        print(json!({
            "fen": table.fen,
            "moves": table.history,
            "result": table.result,
            "state": table.state,
            "gantry": table.gantry,
            "question": Some(&table.question).filter(|question| !question.is_empty()),
            "pieces": table.pieces,
            "last_said": table.last_said,
            "notices": table.notices,
        }))
    }
}
