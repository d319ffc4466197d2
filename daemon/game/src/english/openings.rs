//! The words in the names of openings.

use itertools::Itertools;

/// What some books write, and what is said for it.
pub const SHORT_FORMS: [(&str, &str); 6] = [
    ("QGD", "Queen's gambit declined"),
    ("QGA", "Queen's gambit accepted"),
    ("KGD", "King's gambit declined"),
    ("KGA", "King's gambit accepted"),
    ("KP", "King's pawn"),
    ("QP", "Queen's pawn"),
];
/// What is asked for, and what some books call it instead.
const OTHER_NAMES: [(&str, &str); 8] = [
    ("london", "london system"),
    ("accelerated dragon", "accelerated fianchetto"),
    ("italian", "giuoco piano"),
    ("spanish", "ruy lopez"),
    ("russian", "petrov"),
    ("petroff", "petrov"),
    ("trompowsky", "trompovsky"),
    ("fried liver", "fegatello"),
];
/// These say nothing at all.
const FILLERS: [&str; 3] = ["the", "variation", "line"];
/// These are mostly left out, and tell two openings apart only where the rest of their names is alike.
const KINDS: [&str; 3] = ["opening", "game", "defence"];
/// These end a name too, but count as part of it.
const ENDINGS: [&str; 3] = ["attack", "gambit", "system"];
/// These make another opening of the name that follows: the Anti-Marshall is no Marshall.
const PREFIXES: [&str; 7] = ["anti", "pseudo", "semi", "neo", "anglo", "reverse", "reversed"];
/// These tell how a gambit is met, and leave it the same gambit.
const REPLIES: [&str; 2] = ["accepted", "declined"];
/// These describe a line of any opening, and name none.
const DESCRIPTIONS: [&str; 7] = ["advance", "exchange", "classical", "closed", "open", "main", "normal"];

/// The words of a name, in one spelling: "Queen's", "queens" and "queen" are alike, as are "Sämisch" and "Saemisch".
pub fn all_words(name: &str) -> Vec<String> {
    let plain = name.to_lowercase().replace(['\'', '’'], "").replace('é', "e").replace("defense", "defence");
    let plain = plain.replace('ä', "a").replace("ae", "a").replace('ü', "u").replace("ue", "u");
    let plain = plain.replace('ö', "o").replace("oe", "o").replace("counter-attack", "attack");
    let words = plain.split(|letter: char| !letter.is_alphanumeric()).map(|word| word.trim_end_matches('s'));
    let words = words.filter(|word| !word.is_empty() && !FILLERS.contains(word)).map(str::to_owned);
    words
        .coalesce(|first, next| if PREFIXES.contains(&&*first) { Ok(first + &next) } else { Err((first, next)) })
        .collect()
}

/// Those of them that players do not leave out.
pub fn telling(words: &[String]) -> Vec<String> {
    words.iter().filter(|word| !KINDS.contains(&word.as_str())).cloned().collect()
}

/// Whether these words are a name to its end, as "Tarrasch Defence" is and "Tarrasch" is not.
pub fn is_whole(words: &[String]) -> bool {
    words.last().is_some_and(|last| KINDS.contains(&last.as_str()) || ENDINGS.contains(&last.as_str()))
}

/// What all the names of one family have in common.
pub fn stem(family: &str) -> Vec<String> {
    telling(&all_words(family)).into_iter().filter(|word| !REPLIES.contains(&word.as_str())).collect()
}

/// The words of what was asked for, and of each other name for it.
pub fn readings(name: &str) -> Vec<Vec<String>> {
    let asked = all_words(name).join(" ");
    let others = OTHER_NAMES.iter().map(|(usual, other)| asked.replace(usual, other));
    others
        .chain([asked.clone()])
        .unique()
        .map(|reading| reading.split_whitespace().dedup().map(str::to_owned).collect())
        .collect()
}

/// Whether these words only describe a line, as "the exchange variation" does.
pub fn is_a_description(words: &[String]) -> bool {
    telling(words).iter().all(|word| DESCRIPTIONS.contains(&word.as_str()))
}

/// "French Advance", for "French Defense" and "Advance Variation".
pub fn short_name(family: &str, variation: &str) -> String {
    let written = family.split_whitespace().chain(variation.split_whitespace());
    written.filter(|word| !telling(&all_words(word)).is_empty()).join(" ")
}
