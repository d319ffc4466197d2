//! Finds the weights under which labelled utterances are likeliest.

use std::collections::BTreeMap;

use cyberchess_game::rules::uci;
use shakmaty::Chess;

use super::candidates::{Candidate, Feature, Meaning, candidates};
use super::{Evidence, Weights};
use crate::verdict::command_label;

const ROUNDS: usize = 1_500;
const STEP: f32 = 0.5;
const MOMENTUM: f32 = 0.9;
/// Pulls weights towards zero. Other voices differ from those that were fitted, so less certainty travels better.
const SHRINKAGE: f32 = 5e-4;

/// Fits to utterances, each with its position and the verdict that it deserves, as `cess hear` would print it.
pub fn fit<'a>(examples: impl IntoIterator<Item = (Evidence, &'a Chess, &'a str)>) -> Weights {
    let prepare = |(evidence, position, label)| {
        let candidates = candidates(&evidence, position);
        let right = right_ones(&candidates, label);
        (candidates, right)
    };
    let examples: Vec<(Vec<Candidate>, Vec<bool>)> = examples.into_iter().map(prepare).collect();
    let (mut weights, mut velocity) = (Weights::default(), BTreeMap::<Feature, f32>::new());
    for _ in 0..ROUNDS {
        velocity.values_mut().for_each(|speed| *speed *= MOMENTUM);
        for (candidates, right) in &examples {
            let probabilities = weights.probabilities(candidates);
            let found: f32 =
                probabilities.iter().zip(right).map(|(probability, right)| probability * f32::from(*right)).sum();
            for ((candidate, probability), right) in candidates.iter().zip(probabilities).zip(right) {
                let pull = (f32::from(*right) * probability / found.max(1e-30) - probability) / examples.len() as f32;
                candidate
                    .features
                    .iter()
                    .for_each(|(feature, value)| *velocity.entry(*feature).or_default() += pull * value);
            }
        }
        for (feature, speed) in &mut velocity {
            let weight = weights.0.entry(*feature).or_default();
            *speed -= SHRINKAGE * *weight;
            *weight += STEP * *speed;
        }
    }
    weights.0.values_mut().for_each(|weight| *weight = (*weight * 1_000.0).round() / 1_000.0);
    weights
}

fn right_ones(candidates: &[Candidate], label: &str) -> Vec<bool> {
    let is_right = |candidate: &Candidate| match &candidate.meaning {
        Meaning::Moves(moves) | Meaning::Guessed(moves) => moves.iter().any(|legal| uci(*legal) == label),
        Meaning::Illegal(_) => label == "illegal",
        Meaning::Command(command) => command_label(*command) == label,
        Meaning::Talk => label == "none",
        Meaning::Missed => false,
    };
    let any = candidates.iter().any(is_right);
    candidates
        .iter()
        .map(|candidate| if any { is_right(candidate) } else { candidate.meaning == Meaning::Missed })
        .collect()
}
