//! What the voice and the ears must know of each other: what the speaker has played when, and whether a player speaks.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use crate::audio::RATE;
use crate::echo::Played;

/// A player keeps the floor for so long without more sound, so that a microphone that stalls cannot silence the board.
const GRACE: Duration = Duration::from_millis(700);

/// Who is speaking. The voice and the listener each have a clone.
#[derive(Clone, Default)]
pub struct Floor(Arc<Mutex<State>>);

#[derive(Default)]
pub(crate) struct State {
    /// The batches of lines that are not yet through.
    pub pending: usize,
    /// The line that is sounding, or that sounded last.
    pub line: String,
    /// The last unbroken stretch of the speaker's sound: its number, when it began, and as much as is known.
    stretch: u64,
    began: Option<Instant>,
    samples: Vec<i16>,
    players_until: Option<Instant>,
}

impl Floor {
    pub(crate) fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The board's line that is sounding.
    pub fn line(&self) -> Option<String> {
        let state = self.state();
        (state.pending > 0).then(|| state.line.clone())
    }

    /// Whether the board's voice is sounding, or about to.
    pub fn is_the_boards(&self) -> bool {
        self.state().pending > 0
    }

    pub(crate) fn is_a_players(&self) -> bool {
        self.state().players_until.is_some_and(|until| Instant::now() < until)
    }

    pub(crate) fn give_to_a_player(&self, is_speaking: bool) {
        self.state().players_until = is_speaking.then(|| Instant::now() + GRACE);
    }
}

impl State {
    pub fn begin_stretch(&mut self, now: Instant) {
        (self.stretch, self.began, self.samples) = (self.stretch + 1, Some(now), Vec::new());
    }

    pub fn will_play(&mut self, samples: &[i16]) {
        self.samples.extend(samples);
    }

    pub fn cut_short(&mut self, unplayed: usize) {
        self.samples.truncate(self.samples.len().saturating_sub(unplayed));
    }

    /// The speaker's sound, for a microphone's that began at `captured`.
    pub fn played(&self, captured: Instant) -> Played<'_> {
        let began = self.began.unwrap_or(captured);
        let seconds = captured.saturating_duration_since(began).as_secs_f64()
            - began.saturating_duration_since(captured).as_secs_f64();
        Played { number: self.stretch, samples: &self.samples, position: (seconds * RATE as f64) as isize }
    }
}
