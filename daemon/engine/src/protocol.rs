//! The lines of UCI.
//!
//! shakmaty-uci refuses a whole line for one word that it does not know, such as `wdl`. The protocol has those passed over.

use std::ops::RangeInclusive;

use cyberchess_game::io::EngineQuery;
use cyberchess_game::rules;

/// What a mate counts as, in hundredths of a pawn.
const MATE: i32 = 100_000;

/// A line from the engine.
#[derive(Debug, PartialEq)]
pub enum Reply {
    /// It has a numeric option of this name.
    Spin(String, RangeInclusive<i32>),
    Name(String),
    UciOk,
    ReadyOk,
    Score(i32),
    BestMove(String),
}

pub fn parse(line: &str) -> Option<Reply> {
    let words: Vec<&str> = line.split_whitespace().take_while(|word| *word != "string").collect();
    let place = |key| words.iter().position(|word| *word == key);
    let number_after = |key| words.get(place(key)? + 1)?.parse::<i32>().ok();
    match words[..] {
        ["id", "name", ref name @ ..] => Some(Reply::Name(name.join(" "))),
        ["uciok", ..] => Some(Reply::UciOk),
        ["readyok", ..] => Some(Reply::ReadyOk),
        ["bestmove", ref rest @ ..] => {
            Some(Reply::BestMove(rest.first().unwrap_or(&"nothing").chars().take(10).collect()))
        }
        ["option", "name", ..] => {
            Some(Reply::Spin(words.get(2..place("type")?)?.join(" "), number_after("min")?..=number_after("max")?))
        }
        ["info", ..] if number_after("multipv").is_none_or(|rank| rank == 1) => {
            let mate = number_after("mate").map(|moves| if moves > 0 { MATE } else { -MATE });
            mate.or(number_after("cp")).map(|score| Reply::Score(score.clamp(-MATE, MATE)))
        }
        _ => None,
    }
}

/// The whole game is sent, so that the engine knows of repetitions.
pub fn position(query: &EngineQuery) -> String {
    let moves: String = query.moves.iter().map(|chosen| format!(" {}", rules::uci(*chosen))).collect();
    format!("position fen {}{}{moves}", rules::fen(&query.start), if moves.is_empty() { "" } else { " moves" })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn replies_are_read_and_chatter_is_not() {
        for (line, reply) in [
            (
                "option name Skill Level type spin default 20 min 0 max 20\r",
                Some(Reply::Spin("Skill Level".into(), 0..=20)),
            ),
            ("option name Ponder type check default false", None),
            ("info depth 9 multipv 1 score cp -31 nodes 5", Some(Reply::Score(-31))),
            ("info depth 9 multipv 2 score cp 900", None),
            ("info depth 2 score mate -1", Some(Reply::Score(-MATE))),
            ("info string mate 1", None),
            ("info depth 3 string cp 5", None),
            ("info depth 1 movesleft 40 score cp 3 wdl 1 998 1", Some(Reply::Score(3))),
            ("bestmove e7e8q ponder a1a2", Some(Reply::BestMove("e7e8q".into()))),
        ] {
            assert_eq!(parse(line), reply, "{line}");
        }
    }

    #[test]
    fn no_jumble_of_words_gives_a_score_beyond_mate() {
        let words = ["info", "option", "name", "type", "min", "max", "cp", "mate", "bestmove", "-2147483648", "7", "é"];
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..50_000 {
            let line: Vec<&str> = (0..random.u8(..9)).filter_map(|_| random.choice(words)).collect();
            assert!(!matches!(parse(&line.join(" ")), Some(Reply::Score(score)) if !(-MATE..=MATE).contains(&score)));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5_000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_number_in_a_reply_gives_a_score_beyond_mate(
            line in "(info|option name|bestmove)( (type|min|max|cp|mate|multipv|-2147483648|-?[0-9]{1,11}|é)){0,8}",
        ) {
            let is_beyond = matches!(parse(&line), Some(Reply::Score(score)) if score.abs() > MATE);
            prop_assert!(!is_beyond);
        }

        #[test]
        fn a_score_is_found_among_any_other_fields(
            score in -MATE..=MATE,
            before in "( {1,3}(seldepth|nodes|time) [0-9]{1,12}){0,3}",
            after in "( lowerbound)?(\tpv( [a-h][1-8][a-h][1-8]){1,9})?\r?",
        ) {
            prop_assert_eq!(parse(&format!("info depth 9{before} score cp {score}{after}")), Some(Reply::Score(score)));
        }
    }
}
