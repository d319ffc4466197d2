//! PocketSphinx, run twice over each utterance: with the expected phrases, and with all that are well formed.
//!
//! Its scores are relative to the best state that a search had active. Making them absolute (`-compallsen`) costs five
//! times the processor time, so they are taken as a measure of fit, and never compared between the searches.

mod jsgf;

use std::io::Write;
use std::path::Path;

use cyberchess_game::words::Pattern;
use pocketsphinx::{CmdLn, PsDecoder, PsDecoderSearchExt};

use crate::dictionary::{CMUDICT, Dictionary};
use crate::language::Language;
use crate::models::LARGEST_LIST;
use crate::recogniser::{Guess, ModelError, Reading};

const EXPECTED: &str = "expected";
const WIDER: &str = "wider";
const STOP: &str = "stop";
/// A point of a path's score, in nats: logarithms to the base 1.0001, shifted by ten bits.
const NATS_PER_POINT: f32 = 0.102_395;
const MODEL_FILES: [&str; 5] = ["mdef", "means", "variances", "transition_matrices", "sendump"];

#[rustfmt::skip]
const SETTINGS: &[&str] = &[
    "-logfn", "/dev/null",
    "-bestpath", "no",
    "-remove_silence", "no",
    "-wip", "1e-3", "-silprob", "0.3", "-fillprob", "1e-2",
    "-kws_threshold", "1e-16",
    "-beam", "1e-64", "-pbeam", "1e-64", "-wbeam", "1e-48",
];

pub struct Sphinx {
    pub dictionary: Dictionary,
    decoder: PsDecoder,
    /// The patterns that the expected search was last made for.
    prepared: Vec<Pattern>,
}

impl Sphinx {
    pub fn load(
        folder: &Path,
        wider: &[Pattern],
        language: &Language,
        wake_word: Option<&'static str>,
    ) -> Result<Self, ModelError> {
        Self::try_load(folder, wider, language, wake_word).map_err(|cause| {
            let folder = folder.display();
            ModelError(format!(
                "cannot use PocketSphinx's model in {folder}: {cause}; check pocketsphinx-en-us and speech.wake_word"
            ))
        })
    }

    /// One that listens for nothing but "stop".
    pub fn for_stop(folder: &Path) -> Result<Self, ModelError> {
        Self::load(folder, &[vec![vec![STOP]]], &Language::new(None), None)
    }

    fn try_load(
        folder: &Path,
        wider: &[Pattern],
        language: &Language,
        wake_word: Option<&'static str>,
    ) -> Result<Self, Box<dyn std::error::Error>> {
        let acoustic = folder.join("en-us");
        // The library aborts the process over a missing file.
        if let Some(missing) = MODEL_FILES.iter().find(|file| !acoustic.join(file).is_file()) {
            return Err(format!("en-us/{missing} is missing").into());
        }
        let mut words = tempfile::NamedTempFile::new()?;
        let pronunciations = cyberchess_files::read_text(&folder.join(CMUDICT), LARGEST_LIST)?;
        let dictionary = Dictionary::build(&pronunciations, language, wake_word)?;
        drop(pronunciations);
        words.write_all(dictionary.as_text(wake_word).as_bytes())?;
        let paths = ["-hmm", &acoustic.to_string_lossy(), "-dict", &words.path().to_string_lossy()];
        let mut decoder = PsDecoder::init(CmdLn::init(true, &[&["cyberchess"], SETTINGS, &paths].concat())?);
        decoder.set_keyphrase(STOP, "stop")?;
        decoder.set_jsgf_string(WIDER, &jsgf::grammar(wider))?;
        Ok(Self { dictionary, decoder, prepared: Vec::new() })
    }

    /// Whether "stop" is anywhere in the sound, whatever else is.
    pub fn spots_stop(&mut self, sound: &[i16]) -> bool {
        self.decode(STOP, sound).is_some_and(|guess| guess.words.contains("stop"))
    }

    fn prepare(&mut self, expected: &[Pattern]) -> Result<(), Box<dyn std::error::Error>> {
        if self.prepared != expected {
            // Replacing the search that is in use would leave the decoder with a freed one.
            self.decoder.set_search(WIDER)?;
            // The library never frees a grammar that it was given as a string.
            let mut file = tempfile::NamedTempFile::new()?;
            file.write_all(jsgf::grammar(expected).as_bytes())?;
            self.decoder.set_jsgf_file(EXPECTED, file.path().as_os_str())?;
            self.prepared = expected.to_vec();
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

    pub fn read(&mut self, utterance: &[i16], expected: &[Pattern]) -> Reading {
        if let Err(error) = self.prepare(expected) {
            tracing::error!("cannot give PocketSphinx the grammar: {error}");
            return Reading::default();
        }
        let [expected, wider] = [EXPECTED, WIDER].map(|search| self.decode(search, utterance).into_iter().collect());
        Reading { expected, wider, free: None }
    }
}
