//! "Stop" cannot wait for a silence, which the motors would not allow anyway. The last second is searched for it, again
//! and again.

use crate::audio::{RATE, Resampler, to_f32, to_i16};

/// The searches in a second, and the fewest strides between two that are worth one.
const STRIDES: usize = 5;
const FEWEST_STRIDES: usize = 2;

#[derive(Default)]
pub struct StopWindow(Vec<i16>);

impl StopWindow {
    /// Takes more sound at `rate`, and returns whether `spots` finds the word. That is given sound at the usual rate.
    pub fn feed(&mut self, samples: &[i16], rate: usize, spots: impl FnOnce(&[i16]) -> bool) -> bool {
        let (Self(window), stride) = (self, rate / STRIDES);
        let strides_before = window.len() / stride;
        window.extend(samples);
        if window.len() / stride <= strides_before.max(FEWEST_STRIDES - 1) {
            return false;
        }
        let converted = Resampler::new(rate, RATE).map(|it| it.convert(window.iter().copied().map(to_f32)));
        let is_spotted = converted.is_ok_and(|sound| spots(&Vec::from_iter(sound.into_iter().map(to_i16))));
        let kept = if is_spotted { 0 } else { (STRIDES - 1) * stride };
        window.drain(..window.len().saturating_sub(kept));
        is_spotted
    }
}
