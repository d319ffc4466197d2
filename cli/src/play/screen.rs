//! Play on the terminal's whole screen.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use crossterm::event::{Event, EventStream, KeyCode, KeyEvent, KeyModifiers};
use cyberchess_dbus::game::GameSignal;
use cyberchess_game::words::LONGEST_LINE;
use cyberchess_table::Cell;
use futures_util::StreamExt;
use ratatui::DefaultTerminal;

use super::{Table, draw, verbs};
use crate::services::Services;

const WHILE_MOVING: Duration = Duration::from_millis(50);
const WHILE_STILL: Duration = Duration::from_millis(250);

/// What is on the screen.
pub struct Screen {
    pub table: Table,
    pub simulated: bool,
    pub input: String,
    /// What the microphone caught, or why a verb failed.
    pub aside: String,
    /// The cell at which the magnet rose, whose piece is drawn at the carriage.
    pub dragged_from: Option<Cell>,
    pub started: Instant,
}

pub async fn run(mut services: Services) -> Result<()> {
    let mut terminal = ratatui::try_init()?;
    let outcome = converse(&mut terminal, &mut services).await;
    ratatui::restore();
    outcome
}

async fn converse(terminal: &mut DefaultTerminal, services: &mut Services) -> Result<()> {
    let mut keys = EventStream::new();
    let mut screen = Screen {
        table: Table::default(),
        simulated: services.board.simulated().await.unwrap_or(false),
        input: String::new(),
        aside: String::new(),
        dragged_from: None,
        started: Instant::now(),
    };
    loop {
        screen.table = Table::read(services).await.context("the game's service has gone")?;
        screen.dragged_from =
            screen.table.carriage.filter(|(_, holding)| *holding).map(|(cell, _)| screen.dragged_from.unwrap_or(cell));
        terminal.draw(|frame| draw::draw(frame, &screen))?;
        let pause = if screen.table.gantry == "idle" { WHILE_STILL } else { WHILE_MOVING };
        tokio::select! {
            event = keys.next() => match event.context("the terminal has closed")?? {
                Event::Key(key) if is_quit(key) => return Ok(()),
                Event::Key(key) => screen.press(key, services).await,
                _ => {}
            },
            Some(signal) = services.signals.next() => match signal {
                GameSignal::Heard { words } => screen.aside = format!("Heard: {words}"),
                GameSignal::Chat { from, text } => screen.aside = format!("{from} writes: {text}"),
                _ => {}
            },
            () = tokio::time::sleep(pause) => {}
        }
    }
}

fn is_quit(key: KeyEvent) -> bool {
    key.modifiers == KeyModifiers::CONTROL && matches!(key.code, KeyCode::Char('c' | 'd'))
}

impl Screen {
    async fn press(&mut self, key: KeyEvent, services: &mut Services) {
        let is_reviewing = self.table.state == "reviewing" && self.input.is_empty();
        let line = match key.code {
            KeyCode::Right if is_reviewing => "next".into(),
            KeyCode::Left if is_reviewing => "back".into(),
            KeyCode::Up if is_reviewing => "pause".into(),
            KeyCode::Down if is_reviewing => "continue".into(),
            KeyCode::Enter => std::mem::take(&mut self.input),
            KeyCode::Esc => "stop".into(),
            KeyCode::Backspace => {
                self.input.pop();
                return;
            }
            KeyCode::Char('u') if key.modifiers == KeyModifiers::CONTROL => return self.input.clear(),
            KeyCode::Char(letter) if self.input.len() < LONGEST_LINE => return self.input.push(letter),
            _ => return,
        };
        // The game says its own refusals aloud. Only a verb's failure needs showing.
        let failure = verbs::perform(services, &line).await.err().filter(|_| line.starts_with('/'));
        self.aside = failure.map(|error| format!("{error:#}")).unwrap_or_default();
    }
}
