//! Five of the files rhyme, and nearly every wrong move comes from taking one of them for another.

use cyberchess_game::words::Expectation;
use itertools::Itertools;
use shakmaty::Move;

use super::habits::{HABITS, MOST_FAVOUR};
use super::meaning::Meaning;

const RHYMING: [&str; 5] = ["b", "c", "d", "e", "g"];

pub fn has_a_rhyming_letter(words: &str) -> bool {
    words.split(' ').any(|word| RHYMING.contains(&word))
}

/// The other legal moves that the words would be, with one letter changed to one that rhymes.
pub fn rivals(words: &str, expectation: &Expectation) -> Vec<Move> {
    let (own, words) = (Meaning::of(words, expectation), words.split(' ').collect_vec());
    let changes = words.iter().positions(|word| RHYMING.contains(word)).cartesian_product(RHYMING);
    let changed = changes.map(|(place, letter)| [&words[..place], &[letter], &words[place + 1..]].concat().join(" "));
    let moves = changed.flat_map(|words| Meaning::of(&words, expectation).moves().to_vec());
    moves.filter(|other| !own.moves().contains(other)).collect()
}

/// "Alright, e4" sounds like "alright, b4" to every recogniser, but people play it far more often.
pub fn has_a_commoner_rival(words: &str, expectation: &Expectation) -> bool {
    let favour =
        |moves: &[Move]| moves.iter().map(|chosen| HABITS.favour(*chosen, &expectation.position)).fold(0.0, f32::max);
    favour(&rivals(words, expectation)) > MOST_FAVOUR * favour(Meaning::of(words, expectation).moves())
}
