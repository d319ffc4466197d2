//! How well a voice reaches the microphone.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::endpoint::{FRAME, Meter};

// In decibels.
const LEAST_CLARITY: f32 = 15.0;
const FAINTEST: f32 = -45.0;
/// How prominent a voice is there.
const IN_QUIET: f32 = 45.0;
const IN_COMPANY: f32 = 25.0;
/// A sample this large has hit the converter's limit.
const FULL_SCALE: u16 = 32_600;
const MOST_CLIPPED: f32 = 0.003;

/// Measures of one utterance.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Signal {
    /// The level of its vowels, in decibels below full scale.
    loudness: f32,
    /// How far that is above the quiet around them.
    clarity: f32,
    /// How far it is above whatever else goes on at those ends, such as talk with gaps in it.
    prominence: f32,
    /// The share of its samples that are cut off.
    clipped: f32,
}

/// What makes a voice hard to hear.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum SignalFault {
    /// The microphone is overloaded.
    Clipping,
    /// The voice hardly rises above the room.
    Noise,
}

impl Signal {
    /// The utterance must have some quiet at its ends.
    pub fn of(utterance: &[i16]) -> Self {
        let mut meter = Meter::default();
        let levels = utterance.chunks_exact(FRAME).map(|frame| meter.decibels(frame)).sorted_by(f32::total_cmp);
        // A clip's end is padded with a silence that no room has.
        let levels = levels.filter(|level| *level > -120.0).collect_vec();
        let at = |per_cent: usize| levels.get(levels.len() * per_cent / 100).copied().unwrap_or(FAINTEST);
        let clipped = utterance.iter().filter(|sample| sample.unsigned_abs() >= FULL_SCALE).count();
        Self {
            loudness: at(95),
            clarity: at(95) - at(5),
            prominence: at(95) - at(20),
            clipped: clipped as f32 / utterance.len().max(1) as f32,
        }
    }

    /// How much else is in the sound: from 0 in a quiet room to 1 with others talking near by.
    pub(crate) fn din(self) -> f32 {
        ((IN_QUIET - self.prominence) / (IN_QUIET - IN_COMPANY)).clamp(0.0, 1.0)
    }

    /// What is wrong with it, if anything is.
    pub fn fault(self) -> Option<SignalFault> {
        if self.clipped > MOST_CLIPPED {
            Some(SignalFault::Clipping)
        } else {
            (self.clarity < LEAST_CLARITY).then_some(SignalFault::Noise)
        }
    }

    pub(crate) fn loudness(self) -> f32 {
        self.loudness
    }

    /// Whether more gain would do it good.
    pub fn is_faint(self) -> bool {
        self.loudness < FAINTEST
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn noise_and_clipping_are_told_from_a_good_signal() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut fault = |room: i32, voice: i32| {
            let amplitudes = [room, voice, room].into_iter().flat_map(|amplitude| [amplitude; 50 * FRAME]);
            let samples = amplitudes.map(|amplitude| random.i32(-amplitude..=amplitude).clamp(-32_768, 32_767) as i16);
            Signal::of(&samples.collect_vec()).fault()
        };
        let faults = [fault(300, 9_000), fault(3_000, 9_000), fault(300, 40_000)];
        assert_eq!(faults, [None, Some(SignalFault::Noise), Some(SignalFault::Clipping)]);
    }
}
