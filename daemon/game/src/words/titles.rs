//! Reads a puzzle's id or an opening's name, which are kept as they were written.

use itertools::Itertools;

use super::numbers;
use super::sentence::Sentence;
use crate::coach::PuzzleId;
use crate::command::Activity;
use crate::settings::Name;

/// The openings that are listened for. Any other can be typed.
pub const OPENINGS: [&str; 26] = [
    "sicilian",
    "french",
    "italian",
    "spanish",
    "english",
    "scotch",
    "dutch",
    "slav",
    "vienna",
    "scandinavian",
    "catalan",
    "london",
    "benoni",
    "dragon",
    "najdorf",
    "petrov",
    "pirc",
    "grunfeld",
    "caro kann",
    "ruy lopez",
    "queens gambit",
    "kings gambit",
    "evans gambit",
    "kings indian",
    "queens indian",
    "nimzo indian",
];
/// A name that ends in one of these is an opening's.
pub const KINDS: [&str; 7] = ["defense", "defence", "opening", "gambit", "variation", "system", "attack"];

const ASKING_FOR_A_PUZZLE: &str = "please|give|show|me|load|play|set|up|open|try|do|start";
const ASKING_FOR_AN_OPENING: [&str; 7] =
    ["show me the", "teach me the", "show me", "teach me", "show the", "play through the", "what is the"];

/// "Puzzle 000rZ", "show me the Sicilian".
pub fn title(line: &str) -> Option<Activity> {
    let words = line.split_whitespace().map(|word| word.trim_matches([',', '.', '!', '?', '#', '"'])).collect_vec();
    puzzle(&words).or_else(|| opening(&words))
}

fn puzzle(words: &[&str]) -> Option<Activity> {
    let is_asking = |word: &&str| ASKING_FOR_A_PUZZLE.split('|').any(|asking| word.eq_ignore_ascii_case(asking));
    let (name, id) = words.iter().copied().skip_while(is_asking).collect_tuple()?;
    let is_a_number_in_words = numbers::in_digits(&[id.to_lowercase()])[0] != id.to_lowercase();
    let is_no_word = id.contains(|letter: char| letter.is_ascii_digit()) || Sentence::read(id).is_unknown();
    let is_an_id = name.eq_ignore_ascii_case("puzzle") && is_no_word && !is_a_number_in_words;
    PuzzleId::new(id).filter(|_| is_an_id).map(|id| Activity::Puzzle(Some(id)))
}

fn opening(words: &[&str]) -> Option<Activity> {
    let is_polite =
        |word: &&str| ["please", "can", "could", "you", "now", "ok", "okay"].contains(&&*word.to_lowercase());
    let words = words.iter().copied().filter(|word| !is_polite(word)).collect_vec();
    let written = ASKING_FOR_AN_OPENING.iter().find_map(|asking| {
        let (start, rest) = words.split_at_checked(asking.split(' ').count())?;
        start.join(" ").eq_ignore_ascii_case(asking).then(|| rest.join(" "))
    })?;
    let name = Sentence::read(&written);
    let is_listed = OPENINGS.iter().any(|listed| name.has(listed));
    let is_of_a_kind = name.words.last().is_some_and(|last| KINDS.contains(&last.as_str()));
    let is_of_a_kind = is_of_a_kind && name.words.len() > 1 && name.manners[0].is_none();
    let is_a_proper_noun = written.starts_with(char::is_uppercase) && written.contains(char::is_lowercase);
    let is_a_name = is_listed || is_of_a_kind || (is_a_proper_noun && name.is_unknown());
    Name::new(&written).filter(|_| is_a_name).map(Activity::ShowOpening)
}
