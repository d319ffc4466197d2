//! The latest of what the board's voice was given, for pages to play.

use std::collections::VecDeque;
use std::sync::Arc;

use serde::Serialize;
use tokio::sync::OnceCell;

/// More than the longest answer has.
const KEPT: usize = 24;

#[derive(Serialize)]
pub struct Spoken {
    number: u64,
    /// The number of the first of those that came with it.
    batch: u64,
    pub kind: String,
    pub text: String,
    /// It is made once, when a page first asks.
    #[serde(skip)]
    pub sound: OnceCell<Vec<i16>>,
}

#[derive(Default)]
pub struct Script(VecDeque<Arc<Spoken>>);

impl Script {
    pub fn add(&mut self, utterances: Vec<(String, String)>) {
        let batch = self.0.back().map_or(1, |last| last.number + 1);
        let spoken = |(number, (kind, text))| Arc::new(Spoken { number, batch, kind, text, sound: OnceCell::new() });
        self.0.extend((batch..).zip(utterances).map(spoken));
        self.0.drain(..self.0.len().saturating_sub(KEPT));
    }

    pub fn find(&self, number: u64) -> Option<Arc<Spoken>> {
        self.0.iter().find(|spoken| spoken.number == number).cloned()
    }

    pub fn as_json(&self) -> String {
        serde_json::json!(Vec::from_iter(self.0.iter().map(Arc::as_ref))).to_string()
    }
}
