//! Judges moves and games by Lichess's formulas, so that the figures mean what players are used to.

use serde::Serialize;

use super::Score;
use super::score::chances_with;

/// What is wrong with a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "these are the terms of chess")]
pub enum Verdict {
    Inaccuracy,
    Mistake,
    Blunder,
}

/// The verdict on a move that takes its player from `before` to `after`.
pub fn verdict(before: Score, after: Score) -> Option<Verdict> {
    // A mate matters less, the more one-sided the game is without it.
    let by_margin = |margin| match margin {
        1_000.. => Verdict::Inaccuracy,
        701.. => Verdict::Mistake,
        _ => Verdict::Blunder,
    };
    match (before, after) {
        (Score::Lead(before), Score::Lead(after)) => match chances_with(before) - chances_with(after) {
            15.0.. => Some(Verdict::Blunder),
            10.0.. => Some(Verdict::Mistake),
            5.0.. => Some(Verdict::Inaccuracy),
            _ => None,
        },
        (Score::Lead(_), Score::IsMated(_)) => Some(by_margin(-before.lead())),
        (Score::Mates(_), Score::Lead(_) | Score::IsMated(_)) => Some(by_margin(after.lead())),
        (Score::IsMated(_), _) | (_, Score::Mates(_)) => None,
    }
}

/// From 0 to 100, for a move that costs its player so many points of their chances.
pub fn move_accuracy(lost: f32) -> f32 {
    (103.166_8 * (-0.043_544_15 * lost.max(0.0)).exp() - 3.166_9 + 1.0).clamp(0.0, 100.0)
}

/// How much each ply counts, given one side's chances in each position: the more they swing, the more.
pub fn weights(chances: &[f32]) -> Vec<f32> {
    let plies = chances.len().saturating_sub(1);
    let size = (plies / 10).clamp(2, 8).min(chances.len());
    let weight = |ply: usize| {
        let window = &chances[(ply + 2).saturating_sub(size)..][..size];
        let mean = window.iter().sum::<f32>() / size as f32;
        let variance = window.iter().map(|chances| (chances - mean).powi(2)).sum::<f32>() / size as f32;
        variance.sqrt().clamp(0.5, 12.0)
    };
    (0..plies).map(weight).collect()
}

/// A player's accuracy, from that of each of their moves and its weight.
pub fn game_accuracy(moves: &[(f32, f32)]) -> Option<f32> {
    let total_weight: f32 = moves.iter().map(|(_, weight)| weight).sum();
    let weighted = moves.iter().map(|(accuracy, weight)| accuracy * weight).sum::<f32>() / total_weight;
    let harmonic = moves.len() as f32 / moves.iter().map(|(accuracy, _)| accuracy.max(1.0).recip()).sum::<f32>();
    (!moves.is_empty()).then(|| weighted.midpoint(harmonic))
}

#[cfg(test)]
mod tests {
    use Score::{IsMated, Lead, Mates};
    use Verdict::{Blunder, Inaccuracy, Mistake};

    use super::*;

    #[test]
    fn chances_are_those_that_lichess_gives() {
        let shown =
            [Lead(0), Lead(100), Lead(5_000), Mates(3), IsMated(1)].map(|score| format!("{:.1}", score.chances()));
        assert_eq!(shown, ["50.0", "59.1", "97.5", "97.5", "2.5"]);
    }

    #[test]
    fn verdicts_change_at_lichesss_thresholds() {
        for (before, after, expected) in [
            (Lead(0), Lead(-54), None),
            (Lead(0), Lead(-55), Some(Inaccuracy)),
            (Lead(0), Lead(-111), Some(Mistake)),
            (Lead(0), Lead(-169), Some(Blunder)),
            (Lead(-1_000), IsMated(4), Some(Inaccuracy)),
            (Lead(-701), IsMated(4), Some(Mistake)),
            (Lead(-700), IsMated(4), Some(Blunder)),
            (Mates(2), Lead(1_000), Some(Inaccuracy)),
            (Mates(2), Lead(999), Some(Mistake)),
            (Mates(2), Lead(700), Some(Blunder)),
            (Mates(2), IsMated(9), Some(Blunder)),
            (Mates(2), Mates(9), None),
            (IsMated(9), IsMated(1), None),
        ] {
            assert_eq!(verdict(before, after), expected, "{before:?} to {after:?}");
        }
    }

    #[test]
    fn accuracy_falls_with_what_is_lost_and_a_sharp_moment_counts_most() {
        assert_eq!([-3.0, 0.0, 10.0, 100.0].map(|lost| move_accuracy(lost).round()), [100.0, 100.0, 65.0, 0.0]);
        assert_eq!(weights(&[50.0, 50.0, 40.0, 90.0]), [0.5, 5.0, 12.0]);
        let accuracy = game_accuracy(&[(100.0, 1.0), (50.0, 3.0)]).unwrap();
        assert!((accuracy - f32::midpoint(62.5, 200.0 / 3.0)).abs() < 0.01, "{accuracy}");
        assert_eq!(game_accuracy(&[]), None);
    }
}
