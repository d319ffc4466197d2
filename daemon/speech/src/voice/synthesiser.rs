//! From text to sound, a phrase at a time, in whichever voice is set and can be had.

use std::collections::HashMap;
use std::sync::{Mutex, OnceLock, PoisonError};

use cyberchess_game::io::Line;
use cyberchess_game::settings::Delivery;
use shakmaty::Square;

use super::piper::Piper;
use super::{Utterance, VoiceError, espeak};
use crate::audio::RATE;
use crate::models::VOICE;
use crate::{SpeechConfig, chimes};

/// The setting that names the neural voice, and espeak-ng's that stands in for it.
pub const NEURAL: &str = "ljspeech";
const STAND_IN: &str = "en-us";
/// The network's time and memory grow faster than a phrase does.
const MOST_LETTERS: usize = 48;
/// In samples. The cache is emptied when it has more.
const MOST_CACHED: usize = 90 * RATE;
const AFTER_A_SENTENCE: usize = RATE / 8;

/// Makes the board's sounds. The neural voice is loaded when it is first needed.
pub struct Synthesiser {
    config: SpeechConfig,
    piper: OnceLock<Result<Piper, String>>,
    /// By phrase and rate.
    cache: Mutex<HashMap<(String, u16), Vec<i16>>>,
}

impl Synthesiser {
    /// The most letters that a text may have.
    pub const LONGEST_TEXT: usize = 4_000;

    /// In the voice that is set.
    pub fn new(config: &SpeechConfig) -> Self {
        Self { config: config.clone(), piper: OnceLock::new(), cache: Mutex::default() }
    }

    /// `None` if one of espeak-ng's voices is set.
    fn piper(&self) -> Option<&Result<Piper, String>> {
        let load = || {
            let folder = self.config.voice_model.clone().or_else(|| VOICE.installed()).ok_or("it is not installed")?;
            Piper::load(&folder)
                .map_err(|cause| format!("the model in {} cannot be loaded ({cause})", folder.display()))
        };
        (self.config.voice == NEURAL).then(|| self.piper.get_or_init(load))
    }

    /// A sentence on why the voice is not the one that is set, if it is not.
    pub fn handicap(&self) -> Option<String> {
        let cause = self.piper()?.as_ref().err()?;
        Some(format!("espeak-ng stands in for the neural voice, as {cause}. \"cess models fetch\" gets it."))
    }

    /// The whole sound of a text.
    pub fn say(&self, text: &str, delivery: Delivery) -> Result<Vec<i16>, VoiceError> {
        self.sound(&Utterance::Line(Line { text: text.into(), importance: super::Importance::Reply }), delivery)
    }

    /// The whole sound of an utterance.
    pub fn sound(&self, utterance: &Utterance, delivery: Delivery) -> Result<Vec<i16>, VoiceError> {
        Ok(self.pieces(utterance, delivery).collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// The sound of an utterance in pieces, each of which is made when it is asked for.
    pub(super) fn pieces<'a>(
        &'a self,
        utterance: &Utterance,
        Delivery { rate, volume }: Delivery,
    ) -> impl Iterator<Item = Result<Vec<i16>, VoiceError>> + use<'a> {
        let (chime, phrases) = match utterance {
            Utterance::Chime(chime) => (Some(Ok(chimes::sound(*chime))), Vec::new()),
            Utterance::Line(line) => {
                let text: String = line.text.chars().take(Self::LONGEST_TEXT).collect();
                (None, if matches!(self.piper(), Some(Ok(_))) { phrases(&text) } else { vec![text] })
            }
        };
        let softer = move |sample: i16| (f32::from(sample) * f32::from(volume) / 100.0) as i16;
        let sounds = chime.into_iter().chain(phrases.into_iter().map(move |phrase| self.phrase(phrase, rate)));
        sounds.map(move |sound| Ok(sound?.into_iter().map(softer).collect()))
    }

    fn phrase(&self, phrase: String, rate: u16) -> Result<Vec<i16>, VoiceError> {
        let piper = match self.piper() {
            None => return espeak::say(&phrase, &self.config.voice, rate),
            Some(Err(_)) => return espeak::say(&phrase, STAND_IN, rate),
            Some(Ok(piper)) => piper,
        };
        // It stays locked meanwhile, as two phrases at once would take twice the memory.
        let (mut cache, key) = (self.cache.lock().unwrap_or_else(PoisonError::into_inner), (phrase, rate));
        if let Some(sound) = cache.get(&key) {
            return Ok(sound.clone());
        }
        let mut sound = piper.say(&key.0, rate).map_err(|cause| VoiceError::Neural(cause.to_string()))?;
        if key.0.ends_with(['.', '?', '!']) {
            sound.resize(sound.len() + AFTER_A_SENTENCE * usize::from(Delivery::default().rate) / usize::from(rate), 0);
        }
        if cache.values().map(Vec::len).sum::<usize>() > MOST_CACHED {
            cache.clear();
        }
        cache.insert(key, sound.clone());
        Ok(sound)
    }
}

/// A line's first square starts a phrase. That sets it off clearly, and "White knight" before it is soon in the cache.
fn phrases(text: &str) -> Vec<String> {
    let words = Vec::from_iter(text.split_whitespace());
    let first_square = words.iter().position(|word| word.trim_end_matches(['.', ',', '?']).parse::<Square>().is_ok());
    let mut phrases: Vec<String> = Vec::new();
    for (place, word) in words.iter().enumerate() {
        let word: String = word.chars().take(MOST_LETTERS).collect();
        let goes_on = |phrase: &&mut String| {
            let has_ended = phrase.trim_end_matches('"').ends_with(['.', ',', '?', '!', ':', ';']);
            !has_ended && Some(place) != first_square && phrase.len() + word.len() < MOST_LETTERS
        };
        match phrases.last_mut().filter(goes_on) {
            Some(phrase) => *phrase += &format!(" {word}"),
            None => phrases.push(word),
        }
    }
    phrases.retain(|phrase| phrase.contains(char::is_alphanumeric));
    phrases
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_cut_at_its_marks_and_its_first_square_and_no_phrase_is_long() {
        assert_eq!(
            phrases("White queen f3 to f7. Checkmate. - Say \"help\", or 2.5."),
            ["White queen", "f3 to f7.", "Checkmate.", "- Say \"help\",", "or 2.5."]
        );
        let endless = "on and ".repeat(100) + &"x".repeat(500);
        assert!(phrases(&endless).iter().all(|phrase| phrase.len() <= MOST_LETTERS));
    }

    #[test]
    fn rate_and_volume_work_in_both_voices() {
        for voice in [NEURAL, STAND_IN] {
            let synthesiser = Synthesiser::new(&SpeechConfig { voice: voice.into(), ..SpeechConfig::default() });
            let say = |rate, volume| synthesiser.say("Black takes on d5", Delivery { rate, volume }).unwrap();
            let [slow, usual, fast] = [100, 175, 400].map(|rate| say(rate, 100).len() as f32);
            assert!(slow > 1.3 * usual && fast < 0.6 * usual, "{voice}: {slow}, {usual} and {fast} samples");
            let [soft, loud] = [25, 100].map(|volume| say(175, volume).into_iter().max().unwrap());
            assert!(loud > 10_000 && soft == loud / 4, "{voice}: {soft} and {loud}");
        }
    }
}
