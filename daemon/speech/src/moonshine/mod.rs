//! Moonshine tiny, a neural recogniser, searched over the phrases that can be said.

mod loudness;
mod network;
mod phones;
mod players;
mod search;
mod sentences;
mod slimming;
mod speller;
mod tokens;
mod transcript;

use std::path::Path;

use cyberchess_game::settings::Name;
use cyberchess_game::words::Pattern;
use cyberchess_game::words::listening::own_names;
use itertools::Itertools;
use network::{Decoding, Encoder, Network};
use phones::{Frames, Lexicon, guesses};
use players::Players;
use search::Search;
pub use sentences::Sentence;
use sentences::Sentences;
use serde::{Deserialize, Serialize};
use speller::Speller;
use tokens::Tokens;
use transcript::Transcript;

use crate::audio::RATE;
use crate::dictionary::Dictionary;
use crate::language::Language;
use crate::models::TOKENIZER;
use crate::recogniser::{ModelError, Reading};

/// Every utterance is brought to this peak, as the network hears a quiet one badly.
const PEAK: f32 = 0.5;
/// Letters and digits take a token each, and so do the marks between them.
const TOKENS_PER_SECOND: usize = 9;

/// How many of each grammar's best phrases by phones the decoder is sure to try.
const SHORTLIST: usize = 4;
/// The same for sentences, of which no two mean the same.
const SENTENCE_SHORTLIST: usize = 8;
/// How far a phrase with a new name may be behind the best sentence, in nats.
const NAMES_DEPTH: f32 = 6.0;
const STOP: &str = "stop";
/// The least score, in nats, at which some phones count as "stop".
const STOP_SCORE: f32 = -2.0;
/// The least at which the decoder is asked whether the board's name was said.
const HAIL_SCORE: f32 = -7.0;

/// What Moonshine's decoder makes of an utterance, and what the phones in its encoder do.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Readings {
    /// The decoder costs most of the time, so it runs only where the phones leave a doubt.
    pub text: Option<Reading>,
    pub phones: Reading,
    /// What fits the phones in everyday words, or with a new name.
    pub sentences: Vec<Sentence>,
    /// What fits them when the search follows the free reading.
    pub retold: Vec<Sentence>,
    /// Whether the board may be called by name in it.
    pub may_hail: bool,
}

pub struct Moonshine {
    lexicon: Lexicon,
    sentences: Sentences,
    players: Players,
    network: Network,
    tokens: Tokens,
    wider: Speller,
    last: Option<Encoded>,
}

/// An utterance that is ready for the decoder.
struct Encoded {
    decoding: Decoding,
    frames: Frames,
    expected: Speller,
    shortlist: Vec<Pattern>,
    most_tokens: usize,
}

impl Moonshine {
    pub fn load(
        folder: &Path,
        wider: &[Pattern],
        language: Language,
        dictionary: &Dictionary,
        cmudict: &Path,
        wake_word: Option<&'static str>,
    ) -> Result<Self, ModelError> {
        let loaded = Tokens::load(&folder.join(TOKENIZER)).and_then(|tokens| Ok((tokens, Network::load(folder)?)));
        let (tokens, network) = loaded
            .map_err(|cause| ModelError(format!("the model in {} cannot be loaded ({cause})", folder.display())))?;
        let lexicon = Lexicon::new(dictionary);
        let players = Players::new(cmudict, &lexicon, wake_word);
        let sentences = Sentences::new(language, &lexicon);
        Ok(Self { lexicon, sentences, players, network, tokens, wider: Speller::new(wider), last: None })
    }

    /// Builds its grammars again, for another wake word.
    pub fn relearn(
        &mut self,
        wider: &[Pattern],
        language: Language,
        dictionary: &Dictionary,
        cmudict: &Path,
        wake_word: Option<&'static str>,
    ) {
        self.lexicon = Lexicon::new(dictionary);
        self.players = Players::new(cmudict, &self.lexicon, wake_word);
        self.sentences = Sentences::new(language, &self.lexicon);
        self.wider = Speller::new(wider);
    }

    /// Listens for these players' names from now on.
    pub fn listen_for(&mut self, names: &[Name]) {
        if let Some(called) = self.players.listen_for(names, &mut self.lexicon) {
            let (plain, possessive) = called.into_iter().map(|name| (name.plain, name.possessive)).unzip();
            self.sentences.set_names(plain, possessive, &self.lexicon);
        }
    }

    /// Whether "stop" is anywhere in the sound, whatever else is.
    pub fn spots_stop(&self, sound: &[i16]) -> bool {
        spots_stop(&self.network.encoder, &self.lexicon, sound)
    }

    pub fn spotter(&self) -> Spotter {
        Spotter(self.network.encoder.twin(), self.lexicon.only(STOP))
    }

    /// `beginnings` are the first words of the expected moves.
    pub fn read(&mut self, utterance: &[i16], expected: &[Pattern], beginnings: &[Pattern]) -> Option<Readings> {
        let (decoding, frames) = logged(encode(&self.network.encoder, utterance))?;
        let (expected, beginnings) = (Speller::new(expected), Speller::new(beginnings));
        let by_phones = [&expected, &self.wider, &beginnings].map(|grammar| self.lexicon.search(&frames, grammar));
        let best = by_phones.iter().flat_map(|phrases| phrases.iter().take(SHORTLIST));
        let mut everyday = self.sentences.search(&frames);
        // After "my name is", any of the board's own words would be taken for a name.
        everyday.retain(|sentence| !self.players.is_new_name(&sentence.words));
        let named = self.players.search(&frames, &self.lexicon);
        let least_merit = everyday.first().map_or(f32::MIN, |best| best.merit() - NAMES_DEPTH);
        let named = named.into_iter().filter(|sentence| sentence.merit() > least_merit).collect_vec();
        let meaning = |sentence: &&Sentence| self.players.understand(&sentence.words);
        let unlike = everyday.iter().unique_by(meaning).take(SENTENCE_SHORTLIST);
        let spelt = unlike.chain(&named).map(|sentence| self.lexicon.known_words(&sentence.words));
        let all = best.map(|(words, _)| words.clone()).chain(spelt);
        let shortlist = all.map(|words| words.into_iter().map(|word| vec![word]).collect()).collect();
        let most_tokens = 4 + TOKENS_PER_SECOND * utterance.len() / RATE;
        let may_hail = own_names().into_iter().any(|name| self.lexicon.spot(name, &frames) >= HAIL_SCORE);
        self.last = Some(Encoded { decoding, frames, expected, shortlist, most_tokens });
        let [expected, wider, begun] = by_phones.map(|phrases| guesses(&phrases));
        let begun = begun.into_iter().filter(|guess| !wider.iter().any(|other| other.words == guess.words));
        let phones = Reading { expected, wider: begun.take(SHORTLIST).chain(wider.clone()).collect(), free: None };
        Some(Readings { text: None, phones, sentences: [everyday, named].concat(), retold: Vec::new(), may_hail })
    }

    /// Runs the decoder over the utterance that was read last, and adds what comes of that to its readings.
    pub fn transcribe(&mut self, readings: &mut Readings) {
        let Some(Encoded { decoding, frames, expected, shortlist, most_tokens }) = self.last.take() else { return };
        let grammars = [&expected, &self.wider, &Speller::new(&shortlist)];
        let search = Search { network: &self.network, tokens: &self.tokens, grammars };
        readings.text = logged(search.run(decoding, most_tokens));
        if let Some(free) = readings.text.as_ref().and_then(|text| text.free.as_ref()) {
            readings.retold =
                self.sentences.retell(&frames, &Transcript::of(&free.words, &self.lexicon), &self.lexicon);
        }
    }
}

/// As much of Moonshine as it takes to hear "stop".
pub struct Spotter(Encoder, Lexicon);

impl Spotter {
    pub fn spots_stop(&self, sound: &[i16]) -> bool {
        spots_stop(&self.0, &self.1, sound)
    }
}

fn spots_stop(encoder: &Encoder, lexicon: &Lexicon, sound: &[i16]) -> bool {
    logged(encode(encoder, sound)).is_some_and(|(_, frames)| lexicon.spot(STOP, &frames) >= STOP_SCORE)
}

fn encode(encoder: &Encoder, sound: &[i16]) -> network::Result<(Decoding, Frames)> {
    let peak = sound.iter().map(|sample| sample.unsigned_abs()).fold(1, u16::max);
    let samples = sound.iter().map(|sample| f32::from(*sample) * PEAK / f32::from(peak)).collect_vec();
    let (decoding, phones) = encoder.encode(&samples)?;
    Ok((decoding, Frames::new(&phones)))
}

fn logged<T>(outcome: network::Result<T>) -> Option<T> {
    outcome.inspect_err(|error| tracing::error!("Moonshine failed: {error}")).ok()
}
