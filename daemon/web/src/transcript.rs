//! The latest of what was said, heard or written.

use std::collections::VecDeque;

use cyberchess_dbus::game::GameSignal;
use serde::Serialize;

const LINES_KEPT: usize = 40;

#[derive(Serialize)]
struct Line {
    number: u64,
    /// Who it is from, unless the board.
    from: Option<String>,
    text: String,
}

#[derive(Serialize)]
pub struct Transcript(VecDeque<Line>);

impl Transcript {
    pub fn starting_with(last_said: String) -> Self {
        Self(VecDeque::from_iter((!last_said.is_empty()).then_some(Line { number: 0, from: None, text: last_said })))
    }

    pub fn note(&mut self, signal: GameSignal) {
        let (from, text) = match signal {
            GameSignal::Said { text } => (None, text),
            GameSignal::Heard { words } => (Some("Heard".into()), words),
            GameSignal::Chat { from, text } => (Some(format!("{from} writes")), text),
            _ => return,
        };
        let lines = &mut self.0;
        // The words that it started with may have been so fresh that their own signals were still to come.
        lines.pop_back_if(|last| last.number == 0 && from.is_none() && last.text.starts_with(&text));
        lines.push_back(Line { number: lines.back().map_or(1, |last| last.number + 1), from, text });
        lines.drain(..lines.len().saturating_sub(LINES_KEPT));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn noted(last_said: &str, signalled: &[&str]) -> Vec<String> {
        let mut transcript = Transcript::starting_with(last_said.into());
        signalled.iter().for_each(|&text| transcript.note(GameSignal::Said { text: text.into() }));
        transcript.0.into_iter().map(|line| line.text).collect()
    }

    #[test]
    fn the_greeting_stands_once_whenever_it_was_signalled() {
        assert_eq!(noted("", &["Welcome.", "A clock?"]), ["Welcome.", "A clock?"]);
        assert_eq!(noted("Welcome. A clock?", &["Welcome.", "A clock?"]), ["Welcome.", "A clock?"]);
        assert_eq!(noted("Welcome. A clock?", &["New game."]), ["Welcome. A clock?", "New game."]);
    }

    #[test]
    fn what_is_said_twice_stands_twice() {
        assert_eq!(noted("", &["Check.", "Check."]), ["Check.", "Check."]);
    }
}
