//! The recognisers together: from the sound of one utterance to a verdict.

use cyberchess_game::settings::WakeWord;
use cyberchess_game::words::listening::wider_patterns;
use cyberchess_game::words::{Expectation, Pattern};

use crate::audio::RATE;
use crate::dictionary::CMUDICT;
use crate::fusion::{CALIBRATION, Evidence};
use crate::language::Language;
use crate::models::MOONSHINE;
use crate::moonshine::{Moonshine, Spotter};
use crate::recogniser::after_wake_word;
use crate::sphinx::Sphinx;
use crate::{ModelError, Signal, SpeechConfig, Verdict};

/// The loaded recognisers. Live play and recorded clips both go through here.
pub struct Ears {
    config: SpeechConfig,
    sphinx: Sphinx,
    moonshine: Result<Moonshine, ModelError>,
    wake_word: Option<&'static str>,
    /// The choice by voice that the grammars were last built for.
    chosen: Option<WakeWord>,
}

impl Ears {
    /// Loads the models. Only PocketSphinx's must be there.
    pub fn load(config: &SpeechConfig) -> Result<Self, ModelError> {
        let wake_word = as_static(config.wake_word.as_deref());
        let (sphinx, wider, language) = load_sphinx(config, wake_word)?;
        let folder = config.moonshine_model.clone().or_else(|| MOONSHINE.installed());
        let cmudict = config.sphinx_model.join(CMUDICT);
        let moonshine = folder
            .ok_or_else(|| ModelError("its model is not installed".into()))
            .and_then(|folder| Moonshine::load(&folder, &wider, language, &sphinx.dictionary, &cmudict, wake_word));
        Ok(Self { config: config.clone(), sphinx, moonshine, wake_word, chosen: None })
    }

    /// A sentence on why hearing is worse than it could be, if it is.
    pub fn handicap(&self) -> Option<String> {
        let cause = self.moonshine.as_ref().err()?;
        Some(format!(
            "I am listening without Moonshine, as {cause}, so I will ask more often. \"cess models fetch\" gets it."
        ))
    }

    /// Learns the wake word and the players' names as they change, so that no utterance waits for that.
    pub(crate) fn attend_to(&mut self, expectation: &Expectation) {
        if self.chosen != expectation.wake_word {
            self.chosen = expectation.wake_word;
            if let Err(error) = self.change_wake_word() {
                tracing::error!("cannot change the wake word: {error}");
            }
        }
        if let Ok(moonshine) = &mut self.moonshine {
            moonshine.listen_for(&expectation.names);
        }
    }

    fn change_wake_word(&mut self) -> Result<(), ModelError> {
        let wake_word = as_static(match &self.chosen {
            None => self.config.wake_word.as_deref(),
            Some(WakeWord::Nothing) => None,
            Some(WakeWord::Word(word)) => Some(word.as_str()),
        });
        let (sphinx, wider, language) = load_sphinx(&self.config, wake_word)?;
        if let Ok(moonshine) = &mut self.moonshine {
            let cmudict = self.config.sphinx_model.join(CMUDICT);
            moonshine.relearn(&wider, language, &sphinx.dictionary, &cmudict, wake_word);
        }
        (self.sphinx, self.wake_word) = (sphinx, wake_word);
        Ok(())
    }

    pub(crate) fn has_wake_word(&self) -> bool {
        self.wake_word.is_some()
    }

    /// Whether "stop" is anywhere in the sound, whatever else is.
    pub(crate) fn spots_stop(&mut self, sound: &[i16]) -> bool {
        match &self.moonshine {
            Ok(moonshine) => moonshine.spots_stop(sound),
            Err(_) => self.sphinx.spots_stop(sound),
        }
    }

    /// What another thread can spot "stop" with, if Moonshine is there.
    pub(crate) fn spotter(&self) -> Option<Spotter> {
        self.moonshine.as_ref().ok().map(Moonshine::spotter)
    }

    /// What all the recognisers make of an utterance.
    pub(crate) fn examine(&mut self, utterance: &[i16], company: f32, expectation: &Expectation) -> Evidence {
        let expected = after_wake_word(expectation.patterns(), self.wake_word);
        let mut evidence = self.read_phones(utterance, company, &expected, expectation);
        self.read_further(&mut evidence, utterance, &expected);
        evidence
    }

    /// `company` is how much talk there has just been, from 0 to 1.
    pub(crate) fn recognise(&mut self, utterance: Vec<i16>, company: f32, expectation: &Expectation) -> Verdict {
        let expected = after_wake_word(expectation.patterns(), self.wake_word);
        let mut evidence = self.read_phones(&utterance, company, &expected, expectation);
        // The phones were never trained on a wake word.
        let early = if self.has_wake_word() { None } else { CALIBRATION.settle_early(&evidence, expectation) };
        let (mut verdict, is_called) = early.map(|verdict| (verdict, true)).unwrap_or_else(|| {
            self.read_further(&mut evidence, &utterance, &expected);
            let is_woken = self.wake_word.is_some_and(|word| take_wake_word(&mut evidence, word));
            let verdict = CALIBRATION.decide(&evidence, expectation);
            // The word alone may be the beginning of a sentence, and is no more than that.
            let verdict =
                if is_woken && evidence.seconds > LONGEST_WAKE_WORD { verdict.taken_as_meant() } else { verdict };
            (verdict, is_woken || self.wake_word.is_none() || expectation.beginning.is_some())
        });
        let is_exempt = verdict.command().is_some_and(|command| expectation.always_heeds(command));
        if !is_exempt && (expectation.is_deaf || !is_called) {
            verdict = Verdict::default();
        }
        Verdict { utterance, ..verdict }
    }

    fn read_phones(&mut self, utterance: &[i16], company: f32, expected: &[Pattern], now: &Expectation) -> Evidence {
        let beginnings = after_wake_word(now.beginnings(), self.wake_word);
        let moonshine = self.moonshine.as_mut().ok().and_then(|it| it.read(utterance, expected, &beginnings));
        let seconds = utterance.len() as f32 / RATE as f32;
        Evidence { seconds, company, signal: Signal::of(utterance), moonshine, ..Evidence::default() }
    }

    fn read_further(&mut self, evidence: &mut Evidence, utterance: &[i16], expected: &[Pattern]) {
        evidence.sphinx = self.sphinx.read(utterance, expected);
        if let (Ok(moonshine), Some(readings)) = (&mut self.moonshine, &mut evidence.moonshine) {
            moonshine.transcribe(readings);
        }
    }
}

/// In seconds, with the quiet at its ends.
const LONGEST_WAKE_WORD: f32 = 1.4;

/// Grammars are made of static words, and a board meets few wake words.
fn as_static(wake_word: Option<&str>) -> Option<&'static str> {
    wake_word.map(|word| word.to_lowercase().leak().trim()).filter(|word| !word.is_empty())
}

/// With the well-formed phrases and the language that it was built for.
fn load_sphinx(
    config: &SpeechConfig,
    wake_word: Option<&'static str>,
) -> Result<(Sphinx, Vec<Pattern>, Language), ModelError> {
    let (wider, language) = (after_wake_word(wider_patterns(), wake_word), Language::new(wake_word));
    Ok((Sphinx::load(&config.sphinx_model, &wider, &language, wake_word)?, wider, language))
}

/// Takes the wake word off every guess, and returns whether the better recogniser's best guess had it.
fn take_wake_word(evidence: &mut Evidence, word: &str) -> bool {
    let reading = evidence.moonshine.as_ref().and_then(|readings| readings.text.as_ref()).unwrap_or(&evidence.sphinx);
    let best = reading.expected.iter().chain(&reading.wider).max_by(|a, b| a.score.total_cmp(&b.score));
    let prefix = format!("{word} ");
    let was_said = best.is_some_and(|guess| guess.words.starts_with(&prefix));
    let take_off = |words: &mut String| *words = words.strip_prefix(&prefix).unwrap_or(words).to_owned();
    let neural =
        evidence.moonshine.iter_mut().flat_map(|readings| readings.text.iter_mut().chain([&mut readings.phones]));
    for reading in neural.chain([&mut evidence.sphinx]) {
        for guess in reading.expected.iter_mut().chain(&mut reading.wider) {
            take_off(&mut guess.words);
        }
    }
    let sentences =
        evidence.moonshine.iter_mut().flat_map(|readings| readings.sentences.iter_mut().chain(&mut readings.retold));
    sentences.for_each(|sentence| take_off(&mut sentence.words));
    was_said
}
