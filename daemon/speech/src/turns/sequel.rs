//! Whether an utterance completes the one before it, by what is made of it alone and of the two as one.

use super::{Outlook, Reading, Said};
use crate::Verdict;

/// `earlier` is the verdict on the first part.
pub fn choose(earlier: &Verdict, alone: Said, joined: Said) -> Reading {
    let (own, both) = (&alone.verdict, &joined.verdict);
    let was_addressed = earlier.heard.is_some();
    let names_another_move = both.moves.first().is_some_and(|other| own.moves.first() != Some(other));
    if both.is_a_request() && (was_addressed || both.heard != own.heard) {
        Reading::Sequel(joined)
    } else if own.stands_alone() {
        Reading::Fresh(alone)
    } else if both.heard.is_some() && (was_addressed || earlier.may_be_a_beginning() || names_another_move) {
        Reading::Sequel(joined)
    } else if was_addressed && own.heard.is_some() {
        // After a "knight to" that could not be joined on, "c3" may not be the pawn's move.
        let mut doubted = Said { outlook: Outlook::Doubtful, ..alone };
        doubted.verdict.doubt_its_move();
        Reading::Fresh(doubted)
    } else {
        Reading::Fresh(alone)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use cyberchess_game::words::Expectation;

    use super::*;
    use crate::turns::Span;

    #[test]
    fn a_bare_square_after_a_beginning_is_never_played_as_the_pawns() {
        let verdict = |words| Verdict::on_words(words, &Expectation::default());
        let span = Span { start: Duration::ZERO, end: Duration::ZERO, level: 0.0 };
        let said = |words| Said { verdict: verdict(words), outlook: Outlook::Finished, span };
        for (earlier, alone, joined, label) in [
            ("knight to", "c3", "knight to c3", "b1c3"),
            ("nice day", "c3", "knight to c3", "b1c3"),
            ("knight to", "c3", "nice to see thee", "ask c2c3"),
            ("knight to", "pawn to c3", "nice to see thee", "c2c3"),
            ("nice day", "c3", "nice to see thee", "c2c3"),
        ] {
            let (Reading::Fresh(chosen) | Reading::Sequel(chosen)) =
                choose(&verdict(earlier), said(alone), said(joined));
            assert_eq!(chosen.verdict.label(&Default::default()), label, "{earlier} ... {alone}");
        }
    }
}
