//! Play on the terminal's whole screen.

use std::time::Duration;

use anyhow::{Context, Result};
use crossterm::event::{
    DisableMouseCapture, EnableMouseCapture, Event, EventStream, KeyCode, KeyEvent, KeyModifiers, MouseButton,
    MouseEvent, MouseEventKind,
};
use cyberchess_dbus::game::GameSignal;
use futures_util::StreamExt;
use ratatui::DefaultTerminal;
use ratatui::layout::Rect;

use super::entry::{Entry, Sent};
use super::view::{Role, Screen};
use super::{Table, draw, verbs};
use crate::services::Services;

const WHILE_MOVING: Duration = Duration::from_millis(50);
const WHILE_STILL: Duration = Duration::from_millis(250);

pub async fn run(mut services: Services, role: Role, page: Option<String>) -> Result<()> {
    let screen = Screen::new(role, services.board.simulated().await.unwrap_or(false), page);
    let mut terminal = ratatui::try_init()?;
    let _ = crossterm::execute!(std::io::stdout(), EnableMouseCapture);
    let outcome = screen.converse(&mut terminal, &mut services).await;
    let _ = crossterm::execute!(std::io::stdout(), DisableMouseCapture);
    ratatui::restore();
    outcome
}

/// The game says its own refusals aloud, so only a verb's failure is returned.
async fn send(sent: Sent, services: &mut Services) -> Option<String> {
    match sent {
        Sent::Command(code) => {
            let _ = services.game.tell(&code).await;
            None
        }
        Sent::Line(line) => {
            let failure = verbs::perform(services, &line).await.err()?;
            line.starts_with('/').then(|| format!("{failure:#}"))
        }
    }
}

fn command(code: &str) -> Option<Sent> {
    Some(Sent::Command(code.into()))
}

impl Screen {
    async fn converse(mut self, terminal: &mut DefaultTerminal, services: &mut Services) -> Result<()> {
        let is_motion = |event: &std::io::Result<Event>| {
            matches!(event, Ok(Event::Mouse(MouseEvent { kind: MouseEventKind::Moved, .. })))
        };
        let mut events = EventStream::new().filter(|event| std::future::ready(!is_motion(event)));
        let own_name = services.game.inner().connection().unique_name().map(ToString::to_string).unwrap_or_default();
        loop {
            let before =
                std::mem::replace(&mut self.table, Table::read(services).await.context("the game's service has gone")?);
            if before.game.fen != self.table.game.fen {
                self.picking.picked = None;
                self.scrolled = 0;
            }
            let area = terminal.draw(|frame| draw::draw(frame, &self))?.area;
            let pause = if self.table.gantry == "idle" { WHILE_STILL } else { WHILE_MOVING };
            let sent = tokio::select! {
                event = events.next() => match event.context("the terminal has closed")?? {
                    Event::Key(key) if self.is_quit(key) => return Ok(()),
                    Event::Key(key) => self.press(key),
                    Event::Mouse(mouse) => self.point(mouse, area),
                    _ => None,
                },
                Some(signal) = services.signals.next() => {
                    self.note(signal, &own_name);
                    None
                }
                () = tokio::time::sleep(pause) => None,
            };
            if let Some(sent) = sent {
                self.aside = send(sent, services).await.unwrap_or_default();
            }
        }
    }

    fn is_quit(&self, key: KeyEvent) -> bool {
        let is_control = key.modifiers == KeyModifiers::CONTROL && matches!(key.code, KeyCode::Char('c' | 'd'));
        is_control || (self.role == Role::Onlooker && key.code == KeyCode::Char('q'))
    }

    fn note(&mut self, signal: GameSignal, own_name: &str) {
        match signal {
            GameSignal::Heard { words } => self.aside = format!("Heard: {words}"),
            GameSignal::Chat { from, text } => self.aside = format!("{from} writes: {text}"),
            GameSignal::Flipped { by } if by.is_empty() || by == own_name => self.viewpoint = !self.viewpoint,
            _ => {}
        }
    }

    /// Returns what to send to the game, if the key completes something.
    fn press(&mut self, key: KeyEvent) -> Option<Sent> {
        let is_reviewing = self.table.game.state == "reviewing" && self.input.text().is_empty();
        let ahead = self.viewpoint.fold_wb(1, -1);
        match key.code {
            KeyCode::Char('f') if key.modifiers == KeyModifiers::CONTROL => self.viewpoint = !self.viewpoint,
            KeyCode::PageUp => self.scroll(4),
            KeyCode::PageDown => self.scroll(-4),
            _ if self.role == Role::Onlooker => {}
            KeyCode::Right if is_reviewing => return command("next"),
            KeyCode::Left if is_reviewing => return command("back"),
            KeyCode::Up if is_reviewing => return command("pause"),
            KeyCode::Down if is_reviewing => return command("continue"),
            KeyCode::Right => self.picking.step(ahead, 0),
            KeyCode::Left => self.picking.step(-ahead, 0),
            KeyCode::Up => self.picking.step(0, ahead),
            KeyCode::Down => self.picking.step(0, -ahead),
            KeyCode::Enter if self.input.text().is_empty() => return self.pick(),
            KeyCode::Enter => return Some(self.input.take()),
            KeyCode::Esc => return command("stop"),
            KeyCode::Tab => self.input.pick_next(&self.table.dialogue.choices),
            KeyCode::Backspace => self.input.pop(),
            KeyCode::Char('u') if key.modifiers == KeyModifiers::CONTROL => self.input = Entry::default(),
            KeyCode::Char(letter) => self.input.push(letter),
            _ => {}
        }
        None
    }

    fn point(&mut self, mouse: MouseEvent, area: Rect) -> Option<Sent> {
        match mouse.kind {
            MouseEventKind::ScrollUp => self.scroll(1),
            MouseEventKind::ScrollDown => self.scroll(-1),
            MouseEventKind::Down(MouseButton::Left) if self.role == Role::Player => {
                self.picking.cursor = Some(draw::square_at(self, (mouse.column, mouse.row).into(), area)?);
                return self.pick();
            }
            _ => {}
        }
        None
    }

    fn pick(&mut self) -> Option<Sent> {
        command(&format!("move:{}", self.picking.pick(&self.table)?))
    }

    fn scroll(&mut self, moves: isize) {
        self.scrolled =
            self.scrolled.saturating_add_signed(moves).min(self.table.numbered_moves().len().saturating_sub(1));
    }
}
