use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::candidates::{Candidate, Feature};

/// What each feature counts for.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Weights(pub(super) BTreeMap<Feature, f32>);

impl Weights {
    pub(super) fn probabilities(&self, candidates: &[Candidate]) -> Vec<f32> {
        let weighted = |(feature, value): &(Feature, f32)| self.0.get(feature).map_or(0.0, |weight| weight * value);
        let score = |candidate: &Candidate| candidate.features.iter().map(weighted).sum();
        softmax(candidates.iter().map(score).collect())
    }
}

pub fn softmax(scores: Vec<f32>) -> Vec<f32> {
    let top = scores.iter().copied().fold(f32::NEG_INFINITY, f32::max);
    let odds: Vec<f32> = scores.into_iter().map(|score| (score - top).exp()).collect();
    let total: f32 = odds.iter().sum();
    odds.into_iter().map(|odds| odds / total).collect()
}
