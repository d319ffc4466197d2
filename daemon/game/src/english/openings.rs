//! The words in the names of openings.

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
pub const OTHER_NAMES: [(&str, &str); 4] =
    [("italian", "giuoco piano"), ("spanish", "ruy lopez"), ("grunfeld", "gruenfeld"), ("london", "london system")];
/// These tell no opening from another.
const COMMON_WORDS: [&str; 7] = ["the", "opening", "game", "defence", "defense", "variation", "line"];

/// "Queen's", "queens" and "queen" are one word here.
pub fn words(name: &str) -> Vec<String> {
    let plain = name.to_lowercase().replace(['\'', '’'], "").replace('ü', "u").replace('é', "e");
    let telling = plain.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty());
    telling.filter(|word| !COMMON_WORDS.contains(word)).map(|word| word.trim_end_matches('s').to_owned()).collect()
}
