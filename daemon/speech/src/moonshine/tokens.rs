use std::collections::HashMap;
use std::path::Path;

use serde::Deserialize;

use super::network::Result;
use crate::models::LARGEST_LIST;

pub const START: u32 = 1;
pub const END: u32 = 2;

/// What each token adds to a text.
pub struct Tokens {
    texts: Vec<Box<str>>,
    /// Each token's letters and digits in lower case, or `None` if it has no place in a phrase.
    letters: Vec<Option<Box<[u8]>>>,
}

impl Tokens {
    pub fn load(file: &Path) -> Result<Self> {
        #[derive(Deserialize)]
        struct File {
            model: Model,
        }
        #[derive(Deserialize)]
        struct Model {
            vocab: HashMap<String, u16>,
        }
        let File { model } = serde_json::from_str(&cyberchess_files::read_text(file, LARGEST_LIST)?)?;
        let mut texts = vec![Box::default(); model.vocab.values().max().map_or(0, |last| usize::from(*last) + 1)];
        for (text, id) in model.vocab {
            texts[usize::from(id)] = text.replace('▁', " ").into();
        }
        let letters = |text: &str| {
            let plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || b" .,-!?':".contains(&byte));
            plain
                .then(|| text.bytes().filter(u8::is_ascii_alphanumeric).map(|byte| byte.to_ascii_lowercase()).collect())
        };
        Ok(Self { letters: texts.iter().map(|text| letters(text)).collect(), texts })
    }

    pub fn text(&self, token: u32) -> &str {
        self.texts.get(token as usize).map_or("", |text| text)
    }

    pub fn letters(&self, token: u32) -> Option<&[u8]> {
        self.letters.get(token as usize)?.as_deref()
    }
}
