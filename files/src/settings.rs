//! Settings in TOML, as people type them.

use serde::de::DeserializeOwned;

/// Far more than there are settings.
const MOST_WORDS: usize = 500;
/// An error quotes its line, which may be most of the file.
const LONGEST_ERROR: usize = 1_000;

/// Reads settings whose keys and words may be in any letter case. Names and paths keep theirs.
///
/// Only the settings' types know which is which. So a word is put in lower case when they have refused it as written.
pub fn parse<T: DeserializeOwned>(written: &str) -> Result<T, String> {
    let mut text = written.to_owned();
    for _ in 0..MOST_WORDS {
        let error = match toml::from_str(&text) {
            Ok(settings) => return Ok(settings),
            Err(error) => error,
        };
        match error.span().and_then(|span| text.get_mut(span)).filter(|refused| is_word_with_capitals(refused)) {
            Some(word) => word.make_ascii_lowercase(),
            None => return Err(describe(error, written)),
        }
    }
    Err("it has far more words than there are settings".into())
}

fn is_word_with_capitals(text: &str) -> bool {
    text.contains(|letter: char| letter.is_ascii_uppercase()) && !text.contains(['=', '\n'])
}

fn describe(mut error: toml::de::Error, written: &str) -> String {
    error.set_input(Some(written));
    format!("{:.LONGEST_ERROR$}", error.to_string())
}

#[cfg(test)]
mod tests {
    use serde::Deserialize;

    use super::*;

    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct File {
        game: Game,
    }

    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(deny_unknown_fields)]
    struct Game {
        confirm: Confirm,
        name: String,
        loud: bool,
    }

    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(rename_all = "lowercase")]
    enum Confirm {
        Always,
    }

    #[test]
    fn keys_and_words_ignore_case_and_a_name_keeps_it() {
        let file: File = parse("[Game]\nCONFIRM = \"ALWAYS\"\nName = \"McKay\"\nloud = True\n").unwrap();
        assert_eq!(file.game, Game { confirm: Confirm::Always, name: "McKay".into(), loud: true });
    }

    #[test]
    fn a_wrong_word_is_shown_as_it_was_written_and_briefly() {
        let error = parse::<File>("[game]\nconfirm = \"Often\"\n").unwrap_err();
        assert!(error.contains("line 2") && error.contains("\"Often\"") && error.contains("`always`"), "{error}");
        assert!(parse::<File>(&"a".repeat(100_000)).unwrap_err().len() <= LONGEST_ERROR);
    }
}
