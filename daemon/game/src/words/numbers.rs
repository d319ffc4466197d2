//! Numbers and time controls in words.

use super::pattern::{Pattern, Slot};
use crate::clock::TimeControl;

const SMALL: [&str; 20] = [
    "zero",
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
];
const TENS: [&str; 8] = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"];

/// A number in digits, or below 1,000 in words.
pub fn number(words: &[&str]) -> Option<u32> {
    let place = |names: &[&str], word| names.iter().position(|name| *name == word).map(|place| place as u32);
    let digit = |word| place(&SMALL[1..10], word).map(|place| place + 1);
    let tens = |word| place(&TENS, word).map(|place| 20 + 10 * place);
    match *words {
        [word] => word.parse().ok().or_else(|| place(&SMALL, word)).or_else(|| tens(word)),
        [hundreds, "hundred"] => Some(100 * digit(hundreds)?),
        [hundreds, "hundred", "and", ref rest @ ..] | [hundreds, "hundred", ref rest @ ..] => {
            Some(100 * digit(hundreds)? + number(rest).filter(|rest| *rest < 100)?)
        }
        [first, second] => Some(tens(first)? + digit(second)?),
        _ => None,
    }
}

/// Numbers up to 599, between two slots.
pub fn number_patterns(before: &[&'static str], after: &[&'static str]) -> [Pattern; 3] {
    let units = || [&[""], &SMALL[1..10]].concat();
    let hundreds: Slot = vec!["one hundred", "two hundred", "three hundred", "four hundred", "five hundred"];
    let numbers =
        [vec![SMALL.to_vec()], vec![TENS.to_vec(), units()], vec![hundreds, [&[""], &TENS[..]].concat(), units()]];
    numbers.map(|number| [vec![before.to_vec()], number, vec![after.to_vec()]].concat())
}

/// The usual controls, as in "five plus three".
pub fn time_control_pattern() -> Pattern {
    let minutes = vec!["one", "two", "three", "five", "ten", "fifteen", "twenty", "thirty", "sixty", "ninety"];
    vec![
        minutes,
        vec!["plus", "delay"],
        vec!["zero", "one", "two", "three", "five", "ten", "fifteen", "twenty", "thirty"],
    ]
}

/// "five plus three", "ten minutes delay five", "thirty seconds per move", "sixty minutes per game".
pub fn time_control(words: &[&str]) -> Option<TimeControl> {
    let amount = |words: &[&str], unit: &str| number(words.strip_suffix(&[unit]).unwrap_or(words));
    let link = words.iter().position(|word| ["plus", "delay", "per", "each"].contains(word))?;
    let (first, rest) = (&words[..link], &words[link + 1..]);
    let written = match (words[link], rest) {
        ("each", []) | ("per", ["player"]) => amount(first, "minutes")?.to_string(),
        ("per", ["move"]) => format!("{}/move", amount(first, "seconds")?),
        ("per", ["game"]) => format!("{}/game", amount(first, "minutes")?),
        ("plus", _) => format!("{}+{}", amount(first, "minutes")?, amount(rest, "seconds")?),
        ("delay", _) => format!("{}d{}", amount(first, "minutes")?, amount(rest, "seconds")?),
        _ => return None,
    };
    written.parse().ok()
}
