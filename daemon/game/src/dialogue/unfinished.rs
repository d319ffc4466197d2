//! A sentence that has been begun. The board waits for the rest, then asks for it, and in the end lets it go.

use std::time::Duration;

use super::Dialogue;
use crate::io::{Outbox, Source};
use crate::message::GameMessage;
use crate::words::{Beginning, Missing};

/// How long the board waits before it asks.
const BREATH: Duration = Duration::from_millis(2_500);
/// "Wait" asks for more time than that.
const THOUGHT: Duration = Duration::from_secs(10);
/// How long the next words are still joined on after it has asked.
const PATIENCE: Duration = Duration::from_secs(30);

#[derive(Clone)]
pub struct Unfinished {
    beginning: Beginning,
    source: Source,
    wait: Wait,
}

#[derive(Clone, Copy)]
enum Wait {
    UntilAsking(Duration),
    UntilLapsing(Duration),
}

impl Dialogue {
    pub fn hold_beginning(&mut self, beginning: Beginning, source: Source, now: Duration) {
        let wait = Wait::UntilAsking(now + if beginning.missing == Missing::Replacement { THOUGHT } else { BREATH });
        self.unfinished = Some(Unfinished { beginning, source, wait });
    }

    /// For a beginning that the board has already asked about.
    pub fn hold_in_silence(&mut self, beginning: Beginning, source: Source, now: Duration) {
        self.unfinished = Some(Unfinished { beginning, source, wait: Wait::UntilLapsing(now + PATIENCE) });
    }

    /// The words that wait for more.
    pub fn beginning(&self) -> Option<String> {
        self.unfinished.as_ref().map(|unfinished| unfinished.beginning.words.clone())
    }

    /// Those words, if they came from there. Programs count as one place, as each `cess say` is a new one.
    pub fn beginning_by(&self, source: Source) -> Option<String> {
        let begun_by = self.unfinished.as_ref()?.source;
        let are_programs = matches!((begun_by, source), (Source::Program(_), Source::Program(_)));
        self.beginning().filter(|_| begun_by == source || are_programs)
    }

    /// Returns whether there was one.
    pub fn drop_beginning(&mut self) -> bool {
        self.unfinished.take().is_some()
    }

    pub fn beginning_deadline(&self) -> Option<Duration> {
        self.unfinished
            .as_ref()
            .map(|Unfinished { wait: Wait::UntilAsking(time) | Wait::UntilLapsing(time), .. }| *time)
    }

    /// Asks for what is missing. The second time, it drops the beginning instead.
    pub fn press_for_the_rest(&mut self, out: &mut Outbox) {
        if let Some(unfinished @ Unfinished { wait: Wait::UntilAsking(_), .. }) = self.unfinished.take() {
            out.say(GameMessage::GoOn(unfinished.beginning.clone()));
            self.unfinished = Some(Unfinished { wait: Wait::UntilLapsing(out.now + PATIENCE), ..unfinished });
        }
    }
}
