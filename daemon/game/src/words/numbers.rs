//! Numbers in words.

use super::pattern::{Pattern, Slot};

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
/// The most words that a number has.
pub const LONGEST: usize = 5;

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

/// The same words, with each number as one word in digits.
pub fn in_digits(words: &[String]) -> Vec<String> {
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let (mut rest, mut found) = (&words[..], Vec::new());
    while let Some(first) = rest.first() {
        let longest = (1..=rest.len().min(LONGEST)).rev().find_map(|length| Some((length, number(&rest[..length])?)));
        let (length, word) = longest.map_or((1, (*first).to_owned()), |(length, number)| (length, number.to_string()));
        found.push(word);
        rest = &rest[length..];
    }
    found
}

/// The word for a small number in digits.
pub fn name(digits: &str) -> Option<&'static str> {
    SMALL.get(digits.parse::<usize>().ok()?).copied()
}

/// The numbers from 1 to 99.
pub fn below_a_hundred() -> impl Iterator<Item = Vec<&'static str>> {
    let with_units = TENS.into_iter().flat_map(|tens| SMALL[1..10].iter().map(move |unit| vec![tens, *unit]));
    SMALL[1..].iter().chain(&TENS).map(|word| vec![*word]).chain(with_units)
}

/// The ways to say a number up to 599.
pub fn patterns() -> Vec<Pattern> {
    let units = || [&[""], &SMALL[1..10]].concat();
    let hundreds: Slot = vec!["one hundred", "two hundred", "three hundred", "four hundred", "five hundred"];
    vec![vec![SMALL.to_vec()], vec![TENS.to_vec(), units()], vec![hundreds, [&[""], &TENS[..]].concat(), units()]]
}
