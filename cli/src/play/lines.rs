//! Play as lines of text: sentences for screen readers and pipes, or JSON for scripts.

use anyhow::{Context, Result};
use cyberchess_dbus::game::{Condition, GameSignal};
use serde::Serialize;

use super::{Manner, verbs};
use crate::input::Input;
use crate::print;
use crate::services::Services;

#[derive(Serialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
enum Event {
    Say { text: String },
    Heard { words: String },
    Whistle,
    Chat { from: String, text: String },
    Move { uci: String, san: String },
    Refused { reason: String },
    Over { result: String, reason: String },
    Ready { fen: String, question: Option<String>, offers: Vec<String> },
}

struct Lines {
    services: Services,
    json: bool,
    notices: Vec<String>,
}

/// Prints how things stand, and then all that happens.
pub async fn watch(services: Services, json: bool) -> Result<()> {
    let mut lines = Lines { services, json, notices: Vec::new() };
    lines.show(GameSignal::Said { text: lines.services.game.last_said().await? })?;
    lines.report(false).await?;
    lines.follow().await
}

pub async fn run(services: Services, Manner { json, fast, page, .. }: Manner) -> Result<()> {
    let mut lines = Lines { services, json, notices: Vec::new() };
    let mut input = Input::new();
    // A person may type ahead of the gantry. A script is told each time that the board has come to rest.
    let in_step = json || fast;
    lines.report(in_step).await?;
    let mut has_keyboard = false;
    loop {
        tokio::select! {
            line = input.next_line() => match line? {
                Some(line) => {
                    has_keyboard = true;
                    lines.perform(&line, in_step).await?;
                }
                // It was started in the background, for the sake of its page.
                None if page.is_some() && !has_keyboard => return lines.follow().await,
                None => return if in_step { Ok(()) } else { lines.report(true).await },
            },
            signal = lines.services.signals.next() => lines.show(signal.context("the game's service has gone")?)?,
        }
    }
}

impl Lines {
    async fn follow(&mut self) -> Result<()> {
        loop {
            let signal = self.services.signals.next().await;
            self.show(signal.context("the game's service has gone")?)?;
        }
    }

    async fn perform(&mut self, line: &str, in_step: bool) -> Result<()> {
        let outcome = verbs::perform(&mut self.services, line).await;
        let announced = self.show_signals()?;
        match outcome {
            Err(error) if !announced && self.json => self.print(&Event::Refused { reason: format!("{error:#}") })?,
            Err(error) if !announced => print(format_args!("{error:#}"))?,
            _ => {}
        }
        self.report(in_step).await
    }

    async fn report(&mut self, at_rest: bool) -> Result<()> {
        let game = self.services.game.clone();
        if at_rest {
            self.services.signals.during(game.wait_until(Condition::AtRest.into())).await?;
        }
        let before = std::mem::replace(&mut self.notices, game.notices().await?);
        self.show_signals()?;
        self.notices.iter().filter(|notice| !before.contains(notice)).for_each(|notice| eprintln!("{notice}"));
        let question = Some(game.question().await?).filter(|question| !question.is_empty());
        self.print(&Event::Ready { fen: game.fen().await?, question, offers: game.offers().await? })
    }

    /// Shows the signals that have arrived, and returns whether one was a refusal.
    fn show_signals(&mut self) -> Result<bool> {
        let mut refused = false;
        while let Some(signal) = self.services.signals.try_next() {
            refused |= matches!(signal, GameSignal::Refused { .. });
            self.show(signal)?;
        }
        Ok(refused)
    }

    fn show(&self, signal: GameSignal) -> Result<()> {
        self.print(&match signal {
            GameSignal::Said { text } => Event::Say { text },
            GameSignal::Heard { words } => Event::Heard { words },
            GameSignal::Whistled => Event::Whistle,
            GameSignal::Moved { uci, san, .. } => Event::Move { uci, san },
            GameSignal::Refused { reason } => Event::Refused { reason },
            GameSignal::Over { result, reason } => Event::Over { result, reason },
            GameSignal::Chat { from, text } => Event::Chat { from, text },
            GameSignal::Asked { .. } | GameSignal::Flipped { .. } => return Ok(()),
        })
    }

    fn print(&self, event: &Event) -> Result<()> {
        match event {
            _ if self.json => print(serde_json::to_string(event)?),
            Event::Say { text } => print(text),
            Event::Chat { from, text } => print(format_args!("{from} writes: {text}")),
            _ => Ok(()),
        }
    }
}
