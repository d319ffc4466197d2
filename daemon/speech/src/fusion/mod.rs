//! Turns the recognisers' readings into one probability for each thing that may have been meant, and decides.
//!
//! Each candidate gets a score that is linear in a few features, and a softmax makes probabilities of the scores. The
//! weights in `weights.json` are fitted by `examples/calibrate.rs`: one set for both recognisers, one for them
//! without Moonshine's decoder, and one for PocketSphinx alone.

mod candidates;
mod decision;
mod evidence;
mod fit;
mod meaning;
mod ranking;
mod weights;

use std::sync::LazyLock;

use cyberchess_game::words::grammar::Expectation;
pub use evidence::Evidence;
pub use fit::fit;
use serde::{Deserialize, Serialize};
pub use weights::Weights;

use crate::Verdict;
use crate::moonshine::Readings;

/// The content of `weights.json`.
#[derive(Serialize, Deserialize)]
pub struct Calibration {
    /// For both recognisers.
    pub both: Weights,
    /// For both, before Moonshine's decoder has run.
    pub without_decoder: Weights,
    /// For PocketSphinx alone.
    pub sphinx_alone: Weights,
}

pub(crate) static CALIBRATION: LazyLock<Calibration> = LazyLock::new(|| {
    serde_json::from_str(include_str!("weights.json")).expect("weights.json is written by the calibration")
});

impl Calibration {
    /// The verdict on all the evidence that there is.
    pub fn decide(&self, evidence: &Evidence, expectation: &Expectation) -> Verdict {
        let weights = match &evidence.moonshine {
            Some(Readings { text: Some(_), .. }) => &self.both,
            Some(_) => &self.without_decoder,
            None => &self.sphinx_alone,
        };
        decision::decide(evidence, expectation, weights)
    }
}
