//! How loud each frame of an utterance is beside its loudest. With that the phone network can pass over fainter talk.
//!
//! `tools/speech/train.py` computes the same figures for training.

/// The samples that one frame of the encoder is centred on: how many, and where those of the first frame begin.
const FRAME: usize = 384;
const FRAME_START: usize = 256;
/// Each figure is for the loudest frame within so many on either side, as a soft sound may belong to a loud word.
const REACHES: [usize; 3] = [0, 4, 12];
/// In decibels. Anything fainter is silence.
const FAINTEST: f32 = -40.0;

/// The figures for each of so many frames: 1 for the loudest, and 1 less for every 10 dB below it.
pub fn of_frames(samples: &[f32], frames: usize) -> Vec<[f32; REACHES.len()]> {
    let decibels = |frame: &[f32]| 10.0 * (frame.iter().map(|it| it * it).sum::<f32>() / FRAME as f32 + 1e-10).log10();
    let centred = samples.get(FRAME_START..).unwrap_or_default();
    let levels = Vec::from_iter(centred.chunks_exact(FRAME).take(frames).map(decibels));
    let loudest = |levels: &[f32]| levels.iter().copied().fold(f32::MIN, f32::max);
    let peak = loudest(&levels);
    let figure = |frame: usize, reach: usize| {
        let around = &levels[frame.saturating_sub(reach)..levels.len().min(frame + reach + 1)];
        (loudest(around) - peak).max(FAINTEST) / 10.0 + 1.0
    };
    (0..levels.len()).map(|frame| REACHES.map(|reach| figure(frame, reach))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_soft_frame_beside_a_loud_one_is_told_from_one_that_is_far_from_any() {
        let samples = [vec![0.0; FRAME_START], vec![0.5; FRAME], vec![0.05; 20 * FRAME]].concat();
        let figures = of_frames(&samples, 21);
        let rounded = [0, 2, 10, 20].map(|frame| figures[frame].map(f32::round));
        assert_eq!(rounded, [[1.0, 1.0, 1.0], [-1.0, 1.0, 1.0], [-1.0, -1.0, 1.0], [-1.0, -1.0, -1.0]]);
    }
}
