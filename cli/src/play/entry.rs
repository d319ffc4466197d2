//! The line at the foot of the screen: words that are being typed, or an answer that has been picked with Tab.

use cyberchess_game::words::LONGEST_LINE;

/// What to send to the game.
#[derive(Debug, PartialEq)]
pub enum Sent {
    /// Words, or a verb of the simulator.
    Line(String),
    /// The code of a command.
    Command(String),
}

pub enum Entry {
    Typed(String),
    Picked { code: String, label: String },
}

impl Default for Entry {
    fn default() -> Self {
        Self::Typed(String::new())
    }
}

impl Entry {
    pub fn text(&self) -> &str {
        let (Self::Typed(text) | Self::Picked { label: text, .. }) = self;
        text
    }

    /// An answer that is edited becomes words like any others.
    pub fn push(&mut self, letter: char) {
        if self.text().len() < LONGEST_LINE {
            *self = Self::Typed(format!("{}{letter}", self.text()));
        }
    }

    pub fn pop(&mut self) {
        let mut text = self.text().to_owned();
        text.pop();
        *self = Self::Typed(text);
    }

    /// Picks the next of some choices, each a code and a label.
    pub fn pick_next(&mut self, choices: &[(String, String)]) {
        let next = choices.iter().skip_while(|(_, label)| label != self.text()).nth(1);
        if let Some((code, label)) = next.or(choices.first()).cloned() {
            *self = Self::Picked { code, label };
        }
    }

    pub fn take(&mut self) -> Sent {
        match std::mem::take(self) {
            Self::Typed(line) => Sent::Line(line),
            Self::Picked { code, .. } => Sent::Command(code),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_picked_answer_is_sent_as_its_code_until_it_is_edited() {
        let choices = [("seconds:300", "5 minutes"), ("no", "cancel")].map(|(code, label)| (code.into(), label.into()));
        let mut entry = Entry::default();
        (0..2).for_each(|_| entry.pick_next(&choices));
        assert_eq!(entry.text(), "cancel");
        assert_eq!(entry.take(), Sent::Command("no".into()));
        entry.pick_next(&choices);
        entry.pop();
        assert_eq!(entry.take(), Sent::Line("5 minute".into()));
    }
}
