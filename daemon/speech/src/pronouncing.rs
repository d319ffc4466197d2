//! How a player's name is said: as in CMU's dictionary, or else as espeak-ng says it.

use std::collections::HashMap;
use std::path::Path;
use std::process::Command;

use itertools::Itertools;

use crate::dictionary::look_up;
use crate::models::LARGEST_LIST;

/// The sounds of espeak-ng's American English. Each comes before any that it starts with.
#[rustfmt::skip]
const SOUNDS: &[(&str, &str)] = &[
    ("aɪ", "AY"), ("aʊ", "AW"), ("eɪ", "EY"), ("oʊ", "OW"), ("ɔɪ", "OY"), ("tʃ", "CH"), ("dʒ", "JH"),
    ("a", "AE"), ("æ", "AE"), ("ɑ", "AA"), ("ɐ", "AH"), ("ʌ", "AH"), ("ə", "AH"), ("ɔ", "AO"), ("o", "AO"),
    ("e", "EH"), ("ɛ", "EH"), ("ɚ", "ER"), ("ɜ", "ER"), ("ɪ", "IH"), ("ᵻ", "IH"), ("i", "IY"), ("ʊ", "UH"), ("u", "UW"),
    ("b", "B"), ("d", "D"), ("ð", "DH"), ("f", "F"), ("ɡ", "G"), ("h", "HH"), ("j", "Y"), ("k", "K"), ("x", "K"),
    ("l", "L"), ("ɬ", "L"), ("m", "M"), ("n", "N"), ("ŋ", "NG"), ("p", "P"), ("r", "R"), ("ɹ", "R"), ("s", "S"),
    ("ʃ", "SH"), ("t", "T"), ("ɾ", "T"), ("ʔ", "T"), ("θ", "TH"), ("v", "V"), ("w", "W"), ("z", "Z"), ("ʒ", "ZH"),
];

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

/// The phones of "Kim's", from those of "Kim".
pub fn possessive(phones: &str) -> String {
    match phones.rsplit(' ').next() {
        Some("S" | "Z" | "SH" | "ZH" | "CH" | "JH") => format!("{phones} IH Z"),
        Some("P" | "T" | "K" | "F" | "TH") => format!("{phones} S"),
        _ => format!("{phones} Z"),
    }
}

#[cfg(test)]
mod tests {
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
