//! Moonshine tiny, a neural recogniser, searched over the phrases that can be said.

mod network;
mod search;
mod speller;
mod spellings;
mod tokens;

use std::path::Path;

use cyberchess_game::words::grammar::Pattern;
use network::Network;
use search::Search;
use speller::Speller;
use tokens::Tokens;

use crate::audio::RATE;
use crate::models::{DECODER, ENCODER, TOKENIZER};
use crate::recogniser::{ModelError, Reading, Recogniser};

/// Every utterance is brought to this peak, as the network hears a quiet one badly.
const PEAK: f32 = 0.5;
/// Letters and digits take a token each, and so do the marks between them.
const TOKENS_PER_SECOND: usize = 9;

pub struct Moonshine {
    network: Network,
    tokens: Tokens,
    wider: Speller,
}

impl Moonshine {
    pub fn load(folder: &Path, wider: &[Pattern]) -> Result<Self, ModelError> {
        let loaded = Tokens::load(&folder.join(TOKENIZER)).and_then(|tokens| Ok((tokens, Network::load(folder)?)));
        let (tokens, network) = loaded
            .map_err(|cause| ModelError(format!("the model in {} cannot be loaded ({cause})", folder.display())))?;
        Ok(Self { network, tokens, wider: Speller::new(wider) })
    }
}

impl Recogniser for Moonshine {
    fn read(&mut self, utterance: &[i16], expected: &[Pattern]) -> Reading {
        let peak = utterance.iter().map(|sample| sample.unsigned_abs()).fold(1, u16::max);
        let samples = utterance.iter().map(|sample| f32::from(*sample) * PEAK / f32::from(peak)).collect();
        let search =
            Search { network: &self.network, tokens: &self.tokens, grammars: [&Speller::new(expected), &self.wider] };
        let most_tokens = 4 + TOKENS_PER_SECOND * utterance.len() / RATE;
        self.network.encode(samples).and_then(|decoding| search.run(decoding, most_tokens)).unwrap_or_else(|error| {
            tracing::error!("Moonshine failed: {error}");
            Reading::default()
        })
    }
}
