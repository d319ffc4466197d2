//! What could still follow some words. This decides how long the board waits for a speaker to go on.

use std::mem::discriminant;
use std::sync::LazyLock;

use itertools::Itertools;

use super::{Expectation, Pattern, Slot, Understanding, understand};
use crate::command::Command;
use crate::english::GRAMMAR;
use crate::rules::MoveRequest;

/// So many ways to go on are tried. Each costs a parse.
const MOST_TRIED: usize = 16;

impl Expectation {
    /// Whether a whole command is also the beginning of another, as "take back" is of "take back two moves".
    pub fn may_go_on(&self, words: &str) -> bool {
        let Understanding::Sure(command) = understand(words, self) else { return false };
        let is_another = |longer| match (command, longer) {
            (Command::Stop | Command::Yes | Command::No, _) => false,
            (Command::Move(MoveRequest::Piece(named)), _) if named.promotion.is_some() => false,
            (Command::Move(_), Command::Move(_)) => longer != command,
            (Command::Move(_), _) | (_, Command::By(..)) => false,
            _ => discriminant(&longer) != discriminant(&command),
        };
        let mut longer =
            sequels(words, &self.patterns()).into_iter().map(|rest| example(&rest)).unique().take(MOST_TRIED);
        longer.any(
            |rest| matches!(understand(&format!("{words} {rest}"), self), Understanding::Sure(it) if is_another(it)),
        )
    }
}

/// Whether some words are the beginning of a move, and lack the square that it goes to.
pub fn breaks_off(words: &str) -> bool {
    static MOVES: LazyLock<Vec<Pattern>> = LazyLock::new(|| GRAMMAR.patterns(GRAMMAR.rule("any-move"), |_| true, &[]));
    let rests = MOVES.iter().flat_map(|pattern| rests(words, pattern)).collect_vec();
    let may_be_unsaid = |rest: &Pattern| rest.iter().all(|slot| slot.contains(&""));
    !words.is_empty() && !rests.is_empty() && !rests.iter().any(may_be_unsaid)
}

/// The rest of each pattern that begins as the words end. Those that share most words with them come first.
pub(super) fn sequels(words: &str, patterns: &[Pattern]) -> Vec<Pattern> {
    let starts = [0].into_iter().chain(words.match_indices(' ').map(|(space, _)| space + 1));
    let all = starts.flat_map(|start| patterns.iter().flat_map(move |pattern| rests(&words[start..], pattern)));
    all.filter(|rest| !rest.is_empty()).unique().collect()
}

/// What is left of a pattern after some words, for each way in which it can begin with them.
fn rests(words: &str, pattern: &[Slot]) -> Vec<Pattern> {
    let (Some((slot, later)), false) = (pattern.split_first(), words.is_empty()) else {
        return Vec::from_iter(words.is_empty().then(|| pattern.to_vec()));
    };
    let after = |choice: &&'static str| match (without_start(words, choice), without_start(choice, words)) {
        (Some(more), _) => rests(more, later),
        (None, Some(unsaid)) => vec![[&[vec![unsaid]], later].concat()],
        (None, None) => Vec::new(),
    };
    slot.iter().flat_map(after).collect()
}

/// The words of `text` that follow those of `start`, if it begins with them.
fn without_start<'a>(text: &'a str, start: &str) -> Option<&'a str> {
    let rest = text.strip_prefix(start)?;
    if rest.is_empty() || start.is_empty() { Some(rest) } else { rest.strip_prefix(' ') }
}

fn example(pattern: &Pattern) -> String {
    pattern.iter().filter_map(|slot| slot.iter().find(|choice| !choice.is_empty())).join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::parse_fen;

    #[test]
    fn the_position_decides_whether_a_whole_command_may_go_on() {
        let position = parse_fen("r1bqk2r/1Ppp1ppp/2n5/4p3/2B1P3/5N2/PPP2PPP/RNBQK2R w KQkq - 0 9").unwrap();
        let expectation = Expectation { position, ..Expectation::default() };
        for words in ["bishop c four", "knight takes", "castle", "b eight", "take back", "can i take back", "e four"] {
            assert!(expectation.may_go_on(words) == (words != "e four"), "{words}");
        }
        for words in ["bishop d five", "knight e five", "b eight queen", "castle kingside", "resign", "no", "stop"] {
            assert!(!expectation.may_go_on(words), "{words}");
        }
    }

    #[test]
    fn a_move_breaks_off_anywhere_before_the_end_of_its_square() {
        for words in ["knight", "bishop to", "knight to f", "e", "e two to", "e two echo", "d takes"] {
            assert!(breaks_off(words), "{words}");
        }
        for words in ["e four", "knight to f three", "castle", "resign", "to", ""] {
            assert!(!breaks_off(words), "{words}");
        }
    }
}
