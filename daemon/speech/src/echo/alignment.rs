//! Keeps the speaker's sound in step with the microphone's, to a fraction of a sample.
//!
//! The canceller finds the room's delay by itself, but must learn everything again whenever that slips. It slips at the
//! start of each line, which no card times exactly, and all the time if two cards' clocks differ. Both are measured here,
//! by how the correlation of the two sounds moves from one half second to another.

use std::f32::consts::PI;
use std::sync::Arc;

use realfft::num_complex::Complex32;
use realfft::{ComplexToReal, RealFftPlanner, RealToComplex};
use sonora_aec3::common::BLOCK_SIZE;

use crate::audio::RATE;

// In samples.
const WINDOW: usize = 8_192;
const LONGEST_DELAY: usize = RATE * 3 / 10;
/// The speaker's sound is read so far ahead, as the canceller cannot cancel what it has not been given yet.
const LEAD: isize = RATE as isize / 50;
/// How far the start of a line may be from where it is thought to be, and how far two clocks may part in a window.
const MOST_SLIP: isize = RATE as isize / 25;
const MOST_DRIFT: isize = 4;
const MOST_STEP: f32 = 0.2;
/// A peak of a correlation stands out if it is so many times the mean.
const STANDING_OUT: f32 = 20.0;
/// How much of the earlier windows is kept with each new one.
const PATH_KEPT: f32 = 0.7;
const DRIFT_KEPT: f32 = 0.99;
/// The samples on each side that one between two others is made from.
const REACH: isize = 4;

type Spectrum = Vec<Complex32>;

pub struct Alignment {
    forward: Arc<dyn RealToComplex<f32>>,
    inverse: Arc<dyn ComplexToReal<f32>>,
    window: Vec<f32>,
    /// The correlation in the window before, and how it has moved between windows, summed up.
    last: Option<Spectrum>,
    movement: Spectrum,
    /// The correlation as it is when the two are in step, once an echo has been found.
    path: Option<Spectrum>,
    /// How much further the speaker gets with each of the microphone's samples.
    drift: f32,
    /// A place in this line, and how far the speaker was ahead there. `None` during the line's first window.
    slip: Option<(isize, f32)>,
}

impl Default for Alignment {
    fn default() -> Self {
        let mut planner = RealFftPlanner::new();
        let (forward, inverse) = (planner.plan_fft_forward(2 * WINDOW), planner.plan_fft_inverse(2 * WINDOW));
        let movement = forward.make_output_vec();
        Self { forward, inverse, window: Vec::new(), last: None, movement, path: None, drift: 0.0, slip: None }
    }
}

impl Alignment {
    /// For a new line. What is known of the room and the clocks stays.
    pub fn start_over(&mut self) {
        self.window.clear();
        (self.last, self.slip) = (None, None);
    }

    pub fn is_known(&self) -> bool {
        self.slip.is_some()
    }

    pub fn has_found_an_echo(&self) -> bool {
        self.path.is_some()
    }

    fn slip_at(&self, position: isize) -> f32 {
        self.slip.map_or(0.0, |(known, slip)| slip + self.drift * (position - known) as f32)
    }

    /// What the canceller must be given with the microphone's block at `position`.
    pub fn block(&self, played: &[i16], position: isize) -> [f32; BLOCK_SIZE] {
        let slip = self.slip_at(position);
        let sinc = |x: f32| if x == 0.0 { 1.0 } else { (PI * x).sin() / (PI * x) };
        let weight = |tap: isize| tap as f32 - (slip - slip.floor());
        let taps =
            Vec::from_iter((1 - REACH..=REACH).map(|tap| (tap, sinc(weight(tap)) * sinc(weight(tap) / REACH as f32))));
        let start = position + LEAD + slip.floor() as isize;
        std::array::from_fn(|index| {
            taps.iter().map(|(tap, weight)| weight * sample(played, start + index as isize + tap)).sum()
        })
    }

    /// Takes more of the microphone's sound, which begins at `position` of the speaker's.
    pub fn study(&mut self, heard: &[i16], played: &[i16], position: isize) {
        for (heard, end) in heard.iter().zip(position + 1..) {
            self.window.push(f32::from(*heard));
            if self.window.len() == WINDOW {
                let played = (end - WINDOW as isize..end).map(|index| sample(played, index + LEAD)).collect();
                let heard = std::mem::take(&mut self.window);
                self.follow(self.correlation(heard, played), end - WINDOW as isize / 2);
            }
        }
    }

    fn follow(&mut self, correlation: Spectrum, middle: isize) {
        let expected = self.slip_at(middle);
        let slip = match self.path.as_ref().and_then(|path| self.lag(&against(&correlation, path), MOST_SLIP)) {
            Some(measured) if !self.is_known() => measured,
            // Within a line it is followed gently, as a player's voice disturbs the measure.
            Some(measured) => expected + ((measured - expected) / 2.0).clamp(-MOST_STEP, MOST_STEP),
            None => expected,
        };
        self.slip = Some((middle, slip));
        let delay_in = |correlation: &Spectrum| self.peak(correlation, -(LONGEST_DELAY as isize)..=0);
        let Some(delay) = delay_in(&correlation) else {
            self.last = None;
            return;
        };
        // Two voices match by chance now and then, but not twice running at one delay.
        let is_confirmed = |last: &Spectrum| delay_in(last).is_some_and(|before| (before - delay).abs() <= MOST_DRIFT);
        if self.path.is_none() && !self.last.as_ref().is_some_and(is_confirmed) {
            self.last = Some(correlation);
            return;
        }
        let path = self.path.get_or_insert_with(|| self.forward.make_output_vec());
        for ((known, new), turn) in path.iter_mut().zip(&correlation).zip(turns(slip)) {
            *known = *known * PATH_KEPT + new * turn;
        }
        if let Some(last) = &self.last {
            let moved = against(&correlation, last);
            self.movement.iter_mut().zip(moved).for_each(|(sum, moved)| *sum = *sum * DRIFT_KEPT + moved);
            self.drift = self.lag(&self.movement, MOST_DRIFT).map_or(self.drift, |lag| lag / WINDOW as f32);
        }
        self.last = Some(correlation);
    }

    /// Its frequencies count nearly alike, which makes a sharp peak of an echo. Delays that no room has are left out.
    fn correlation(&self, heard: Vec<f32>, played: Vec<f32>) -> Spectrum {
        let mut both = against(&self.spectrum(heard), &self.spectrum(played));
        both.iter_mut().for_each(|bin| *bin /= (bin.norm() + 1.0).powf(0.8) * WINDOW as f32);
        let mut by_delay = self.by_delay(&both);
        by_delay.truncate(LONGEST_DELAY);
        self.spectrum(by_delay)
    }

    /// How far ahead a correlation puts the first of its sounds, in whole samples, if one such lead stands out.
    fn peak(&self, spectrum: &Spectrum, leads: std::ops::RangeInclusive<isize>) -> Option<isize> {
        let by_delay = self.by_delay(spectrum);
        let height = |lead: &isize| by_delay[(-lead).rem_euclid(by_delay.len() as isize) as usize].abs();
        let mean = by_delay.iter().map(|value| value.abs()).sum::<f32>() / LONGEST_DELAY as f32;
        leads.max_by(|a, b| height(a).total_cmp(&height(b))).filter(|lead| height(lead) > STANDING_OUT * mean)
    }

    /// The lead of up to `most` samples that stands out, to a hundredth of a sample.
    fn lag(&self, spectrum: &Spectrum, most: isize) -> Option<f32> {
        let height = |lead: f32| spectrum.iter().zip(turns(lead)).map(|(bin, turn)| (bin * turn).re).sum::<f32>();
        let nearer =
            |lead: f32, step: f32| if height(lead + step) > height(lead - step) { lead + step } else { lead - step };
        Some((1..8).map(|halvings| 0.5f32.powi(halvings)).fold(self.peak(spectrum, -most..=most)? as f32, nearer))
    }

    fn spectrum(&self, mut sound: Vec<f32>) -> Spectrum {
        let mut spectrum = self.forward.make_output_vec();
        sound.resize(2 * WINDOW, 0.0);
        self.forward.process(&mut sound, &mut spectrum).expect("both have the planned lengths");
        spectrum
    }

    fn by_delay(&self, spectrum: &Spectrum) -> Vec<f32> {
        let (mut spectrum, mut values) = (spectrum.clone(), self.inverse.make_output_vec());
        (spectrum[0].im, spectrum[WINDOW].im) = (0.0, 0.0);
        self.inverse.process(&mut spectrum, &mut values).expect("both have the planned lengths");
        values
    }
}

fn sample(played: &[i16], index: isize) -> f32 {
    usize::try_from(index).ok().and_then(|index| played.get(index)).map_or(0.0, |sample| f32::from(*sample))
}

/// The spectrum of the correlation of two sounds.
fn against(one: &Spectrum, other: &Spectrum) -> Spectrum {
    one.iter().zip(other).map(|(one, other)| one * other.conj()).collect()
}

/// What each frequency is multiplied by to delay a sound by so many samples.
fn turns(delay: f32) -> impl Iterator<Item = Complex32> {
    (0..=WINDOW).map(move |bin| Complex32::cis(-PI * delay * bin as f32 / WINDOW as f32))
}
