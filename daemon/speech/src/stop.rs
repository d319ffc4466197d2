//! "Stop" cannot wait for a silence, which the motors would not allow anyway. The last second is searched for it, again
//! and again.

use itertools::Itertools;

use crate::audio::{RATE, Resampler, to_f32, to_i16};
use crate::endpoint::{FRAME, Meter};

/// The searches in a second, and the fewest strides between two that are worth one.
const STRIDES: usize = 5;
const FEWEST_STRIDES: usize = 2;

/// In decibels. A sound whose level varies by less has no word in it.
const STEADY: f32 = 3.0;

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
        let sound = Vec::from_iter(converted.into_iter().flatten().map(to_i16));
        let is_spotted = !is_steady(&sound) && spots(&sound);
        let kept = if is_spotted { 0 } else { (STRIDES - 1) * stride };
        window.drain(..window.len().saturating_sub(kept));
        is_spotted
    }
}

fn is_steady(sound: &[i16]) -> bool {
    let mut meter = Meter::default();
    let levels = sound.chunks_exact(5 * FRAME).map(|frames| meter.decibels(frames));
    levels.minmax_by(f32::total_cmp).into_option().is_none_or(|(least, most)| most - least < STEADY)
}
