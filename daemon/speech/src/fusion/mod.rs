//! Turns the recognisers' readings into one probability for each thing that may have been meant, and decides.
//!
//! Each candidate gets a score that is linear in a few features, and a softmax makes probabilities of the scores. The
//! weights in `weights.json` are fitted by `examples/calibrate.rs`: one set for both recognisers, one for them
//! without Moonshine's decoder, and one for PocketSphinx alone.

mod candidates;
mod decision;
mod fit;

use std::collections::BTreeMap;
use std::sync::LazyLock;

use candidates::{Candidate, Feature};
pub use fit::fit;
use serde::{Deserialize, Serialize};
use shakmaty::Chess;

use crate::Verdict;
use crate::moonshine::Readings;
use crate::recogniser::Reading;

/// All that the recognisers make of one utterance.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Evidence {
    pub(crate) seconds: f32,
    pub(crate) sphinx: Reading,
    pub(crate) moonshine: Option<Readings>,
}

impl Evidence {
    /// What there would be without Moonshine.
    #[must_use]
    pub fn sphinx_alone(self) -> Self {
        Self { moonshine: None, ..self }
    }

    /// What there is before Moonshine's decoder has run.
    #[must_use]
    pub fn without_decoder(self) -> Self {
        Self { moonshine: self.moonshine.map(|readings| Readings { text: None, ..readings }), ..self }
    }
}

/// What each feature counts for.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Weights(BTreeMap<Feature, f32>);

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

impl Weights {
    fn probabilities(&self, candidates: &[Candidate]) -> Vec<f32> {
        let weighted = |(feature, value): &(Feature, f32)| self.0.get(feature).map_or(0.0, |weight| weight * value);
        let scores: Vec<f32> =
            candidates.iter().map(|candidate| candidate.features.iter().map(weighted).sum()).collect();
        let top = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        let total: f32 = scores.iter().map(|score| (score - top).exp()).sum();
        scores.iter().map(|score| (score - top).exp() / total).collect()
    }
}

impl Calibration {
    /// The verdict on all the evidence that there is.
    pub fn decide(&self, evidence: &Evidence, position: &Chess) -> Verdict {
        let weights = match &evidence.moonshine {
            Some(Readings { text: Some(_), .. }) => &self.both,
            Some(_) => &self.without_decoder,
            None => &self.sphinx_alone,
        };
        decision::decide(evidence, position, weights)
    }
}
