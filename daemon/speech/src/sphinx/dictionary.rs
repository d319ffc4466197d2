//! A pronouncing dictionary of just the board's words, made from CMU's.

use std::fmt::Write;

use cmudict_fast::Cmudict;
use cyberchess_game::words::grammar::vocabulary;
use itertools::Itertools;

/// Words that CMU's dictionary lacks, or says in another sense: "a" is the letter here.
const OWN: &[(&str, &[&str])] = &[
    ("a", &["EY"]),
    ("kingside", &["K IH NG S AY D"]),
    ("queenside", &["K W IY N S AY D"]),
    ("en", &["AA N", "EH N"]),
    ("passant", &["P AA S AA N T", "P AE S AH N T", "P AH S AA N"]),
];

/// The dictionary in PocketSphinx's format, from the text of CMU's.
pub fn build(cmudict: &str, wake_word: Option<&'static str>) -> Result<String, String> {
    let mut wanted = vocabulary();
    wanted.extend(wake_word.into_iter().flat_map(str::split_whitespace));
    // Parsing all 134,000 entries would take a third of a second and 40 MB.
    let entries =
        cmudict.lines().filter(|line| line.split([' ', '(']).next().is_some_and(|word| wanted.contains(word)));
    let cmudict: Cmudict = entries.collect_vec().join("\n").parse().map_err(|error| format!("{error:?}"))?;
    let mut dictionary = String::new();
    for word in wanted {
        let spoken = match OWN.iter().find(|(own, _)| *own == word) {
            Some((_, spoken)) => spoken.iter().map(ToString::to_string).collect_vec(),
            None => {
                let rules = cmudict.get(word).ok_or_else(|| format!("it lacks the word \"{word}\""))?;
                rules
                    .iter()
                    .map(|rule| rule.pronunciation().iter().join(" ").replace(char::is_numeric, ""))
                    .collect_vec()
            }
        };
        for (index, phones) in spoken.iter().enumerate() {
            let variant = if index == 0 { String::new() } else { format!("({})", index + 1) };
            let _ = writeln!(dictionary, "{word}{variant} {phones}");
        }
    }
    Ok(dictionary)
}
