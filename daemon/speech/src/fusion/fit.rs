//! Finds the weights under which labelled utterances are likeliest.

use cyberchess_game::command::Command;
use cyberchess_game::words::Expectation;
use strum::VariantArray;

use super::candidates::{Candidate, Feature, candidates};
use super::meaning::Meaning;
use super::weights::softmax;
use super::{Evidence, Weights};

const ROUNDS: usize = 600;
const STEP: f32 = 0.5;
const MOMENTUM: f32 = 0.9;
/// Pulls weights towards zero. Other voices differ from those that were fitted, so less certainty travels better.
const SHRINKAGE: f32 = 3e-4;
/// A player says far more legal moves than anything else, and the sets for fitting hold as many of the rest. A
/// "stop" counts as much.
const WORTH_OF_A_MOVE: f32 = 4.0;

struct Example {
    candidates: Vec<Candidate>,
    right: Vec<bool>,
    worth: f32,
}

/// Fits to utterances, each with what was expected and the words that were said. Talk has none.
pub fn fit<'a>(examples: impl IntoIterator<Item = (Evidence, &'a Expectation, Option<&'a str>)>) -> Weights {
    let prepare = |(evidence, expectation, said): (Evidence, &Expectation, Option<&str>)| {
        let candidates = candidates(&evidence, expectation);
        let meant = said.map_or(Meaning::Talk, |words| Meaning::of(words, expectation));
        let right = right_ones(&candidates, &meant);
        let is_vital = !meant.moves().is_empty() || meant == Meaning::Command(Command::Stop);
        Example { candidates, right, worth: if is_vital { WORTH_OF_A_MOVE } else { 1.0 } }
    };
    let examples: Vec<Example> = examples.into_iter().map(prepare).collect();
    let worth_of_all: f32 = examples.iter().map(|example| example.worth).sum();
    let mut weights = vec![0.0; Feature::VARIANTS.len()];
    let mut velocity = weights.clone();
    for _ in 0..ROUNDS {
        velocity.iter_mut().for_each(|speed| *speed *= MOMENTUM);
        for Example { candidates, right, worth } in &examples {
            let weighted = |(feature, value): &(Feature, f32)| weights[*feature as usize] * value;
            let probabilities =
                softmax(candidates.iter().map(|each| each.features.iter().map(weighted).sum()).collect());
            let found: f32 =
                probabilities.iter().zip(right).map(|(probability, right)| probability * f32::from(*right)).sum();
            for ((candidate, probability), right) in candidates.iter().zip(probabilities).zip(right) {
                let pull = (f32::from(*right) * probability / found.max(1e-30) - probability) * worth / worth_of_all;
                candidate.features.iter().for_each(|(feature, value)| velocity[*feature as usize] += pull * value);
            }
        }
        for (weight, speed) in weights.iter_mut().zip(&mut velocity) {
            *speed -= SHRINKAGE * *weight;
            *weight += STEP * *speed;
        }
    }
    let rounded = weights.into_iter().map(|weight| (weight * 1_000.0).round() / 1_000.0);
    Weights(Feature::VARIANTS.iter().copied().zip(rounded).filter(|(_, weight)| *weight != 0.0).collect())
}

fn right_ones(candidates: &[Candidate], meant: &Meaning) -> Vec<bool> {
    let is_right = |candidate: &Candidate| match (&candidate.meaning, meant) {
        (Meaning::Illegal(_), Meaning::Illegal(_)) => true,
        (heard, _) if !meant.moves().is_empty() => meant.moves().iter().all(|legal| heard.moves().contains(legal)),
        (heard, _) => heard == meant || (heard.is_talk() && meant.is_talk()),
    };
    let any = candidates.iter().any(is_right);
    // If no recogniser has come up with the words, nothing tells them from talk.
    let is_unknown = |candidate: &Candidate| candidate.meaning == Meaning::Missed || candidate.meaning.is_talk();
    candidates.iter().map(|candidate| if any { is_right(candidate) } else { is_unknown(candidate) }).collect()
}
