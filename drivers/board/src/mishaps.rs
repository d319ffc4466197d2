//! The steps and the pieces that have been lost lately, which tell when a board wants calibrating again.

use serde::{Deserialize, Serialize};

/// So many carries count as lately. That is about four games with their set-ups.
const LATELY: u32 = 500;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Mishap {
    LostSteps,
    DroppedPiece,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Mishaps {
    /// Since the last calibration.
    pub carries: u32,
    /// Each with the count of carries at the time.
    recent: Vec<(u32, Mishap)>,
}

impl Mishaps {
    pub fn note_carry(&mut self) {
        self.carries = self.carries.saturating_add(1);
        self.recent.retain(|(carries, _)| self.carries.saturating_sub(*carries) < LATELY);
    }

    /// One carry has one mishap at most, as a piece that lost steps have put beside its reed seems dropped too.
    pub fn note(&mut self, mishap: Mishap) {
        if self.recent.last().is_none_or(|(carries, _)| *carries != self.carries) {
            self.recent.push((self.carries, mishap));
        }
    }

    /// The carries that count, and how many of them lost steps and dropped their piece.
    pub fn lately(&self) -> (u32, u32, u32) {
        let count = |kind| self.recent.iter().filter(|(_, mishap)| *mishap == kind).count() as u32;
        (self.carries.min(LATELY), count(Mishap::LostSteps), count(Mishap::DroppedPiece))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_mishap_counts_once_and_is_forgotten_in_time() {
        let mut mishaps = Mishaps::default();
        mishaps.note_carry();
        mishaps.note(Mishap::LostSteps);
        mishaps.note(Mishap::DroppedPiece);
        assert_eq!(mishaps.lately(), (1, 1, 0));
        (0..LATELY).for_each(|_| mishaps.note_carry());
        assert_eq!(mishaps.lately(), (LATELY, 0, 0));
    }
}
