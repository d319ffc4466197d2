//! A long answer, which is given in parts so that it can be broken off and taken up again.

use crate::io::Outbox;
use crate::message::Report;

/// After so many parts it waits to be told to go on.
const PARTS_AT_ONCE: usize = 12;
/// Or sooner, so that they fit under the table in a small terminal.
const LETTERS_AT_ONCE: usize = 700;

#[derive(Clone)]
pub struct Recital {
    parts: Vec<String>,
    next: usize,
}

impl Recital {
    pub fn new(parts: Vec<String>) -> Self {
        Self { parts, next: 0 }
    }

    pub fn has_more(&self) -> bool {
        self.next < self.parts.len()
    }

    pub fn say_more(&mut self, out: &mut Outbox) {
        let mut letters = 0;
        for part in self.parts.iter().skip(self.next).take(PARTS_AT_ONCE) {
            if letters > 0 && letters + part.len() > LETTERS_AT_ONCE {
                break;
            }
            out.say(Report::Again(part));
            letters += part.len();
            self.next += 1;
        }
        if self.has_more() {
            out.say(Report::ThereIsMore);
        }
    }

    /// The voice was cut off in that line. If it is a part, the recital goes on from there.
    pub fn break_off(&mut self, line: &str) {
        self.next = self.parts[..self.next].iter().rposition(|part| part == line).unwrap_or(self.next);
    }
}
