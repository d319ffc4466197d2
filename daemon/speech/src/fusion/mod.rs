//! Turns the recognisers' readings into one probability for each thing that may have been meant, and decides.
//!
//! Each candidate gets a score that is linear in a few features, and a softmax makes probabilities of the scores. The
//! weights in `weights.json` are fitted by `examples/calibrate.rs`: one set for all the recognisers, one for the
//! phones alone, and one for PocketSphinx alone.

mod addressee;
mod candidates;
mod decision;
mod evidence;
mod fit;
mod habits;
mod meaning;
mod ranking;
mod retelling;
mod rhymes;
mod weights;

use std::sync::LazyLock;

use cyberchess_game::words::Expectation;
pub use evidence::Evidence;
pub use fit::fit;
pub use habits::Habits;
use itertools::Itertools;
use serde::{Deserialize, Serialize};
pub use weights::Weights;

use crate::Verdict;
use crate::moonshine::Readings;

/// The content of `weights.json`.
#[derive(Serialize, Deserialize)]
pub struct Calibration {
    /// For all the recognisers.
    pub all: Weights,
    /// For the phones, before the slower recognisers have run.
    pub phones_alone: Weights,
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
            Some(Readings { text: Some(_), .. }) => &self.all,
            Some(_) => &self.phones_alone,
            None => &self.sphinx_alone,
        };
        let candidates = candidates::candidates(evidence, expectation);
        let odds = weights.probabilities(&candidates).into_iter().zip(candidates);
        let odds = decision::Odds(odds.sorted_by(|a, b| b.0.total_cmp(&a.0)).collect());
        let first = decision::decide(&odds, evidence, expectation);
        let verdict = retelling::reconsider(first, &odds, evidence, expectation);
        addressee::keep_out_of_talk(verdict, &odds, evidence, expectation)
    }

    /// The verdict by the phones alone, if the slower recognisers would be wasted on it.
    pub fn settle_early(&self, evidence: &Evidence, expectation: &Expectation) -> Option<Verdict> {
        let may_hail = evidence.moonshine.as_ref()?.may_hail;
        let verdict = self.decide(evidence, expectation);
        (verdict.is_beyond_doubt() && (verdict.heard.is_some() || !may_hail)).then_some(verdict)
    }
}
