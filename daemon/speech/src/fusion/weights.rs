use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::candidates::{Candidate, Feature};

/// What each feature counts for.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Weights(pub(super) BTreeMap<Feature, f32>);

impl Weights {
    pub(super) fn probabilities(&self, candidates: &[Candidate]) -> Vec<f32> {
        let weighted = |(feature, value): &(Feature, f32)| self.0.get(feature).map_or(0.0, |weight| weight * value);
        let scores: Vec<f32> =
            candidates.iter().map(|candidate| candidate.features.iter().map(weighted).sum()).collect();
        let top = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
        let total: f32 = scores.iter().map(|score| (score - top).exp()).sum();
        scores.iter().map(|score| (score - top).exp() / total).collect()
    }
}
