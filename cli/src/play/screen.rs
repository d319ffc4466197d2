//! Play on the terminal's whole screen.

use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use crossterm::event::{
    DisableMouseCapture, EnableMouseCapture, Event, EventStream, KeyCode, KeyEvent, KeyModifiers, MouseButton,
    MouseEvent, MouseEventKind,
};
use cyberchess_dbus::game::GameSignal;
use cyberchess_game::words::LONGEST_LINE;
use futures_util::StreamExt;
use ratatui::DefaultTerminal;
use ratatui::layout::Rect;

use super::picking::Picking;
use super::{Table, draw, verbs};
use crate::services::Services;

const WHILE_MOVING: Duration = Duration::from_millis(50);
const WHILE_STILL: Duration = Duration::from_millis(250);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Player,
    Onlooker,
}

/// What is on the screen.
pub struct Screen {
    pub role: Role,
    pub table: Table,
    pub simulated: bool,
    /// The web page's address.
    pub page: Option<String>,
    pub input: String,
    pub picking: Picking,
    /// How many of the last moves have been scrolled out of sight.
    pub scrolled: usize,
    /// What the microphone caught, or why a verb failed.
    pub aside: String,
    /// The board's latest line. Those in passing, such as a scan's offers, are not part of LastSaid.
    pub latest: String,
    pub started: Instant,
}

pub async fn run(mut services: Services, role: Role, page: Option<String>) -> Result<()> {
    let screen = Screen {
        role,
        table: Table::default(),
        simulated: services.board.simulated().await.unwrap_or(false),
        page,
        input: String::new(),
        picking: Picking::default(),
        scrolled: 0,
        aside: String::new(),
        latest: String::new(),
        started: Instant::now(),
    };
    let mut terminal = ratatui::try_init()?;
    let _ = crossterm::execute!(std::io::stdout(), EnableMouseCapture);
    let outcome = screen.converse(&mut terminal, &mut services).await;
    let _ = crossterm::execute!(std::io::stdout(), DisableMouseCapture);
    ratatui::restore();
    outcome
}

impl Screen {
    async fn converse(mut self, terminal: &mut DefaultTerminal, services: &mut Services) -> Result<()> {
        let is_motion = |event: &std::io::Result<Event>| {
            matches!(event, Ok(Event::Mouse(MouseEvent { kind: MouseEventKind::Moved, .. })))
        };
        let mut events = EventStream::new().filter(|event| std::future::ready(!is_motion(event)));
        loop {
            let before =
                std::mem::replace(&mut self.table, Table::read(services).await.context("the game's service has gone")?);
            if before.game.fen != self.table.game.fen {
                (self.picking.picked, self.scrolled) = (None, 0);
            }
            let area = terminal.draw(|frame| draw::draw(frame, &self))?.area;
            let pause = if self.table.gantry == "idle" { WHILE_STILL } else { WHILE_MOVING };
            let line = tokio::select! {
                event = events.next() => match event.context("the terminal has closed")?? {
                    Event::Key(key) if self.is_quit(key) => return Ok(()),
                    Event::Key(key) => self.press(key),
                    Event::Mouse(mouse) => self.point(mouse, area),
                    _ => None,
                },
                Some(signal) = services.signals.next() => {
                    self.note(signal);
                    None
                }
                () = tokio::time::sleep(pause) => None,
            };
            if let Some(line) = line {
                // The game says its own refusals aloud. Only a verb's failure needs showing.
                let failure = verbs::perform(services, &line).await.err().filter(|_| line.starts_with('/'));
                self.aside = failure.map(|error| format!("{error:#}")).unwrap_or_default();
            }
        }
    }

    fn is_quit(&self, key: KeyEvent) -> bool {
        let is_control = key.modifiers == KeyModifiers::CONTROL && matches!(key.code, KeyCode::Char('c' | 'd'));
        is_control || (self.role == Role::Onlooker && key.code == KeyCode::Char('q'))
    }

    fn note(&mut self, signal: GameSignal) {
        match signal {
            GameSignal::Said { text } => self.latest = text,
            GameSignal::Heard { words } => self.aside = format!("Heard: {words}"),
            GameSignal::Chat { from, text } => self.aside = format!("{from} writes: {text}"),
            _ => {}
        }
    }

    /// Returns a line for the game, if the key completes one.
    fn press(&mut self, key: KeyEvent) -> Option<String> {
        let is_reviewing = self.table.game.state == "reviewing" && self.input.is_empty();
        match key.code {
            KeyCode::PageUp => self.scroll(4),
            KeyCode::PageDown => self.scroll(-4),
            _ if self.role == Role::Onlooker => {}
            KeyCode::Right if is_reviewing => return Some("next".into()),
            KeyCode::Left if is_reviewing => return Some("back".into()),
            KeyCode::Up if is_reviewing => return Some("pause".into()),
            KeyCode::Down if is_reviewing => return Some("continue".into()),
            KeyCode::Right => self.picking.step(1, 0),
            KeyCode::Left => self.picking.step(-1, 0),
            KeyCode::Up => self.picking.step(0, 1),
            KeyCode::Down => self.picking.step(0, -1),
            KeyCode::Enter if self.input.is_empty() => return self.picking.pick(&self.table),
            KeyCode::Enter => return Some(std::mem::take(&mut self.input)),
            KeyCode::Esc => return Some("stop".into()),
            KeyCode::Tab => {
                let answers = &self.table.game.answers;
                let next = answers.iter().skip_while(|answer| **answer != self.input).nth(1).or(answers.first());
                self.input = next.unwrap_or(&self.input).clone();
            }
            KeyCode::Backspace => drop(self.input.pop()),
            KeyCode::Char('u') if key.modifiers == KeyModifiers::CONTROL => self.input.clear(),
            KeyCode::Char(letter) if self.input.len() < LONGEST_LINE => self.input.push(letter),
            _ => {}
        }
        None
    }

    fn point(&mut self, mouse: MouseEvent, area: Rect) -> Option<String> {
        match mouse.kind {
            MouseEventKind::ScrollUp => self.scroll(1),
            MouseEventKind::ScrollDown => self.scroll(-1),
            MouseEventKind::Down(MouseButton::Left) if self.role == Role::Player => {
                self.picking.cursor = Some(draw::square_at((mouse.column, mouse.row).into(), area)?);
                return self.picking.pick(&self.table);
            }
            _ => {}
        }
        None
    }

    fn scroll(&mut self, moves: isize) {
        self.scrolled =
            self.scrolled.saturating_add_signed(moves).min(self.table.numbered_moves().len().saturating_sub(1));
    }
}
