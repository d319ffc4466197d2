//! Finds whistles: one pure tone that holds its pitch.
//!
//! A voice is a ladder of harmonics, and hiss is broad, so neither has most of its power in one narrow peak for long.

use std::f32::consts::TAU;
use std::sync::Arc;

use cyberchess_game::settings::Band;
use realfft::{RealFftPlanner, RealToComplex};

use crate::audio::RATE;

/// 32 ms, with a new one every 16.
const WINDOW: usize = 512;
const HOP: usize = WINDOW / 2;
const BIN_HZ: f32 = RATE as f32 / WINDOW as f32;
/// Rumble and hum below this bin are no evidence either way.
const FIRST_BIN: usize = 4;
/// A Hann window spreads a tone over so many bins to each side.
const SPREAD: usize = 2;
/// The share of all power that the peak must have.
const PURITY: f32 = 0.8;
/// The peak's least power, that of a tone at about -60 dB.
const FAINTEST: f32 = 0.02;
/// The most that the pitch may move from one window to the next.
const STEADINESS_HZ: f32 = 50.0;
/// So many windows make a whistle, about 0.18 s, and so many without the tone end it.
const SHORTEST: usize = 10;
const GAP: usize = 8;

/// Listens to one stream.
pub struct WhistleDetector {
    fft: Arc<dyn RealToComplex<f32>>,
    hann: Vec<f32>,
    samples: Vec<i16>,
    /// The pitches of the windows that have held the tone without a break.
    held: Vec<f32>,
    /// While a whistle that has been reported goes on: the windows since it was last there.
    missing_for: Option<usize>,
}

impl Default for WhistleDetector {
    fn default() -> Self {
        Self {
            fft: RealFftPlanner::new().plan_fft_forward(WINDOW),
            hann: (0..WINDOW).map(|index| 0.5 - 0.5 * (TAU * index as f32 / WINDOW as f32).cos()).collect(),
            samples: Vec::new(),
            held: Vec::new(),
            missing_for: None,
        }
    }
}

impl WhistleDetector {
    /// Takes more sound, and returns the pitch of each whistle within `band` that begins in it.
    pub fn feed(&mut self, samples: &[i16], band: Band) -> Vec<f32> {
        self.samples.extend(samples);
        let tones: Vec<_> = self.samples.windows(WINDOW).step_by(HOP).map(|window| self.tone_in(window)).collect();
        self.samples.drain(..tones.len() * HOP);
        let in_band = |pitch: &f32| band.hertz().contains(&(pitch.round() as u16));
        tones.into_iter().filter_map(|tone| self.follow(tone.filter(in_band))).collect()
    }

    /// Whether the last whistle is still going on.
    pub fn is_whistling(&self) -> bool {
        self.missing_for.is_some()
    }

    fn follow(&mut self, tone: Option<f32>) -> Option<f32> {
        if let Some(missing_for) = self.missing_for {
            self.missing_for = Some(if tone.is_some() { 0 } else { missing_for + 1 }).filter(|windows| *windows < GAP);
            return None;
        }
        if tone.zip(self.held.last()).is_none_or(|(pitch, last)| (pitch - last).abs() > STEADINESS_HZ) {
            self.held.clear();
        }
        self.held.extend(tone);
        (self.held.len() == SHORTEST).then(|| {
            self.missing_for = Some(0);
            self.held.drain(..).sum::<f32>() / SHORTEST as f32
        })
    }

    /// The pitch, if the window holds little but one tone.
    fn tone_in(&self, window: &[i16]) -> Option<f32> {
        let weigh = |(sample, weight): (&i16, &f32)| f32::from(*sample) / 32_768.0 * weight;
        let mut weighted: Vec<f32> = window.iter().zip(&self.hann).map(weigh).collect();
        let mut spectrum = self.fft.make_output_vec();
        self.fft.process(&mut weighted, &mut spectrum).ok()?;
        let power: Vec<f32> = spectrum.iter().map(|bin| bin.norm_sqr()).collect();
        let top = (FIRST_BIN..power.len() - SPREAD).max_by(|a, b| power[*a].total_cmp(&power[*b]))?;
        let bins = top - SPREAD..=top + SPREAD;
        let peak: f32 = power[bins.clone()].iter().sum();
        let is_tone = peak > FAINTEST && peak > PURITY * power[FIRST_BIN..].iter().sum::<f32>();
        is_tone.then(|| bins.map(|bin| bin as f32 * power[bin]).sum::<f32>() / peak * BIN_HZ)
    }
}

/// The band for someone whose whistles had these pitches: around their middle one, and as wide as the default.
pub fn band_around(pitches: &[f32]) -> Option<Band> {
    let mut sorted = pitches.to_vec();
    sorted.sort_by(f32::total_cmp);
    let (middle, widest) = (sorted.get(sorted.len() / 2)?, Band::WIDEST.hertz());
    let [low, high] = [0.91, 1.09].map(|share| ((middle * share) as u16).clamp(*widest.start(), *widest.end()));
    (low, high).try_into().ok()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A sum of tones with a little vibrato, over breath noise, and then a pause.
    fn sound(pitches: &[f32], seconds: f32) -> Vec<i16> {
        let mut random = fastrand::Rng::with_seed(1);
        let sample = |index: usize| {
            let time = index as f32 / RATE as f32;
            let tones = pitches.iter().map(|pitch| (TAU * pitch * time + 4.0 * (TAU * 5.0 * time).sin()).sin());
            (tones.sum::<f32>() * 3_000.0 * f32::from(time < seconds)) as i16 + random.i16(-800..800)
        };
        (0..((seconds + 0.3) * RATE as f32) as usize).map(sample).collect()
    }

    fn whistles(samples: &[i16], band: Band) -> Vec<f32> {
        let mut detector = WhistleDetector::default();
        samples.chunks(320).flat_map(|period| detector.feed(period, band)).collect()
    }

    #[test]
    fn each_whistle_counts_once_however_long() {
        let found = whistles(&[sound(&[1_550.0], 0.25), sound(&[1_750.0], 3.0)].concat(), Band::default());
        assert!(matches!(found[..], [1_535.0..1_565.0, 1_735.0..1_765.0]), "{found:?}");
    }

    #[test]
    fn a_chirp_another_pitch_and_a_sung_note_do_not() {
        for (pitches, seconds) in
            [(&[1_650.0][..], 0.1), (&[1_400.0], 1.0), (&[1_900.0], 1.0), (&[825.0, 1_650.0], 1.0)]
        {
            assert_eq!(whistles(&sound(pitches, seconds), Band::default()), [0.0; 0], "{pitches:?}");
        }
    }

    #[test]
    fn the_boards_own_chimes_and_voice_do_not_in_any_band() {
        use cyberchess_game::io::Chime;
        let chimes = [Chime::Welcome, Chime::Start, Chime::Farewell].map(crate::chimes::sound).concat();
        let voice = crate::voice::espeak::say("Queen e2? Takes e3? Resign? See, she is easy.", "en-us", 100).unwrap();
        assert_eq!(whistles(&[chimes, voice].concat(), Band::WIDEST), [0.0; 0]);
    }

    #[test]
    fn a_learnt_band_takes_that_whistle_and_no_longer_the_usual_one() {
        let band = band_around(&whistles(
            &[2_400.0, 1_200.0, 2_450.0].map(|pitch| sound(&[pitch], 0.4)).concat(),
            Band::WIDEST,
        ));
        let counts = [2_350.0, 1_650.0].map(|pitch| whistles(&sound(&[pitch], 0.4), band.unwrap()).len());
        assert_eq!(counts, [1, 0]);
    }
}
