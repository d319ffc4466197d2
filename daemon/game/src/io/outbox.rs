use std::time::Duration;

use super::{Effect, Filing, LibraryTask, Line};
use crate::message::Message;
use crate::settings::Spelling;

/// The present step: its time, and the effects that it has had so far. Messages become words here, and nowhere else.
#[derive(Clone, Default)]
pub struct Outbox {
    pub now: Duration,
    pub today: Option<jiff::civil::Date>,
    pub spelling: Spelling,
    effects: Vec<Effect>,
    open_filings: usize,
    is_afterthought: bool,
}

impl Outbox {
    pub fn push(&mut self, effect: Effect) {
        if let Effect::File(_) = effect {
            self.open_filings += 1;
        }
        self.effects.push(effect);
    }

    pub fn file(&mut self, task: LibraryTask) {
        self.push(Effect::File(Filing::Library(task)));
    }

    pub fn words(&self, message: &impl Message) -> String {
        message.words(self.spelling)
    }

    pub fn say(&mut self, message: impl Message) {
        self.push(Effect::Say(Line { text: self.words(&message), importance: message.importance() }));
    }

    /// Says something that adds to the last words, so that "repeat" still has those.
    pub fn add(&mut self, message: impl Message) {
        self.is_afterthought = self.lines().count() == 0;
        self.say(message);
    }

    /// Whether this step's words only add to those before.
    pub fn is_afterthought(&self) -> bool {
        self.is_afterthought
    }

    pub fn lines(&self) -> impl Iterator<Item = &Line> {
        self.effects.iter().filter_map(|effect| if let Effect::Say(line) = effect { Some(line) } else { None })
    }

    pub fn moves_made(&self) -> usize {
        self.effects.iter().filter(|effect| matches!(effect, Effect::Moved(_))).count()
    }

    pub fn note_filed(&mut self) {
        self.open_filings = self.open_filings.saturating_sub(1);
    }

    pub fn awaits_files(&self) -> bool {
        self.open_filings > 0
    }

    /// The filings, and a stop, which nothing may keep waiting.
    pub fn take_pressing(&mut self) -> Vec<Effect> {
        self.effects.extract_if(.., |effect| matches!(effect, Effect::File(_) | Effect::Stop)).collect()
    }

    pub fn take(&mut self) -> Vec<Effect> {
        self.is_afterthought = false;
        std::mem::take(&mut self.effects)
    }
}
