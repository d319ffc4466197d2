//! Every answer that the view lists can be spoken.

use cyberchess_game::english::says::label;
use cyberchess_game::rules;
use cyberchess_game::words::Expectation;

use super::{Seen, Verdict, require};
use crate::model::world::World;

const NUMBERS: &str = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen \
    sixteen seventeen eighteen nineteen";
const TENS: &str = "twenty thirty forty fifty sixty seventy eighty ninety";

#[derive(Clone, Default)]
pub struct Listening {
    /// The patterns take long to make, so they are looked at only when this or the answers change.
    expectation: Expectation,
}

impl Listening {
    pub fn follow(&mut self, seen: &Seen, world: &World) -> Verdict {
        // No answer is a move, and few moves make few patterns.
        let position = rules::parse_fen("7k/8/8/8/8/8/8/K7 w - - 0 1").unwrap();
        let expectation = Expectation { position, moving: false, ..world.table.session.expectation() };
        let is_news = expectation != self.expectation || seen.after.choices != seen.before.choices;
        self.expectation = expectation;
        if !is_news || seen.after.choices.is_empty() {
            return Ok(());
        }
        let patterns = self.expectation.patterns();
        let is_heard = |answer: String| {
            let phrase: String = answer.split(' ').map(|word| spoken(word) + " ").collect();
            patterns.iter().any(|pattern| fits(pattern, &phrase))
        };
        require(
            seen.after.choices.iter().copied().map(label).all(is_heard),
            "an answer is listed, and not listened for",
        )
    }
}

fn spoken(word: &str) -> String {
    let name = |names: &'static str, place: usize| names.split(' ').nth(place).unwrap();
    match word.parse::<usize>() {
        Err(_) => word.into(),
        Ok(small @ ..20) => name(NUMBERS, small).into(),
        Ok(round) if round % 10 == 0 => name(TENS, round / 10 - 2).into(),
        Ok(other) => format!("{} {}", name(TENS, other / 10 - 2), name(NUMBERS, other % 10)),
    }
}

/// Each word of `phrase` has a space after it.
fn fits(pattern: &[Vec<&str>], phrase: &str) -> bool {
    let Some((slot, later)) = pattern.split_first() else { return phrase.is_empty() };
    slot.iter().any(|choice| match *choice {
        "" => fits(later, phrase),
        words => {
            phrase.strip_prefix(words).and_then(|rest| rest.strip_prefix(' ')).is_some_and(|rest| fits(later, rest))
        }
    })
}
