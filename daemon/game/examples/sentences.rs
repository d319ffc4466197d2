//! Prints sentences that are drawn from the grammar, for the scripts in `tools/speech` to have spoken.
//!
//! Each line is a FEN, a tab and a sentence that mostly makes sense in that position. The lines with no FEN are the
//! runs of words that the grammar is made of.

use cyberchess_game::command::Command;
use cyberchess_game::rules;
use cyberchess_game::words::{parse_in, usage};
use fastrand::Rng;
use itertools::Itertools;
use shakmaty::{Chess, Position};

/// Each rule, and how many sentences are drawn from it.
const DRAWS: [(&str, usize); 3] = [("move-step", 9_000), ("step", 8_000), ("talk", 3_000)];
const POSITIONS: usize = 300;

fn random_position(random: &mut Rng) -> Chess {
    let mut position = Chess::default();
    for _ in 0..random.usize(..90) {
        let next = random.choice(position.legal_moves()).and_then(|chosen| position.clone().play(chosen).ok());
        position = next.filter(|next| !next.is_game_over()).unwrap_or(position);
    }
    position
}

/// A synthesiser reads "A" as the letter, and "a" as the article.
fn as_written(word: &'static str, random: &mut Rng) -> String {
    let example = usage::filled(&vec![word], random);
    let as_letter = |part: &str| if part.len() == 1 { part.to_uppercase() } else { part.to_owned() };
    if usage::is_class(word) { example.split(' ').map(as_letter).join(" ") } else { example }
}

fn main() {
    let mut random = Rng::with_seed(0);
    let positions = (0..POSITIONS).map(|_| random_position(&mut random)).collect_vec();
    for (rule, count) in DRAWS {
        let without_names = |words: &Vec<&str>| !words.contains(&usage::NAME) && !words.contains(&usage::NAMES_OWN);
        for words in usage::sentences(rule, 0).filter(without_names).take(count) {
            let line = words.iter().map(|word| as_written(word, &mut random)).join(" ").replace(" ,", ",");
            let first = random.usize(..POSITIONS);
            let request = parse_in(&line, &positions[first]).and_then(Command::request);
            let suits = |position: &&Chess| request.is_none_or(|request| !request.resolve(position).moves().is_empty());
            let position = positions.iter().cycle().skip(first).take(POSITIONS).find(suits);
            println!("{}\t{line}", rules::fen(position.unwrap_or(&positions[first])));
        }
    }
    for part in usage::parts().filter(|part| !part.is_empty()) {
        println!("\t{}", part.join(" "));
    }
}
