//! PocketSphinx, run twice over each utterance: with the expected phrases, and with all that are well formed.
//!
//! Its scores are relative to the best state that a search had active. Making them absolute (`-compallsen`) costs five
//! times the processor time, so they are taken as a measure of fit, and never compared between the searches.

mod dictionary;
mod jsgf;

use std::io::Write;
use std::path::Path;

use cyberchess_game::words::grammar::Expectation;
use pocketsphinx::{CmdLn, PsDecoder, PsDecoderSearchExt};

use crate::recogniser::{Guess, ModelError, Reading, Recogniser};

const EXPECTED: &str = "expected";
const WIDER: &str = "wider";
const IDLE: &str = "idle";
/// A point of a path's score, in nats: logarithms to the base 1.0001, shifted by ten bits.
const NATS_PER_POINT: f32 = 0.102_395;
const MODEL_FILES: [&str; 5] = ["mdef", "means", "variances", "transition_matrices", "sendump"];

#[rustfmt::skip]
const SETTINGS: &[&str] = &[
    "-logfn", "/dev/null",
    "-bestpath", "no",
    "-remove_silence", "no",
    "-wip", "1e-3", "-silprob", "0.3", "-fillprob", "1e-2",
    "-beam", "1e-80", "-pbeam", "1e-80", "-wbeam", "1e-60",
];

pub struct Sphinx {
    decoder: PsDecoder,
    /// What the grammars were last made for.
    prepared: Option<Expectation>,
}

impl Sphinx {
    pub fn load(folder: &Path) -> Result<Self, ModelError> {
        Self::try_load(folder).map_err(|cause| {
            let folder = folder.display();
            ModelError(format!("cannot load PocketSphinx's model from {folder}: {cause}. Install pocketsphinx-en-us"))
        })
    }

    fn try_load(folder: &Path) -> Result<Self, Box<dyn std::error::Error>> {
        let acoustic = folder.join("en-us");
        // The library aborts the process over a missing file.
        if let Some(missing) = MODEL_FILES.iter().find(|file| !acoustic.join(file).is_file()) {
            return Err(format!("en-us/{missing} is missing").into());
        }
        let mut words = tempfile::NamedTempFile::new()?;
        words.write_all(dictionary::build(&std::fs::read_to_string(folder.join("cmudict-en-us.dict"))?)?.as_bytes())?;
        let paths = ["-hmm", &acoustic.to_string_lossy(), "-dict", &words.path().to_string_lossy()];
        let mut decoder = PsDecoder::init(CmdLn::init(true, &[&["cyberchess"], SETTINGS, &paths].concat())?);
        decoder.set_jsgf_string(IDLE, &jsgf::grammar(&[vec![vec!["stop"]]]))?;
        Ok(Self { decoder, prepared: None })
    }

    fn prepare(&mut self, expectation: &Expectation) -> pocketsphinx::Result<()> {
        if self.prepared.as_ref() != Some(expectation) {
            // Replacing the search that is in use would leave the decoder with a freed one.
            self.decoder.set_search(IDLE)?;
            self.decoder.set_jsgf_string(EXPECTED, &jsgf::grammar(&expectation.patterns()))?;
            self.decoder.set_jsgf_string(WIDER, &jsgf::grammar(&expectation.wider_patterns()))?;
            self.prepared = Some(expectation.clone());
        }
        Ok(())
    }

    fn decode(&mut self, search: &str, utterance: &[i16]) -> Option<Guess> {
        self.decoder.set_search(search).ok()?;
        self.decoder.start_utt(None).ok()?;
        let processed = self.decoder.process_raw(utterance, false, true);
        self.decoder.end_utt().ok()?;
        let (words, _, points) = processed.ok().and(self.decoder.get_hyp())?;
        Some(Guess { words, score: points as f32 * NATS_PER_POINT })
    }
}

impl Recogniser for Sphinx {
    fn read(&mut self, utterance: &[i16], expectation: &Expectation) -> Reading {
        if self.prepare(expectation).is_err() {
            tracing::error!("PocketSphinx refused the grammar");
            return Reading::default();
        }
        Reading { guesses: [EXPECTED, WIDER].into_iter().filter_map(|search| self.decode(search, utterance)).collect() }
    }
}
