//! Piper's neural voice, on rten.

use std::collections::HashMap;
use std::error::Error;
use std::num::{NonZeroU16, NonZeroU32};
use std::path::Path;
use std::sync::Arc;

use cyberchess_game::settings::Delivery;
use itertools::Itertools;
use rten::{Model, RunOptions, ThreadPool, Value};
use serde::Deserialize;

use super::espeak;
use crate::audio::{RATE, Resampler, to_i16};
use crate::models::{LARGEST_LIST, VOICE_NETWORK, VOICE_SETTINGS};

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

/// How long sounds are at the usual rate, against the speaker's own. A little slower keeps b, d and e apart.
const USUAL_LENGTH: f32 = 1.1;
/// How much the sounds and their lengths vary by chance. More is livelier, and now and then garbles a short phrase.
const LIVELINESS: [f32; 2] = [0.333, 0.0];
/// The network speaks softly.
const GAIN: f32 = 2.2;
const LOUDEST: f32 = 0.95;

/// The value in the network after which it only draws the waveform, at so many samples for each of its steps.
const OUTLINE: &str = "/dec/LeakyRelu_1_output_0";
const SAMPLES_PER_STEP: usize = 32;
/// The steps that are drawn at once, and how many more on either side have a bearing on them.
const STEPS_AT_ONCE: usize = 96;
const MARGIN: usize = 10;

#[derive(Deserialize)]
struct Settings {
    audio: Audio,
    espeak: Espeak,
    phoneme_id_map: HashMap<char, [i32; 1]>,
}

#[derive(Deserialize)]
struct Audio {
    sample_rate: usize,
}

#[derive(Deserialize)]
struct Espeak {
    voice: String,
}

pub struct Piper {
    network: Model,
    settings: Settings,
    /// One thread, which leaves the others to the ears and the gantry.
    threads: Arc<ThreadPool>,
}

impl Piper {
    pub fn load(folder: &Path) -> Result<Self> {
        let settings = serde_json::from_str(&cyberchess_files::read_text(&folder.join(VOICE_SETTINGS), LARGEST_LIST)?)?;
        let threads = Arc::new(ThreadPool::with_num_threads(1));
        Ok(Self { network: threads.run(|| Model::load_file(folder.join(VOICE_NETWORK)))?, settings, threads })
    }

    /// The sound of one phrase, at `rate` words a minute.
    pub fn say(&self, phrase: &str, rate: u16) -> Result<Vec<i16>> {
        let tempo = f32::from(rate) / f32::from(Delivery::default().rate);
        let numbers = self.numbers(phrase)?;
        let scales = vec![LIVELINESS[0], USUAL_LENGTH / tempo.min(1.0), LIVELINESS[1]];
        let inputs = vec![
            (self.network.node_id("input_lengths")?, Value::from_shape([1], vec![numbers.len() as i32])?.into()),
            (self.network.node_id("input")?, Value::from_shape([1, numbers.len()], numbers)?.into()),
            (self.network.node_id("scales")?, Value::from_shape([3], scales)?.into()),
        ];
        // The network draws its chances from its thread's generator. So a phrase always sounds the same.
        self.threads.run(|| fastrand::seed(0));
        let [outline] = self.network.run_n(inputs, [self.network.node_id(OUTLINE)?], self.options())?;
        let mut sound = Resampler::new(self.settings.audio.sample_rate, RATE)?.convert(self.waveform(outline)?);
        // Asked to hurry, the network slurs. Cutting whole periods out of its clear speech does not.
        if tempo > 1.0 {
            sound = wsola::stretch(&sound, const { NonZeroU32::new(RATE as u32).unwrap() }, NonZeroU16::MIN, tempo)?;
        }
        let gain = GAIN.min(LOUDEST / sound.iter().fold(0.0, |peak, sample| sample.abs().max(peak)));
        Ok(sound.into_iter().map(|sample| to_i16(sample * gain)).collect())
    }

    /// It is drawn in short pieces, as three seconds at once would take 150 MB.
    fn waveform(&self, outline: Value) -> Result<Vec<f32>> {
        let ([_, channels, steps], outline) = outline.into_shape_vec::<f32, 3>()?;
        let (input, output) = (self.network.node_id(OUTLINE)?, self.network.node_id("output")?);
        let mut waveform = Vec::new();
        for first in (0..steps).step_by(STEPS_AT_ONCE) {
            let wide = first.saturating_sub(MARGIN)..steps.min(first + STEPS_AT_ONCE + MARGIN);
            let piece = outline.chunks(steps).flat_map(|channel| &channel[wide.clone()]).copied().collect_vec();
            let piece = Value::from_shape([1, channels, wide.len()], piece)?;
            let [drawn] = self.network.run_n(vec![(input, piece.into())], [output], self.options())?;
            let samples = drawn.into_shape_vec::<f32, 4>()?.1.into_iter();
            waveform
                .extend(samples.skip((first - wide.start) * SAMPLES_PER_STEP).take(STEPS_AT_ONCE * SAMPLES_PER_STEP));
        }
        Ok(waveform)
    }

    fn options(&self) -> Option<RunOptions> {
        Some(RunOptions::default().with_thread_pool(Some(self.threads.clone())))
    }

    /// The network's numbers for the sounds of a phrase and for the mark that ends it, each followed by a blank.
    fn numbers(&self, phrase: &str) -> Result<Vec<i32>> {
        let sounds = espeak::sounds(phrase, &self.settings.espeak.voice)?.lines().map(str::trim).join(", ");
        let mark = phrase.trim_end_matches('"').chars().next_back().filter(|last| ".?!".contains(*last)).unwrap_or(',');
        let number = |symbol| self.settings.phoneme_id_map.get(&symbol).copied();
        let symbols = format!("^{sounds}{mark}");
        let with_blanks = symbols.chars().filter_map(|symbol| Some([number(symbol)?, number('_')?])).flatten();
        Ok(with_blanks.chain(number('$')).flatten().collect())
    }
}
