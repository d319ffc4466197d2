//! How a player's name is said: as in CMU's dictionary, or else as espeak-ng says it.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;

use cyberchess_game::english::pronunciations::SOUNDS;
use itertools::Itertools;

use crate::dictionary::look_up;
use crate::models::LARGEST_LIST;

/// The ways to say each of some words, as phones with spaces between them. A word that cannot be said is left out.
pub fn pronounce<'a>(cmudict: &Path, words: &[&'a str]) -> HashMap<&'a str, Vec<String>> {
    // It is read afresh, as it is too large to keep for the few times that a player is new.
    let text = cyberchess_files::read_text(cmudict, LARGEST_LIST).map_err(|error| error.to_string());
    let listed = text.and_then(|text| look_up(&text, &words.iter().copied().collect()));
    let mut found = listed.inspect_err(|error| tracing::warn!("cannot look names up: {error}")).unwrap_or_default();
    for word in words {
        if !found.contains_key(word) {
            found.extend(by_espeak(word).map(|phones| (*word, vec![phones])));
        }
    }
    found
}

fn by_espeak(word: &str) -> Option<String> {
    let output = Command::new("espeak-ng").args(["-q", "-b", "1", "-v", "en-us", "--ipa", "--", word]).output();
    let output = output.inspect_err(|error| tracing::warn!("espeak-ng cannot say how a name sounds: {error}")).ok()?;
    Some(phones(&String::from_utf8_lossy(&output.stdout))).filter(|phones| !phones.is_empty())
}

/// Marks of stress and length are passed over.
fn phones(mut ipa: &str) -> String {
    let mut phones = Vec::new();
    while let Some(first) = ipa.chars().next() {
        let sound = SOUNDS.iter().find(|(written, _)| ipa.starts_with(written));
        phones.extend(sound.map(|(_, phone)| *phone));
        ipa = &ipa[sound.map_or(first.len_utf8(), |(written, _)| written.len())..];
    }
    phones.into_iter().dedup().join(" ")
}

#[cfg(test)]
mod tests {
    use cyberchess_game::english::pronunciations::possessive;

    use super::*;
    use crate::SpeechConfig;
    use crate::dictionary::CMUDICT;

    #[test]
    fn a_name_that_the_dictionary_lacks_is_said_as_espeak_says_it() {
        let found = pronounce(&SpeechConfig::default().sphinx_model.join(CMUDICT), &["kim", "zoë", "blixen-joy"]);
        assert_eq!([&found["kim"], &found["zoë"]], [&["K IH M"], &["Z OW IY"]]);
        assert!(found["blixen-joy"][0].starts_with("B L IH K S") && found["blixen-joy"][0].ends_with("JH OY"));
        assert_eq!(["K IH M", "K EY T", "L IH Z"].map(possessive), ["K IH M Z", "K EY T S", "L IH Z IH Z"]);
    }
}
