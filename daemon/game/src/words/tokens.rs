use itertools::Itertools;
use shakmaty::{File, Rank, Role};

/// The files as single letters.
pub const LETTERS: [&str; 8] = ["a", "b", "c", "d", "e", "f", "g", "h"];
/// The files in the NATO alphabet.
pub const NATO: [&str; 8] = ["alpha", "bravo", "charlie", "delta", "echo", "foxtrot", "golf", "hotel"];
/// The ranks as they are spoken.
pub const RANKS: [&str; 8] = ["one", "two", "three", "four", "five", "six", "seven", "eight"];
/// The pieces, in the order of [`Role::ALL`].
pub const PIECES: [&str; 6] = ["pawn", "knight", "bishop", "rook", "queen", "king"];
/// Their initials.
pub const INITIALS: [&str; 6] = ["p", "n", "b", "r", "q", "k"];

/// Cuts a line into lower-case words and numbers: "Nb1-c3!" gives nb, 1, c, 3. Courtesies are left out.
pub fn split(line: &str) -> Vec<String> {
    let line = line.to_lowercase().replace(['\'', '’'], "");
    // "Q@e4" is a drop in another game, and must not be read as "Q e4".
    let runs = line.chars().chunk_by(|letter| (letter.is_alphabetic(), letter.is_numeric() || *letter == '@'));
    let words = runs.into_iter().filter(|(kind, _)| *kind != (false, false)).map(|(_, run)| String::from_iter(run));
    words.filter(|word| word != "please").collect()
}

fn place_in(word: &str, names: &[&str]) -> Option<usize> {
    names.iter().position(|name| *name == word)
}

pub fn file(word: &str) -> Option<File> {
    let word = if word == "alfa" { "alpha" } else { word };
    place_in(word, &LETTERS).or_else(|| place_in(word, &NATO)).map(|place| File::ALL[place])
}

pub fn rank(word: &str) -> Option<Rank> {
    let digit = word.parse().ok().and_then(Rank::from_char);
    digit.or_else(|| place_in(word, &RANKS).map(|place| Rank::ALL[place]))
}

/// A piece by its name or its initial.
pub fn role(word: &str) -> Option<Role> {
    let word = if word == "night" { "knight" } else { word };
    place_in(word, &PIECES).or_else(|| place_in(word, &INITIALS)).map(|place| Role::ALL[place])
}
