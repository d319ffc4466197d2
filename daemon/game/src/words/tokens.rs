//! The names of files, ranks and pieces.

use shakmaty::{Color, File, Rank, Role, Square};

/// The files as single letters.
pub const LETTERS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];
/// The files in the NATO alphabet.
pub const NATO: [&str; 8] = ["alpha", "bravo", "charlie", "delta", "echo", "foxtrot", "golf", "hotel"];
/// The files as blind players name them.
pub const NAMES: [&str; 8] = ["anna", "bella", "cesar", "david", "eva", "felix", "gustav", "hector"];
/// The ranks as they are spoken.
pub const RANKS: [&str; 8] = ["one", "two", "three", "four", "five", "six", "seven", "eight"];
/// The same as in "the fourth rank".
pub const ORDINALS: [&str; 8] = ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth"];
/// The pieces, in the order of [`Role::ALL`].
pub const PIECES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];
pub const PLURALS: [&str; 6] = ["pawns", "knights", "bishops", "rooks", "queens", "kings"];
pub const INITIALS: [&str; 6] = ["p", "n", "b", "r", "q", "k"];

fn place_in(word: &str, names: &[&str]) -> Option<usize> {
    names.iter().position(|name| *name == word)
}

pub fn file(word: &str) -> Option<File> {
    let word = match word {
        "alfa" => "alpha",
        "caesar" | "ceasar" => "cesar",
        "gustaf" | "gustave" => "gustav",
        "hektor" => "hector",
        other => other,
    };
    [LETTERS, NATO, NAMES].iter().find_map(|names| place_in(word, names)).map(|place| File::ALL[place])
}

/// A rank in digits, as a sentence has its numbers.
pub fn rank(word: &str) -> Option<Rank> {
    word.parse().ok().and_then(Rank::from_char)
}

pub fn ordinal(word: &str) -> Option<Rank> {
    place_in(word, &ORDINALS).map(|place| Rank::ALL[place])
}

pub fn square(word: &str) -> Option<Square> {
    word.parse().ok()
}

pub fn piece(word: &str) -> Option<Role> {
    place_in(word, &PIECES).map(|place| Role::ALL[place])
}

pub fn plural(word: &str) -> Option<Role> {
    place_in(word, &PLURALS).map(|place| Role::ALL[place])
}

pub fn initial(word: &str) -> Option<Role> {
    place_in(word, &INITIALS).map(|place| Role::ALL[place])
}

/// "white" or "white's".
pub fn side(word: &str) -> Option<Color> {
    word.strip_suffix('s').unwrap_or(word).parse().ok()
}
