//! The lines of UCI.
//!
//! shakmaty-uci refuses a whole line for one word that it does not know, such as `wdl`. The protocol has those passed over.

use std::ops::RangeInclusive;

use cyberchess_game::coach::Score;
use cyberchess_game::io::EngineQuery;
use cyberchess_game::rules;

pub const CHESS960: &str = "UCI_Chess960";
/// In hundredths of a pawn.
const GREATEST_LEAD: i32 = 100_000;

/// A line from the engine.
#[derive(Debug, PartialEq)]
pub enum Reply {
    /// It has a numeric option of this name.
    Spin(String, RangeInclusive<i32>),
    /// It has the option for that.
    Chess960,
    Name(String),
    UciOk,
    ReadyOk,
    /// With the moves that lead to it.
    Score(Score, String),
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
        ["option", "name", name, ..] if name.eq_ignore_ascii_case(CHESS960) => Some(Reply::Chess960),
        ["option", "name", ..] => {
            Some(Reply::Spin(words.get(2..place("type")?)?.join(" "), number_after("min")?..=number_after("max")?))
        }
        // A bound comes from a search that was broken off.
        ["info", ..] if place("lowerbound").or(place("upperbound")).is_some() => None,
        ["info", ..] if number_after("multipv").is_none_or(|rank| rank == 1) => {
            let mate = number_after("mate").map(|moves| match moves {
                1.. => Score::Mates(moves.unsigned_abs()),
                _ => Score::IsMated(moves.unsigned_abs()),
            });
            let lead = number_after("cp").map(|lead| Score::Lead(lead.clamp(-GREATEST_LEAD, GREATEST_LEAD)));
            let line = place("pv").map(|start| words[start + 1..].join(" "));
            Some(Reply::Score(mate.or(lead)?, line.unwrap_or_default()))
        }
        _ => None,
    }
}

/// The whole game is sent, so that the engine knows of repetitions.
pub fn position(query: &EngineQuery) -> String {
    let castling = shakmaty::CastlingMode::from_chess960(rules::is_chess960(&query.start));
    let moves: String = query.moves.iter().map(|chosen| format!(" {}", chosen.to_uci(castling))).collect();
    format!("position fen {}{}{moves}", rules::fen(&query.start), if moves.is_empty() { "" } else { " moves" })
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn score(score: Score, line: &str) -> Option<Reply> {
        Some(Reply::Score(score, line.into()))
    }

    fn is_beyond_mate(line: &str) -> bool {
        matches!(parse(line), Some(Reply::Score(Score::Lead(lead), _)) if lead.unsigned_abs() > 100_000)
    }

    #[test]
    fn replies_are_read_and_chatter_is_not() {
        for (line, reply) in [
            (
                "option name Skill Level type spin default 20 min 0 max 20\r",
                Some(Reply::Spin("Skill Level".into(), 0..=20)),
            ),
            ("option name Ponder type check default false", None),
            ("info depth 9 multipv 1 score cp -31 nodes 5", score(Score::Lead(-31), "")),
            ("info depth 9 score cp 20 nodes 5 pv e2e4  e7e5", score(Score::Lead(20), "e2e4 e7e5")),
            ("info depth 9 score cp 900 lowerbound pv e2e4", None),
            ("option name UCI_Chess960 type check default false", Some(Reply::Chess960)),
            ("info depth 9 multipv 2 score cp 900", None),
            ("info depth 2 score mate -1", score(Score::IsMated(1), "")),
            ("info string mate 1", None),
            ("info depth 3 string cp 5", None),
            ("info depth 1 movesleft 40 score cp 3 wdl 1 998 1", score(Score::Lead(3), "")),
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
            assert!(!is_beyond_mate(&line.join(" ")));
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5_000, rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn no_number_in_a_reply_gives_a_score_beyond_mate(
            line in "(info|option name|bestmove)( (type|min|max|cp|mate|multipv|-2147483648|-?[0-9]{1,11}|é)){0,8}",
        ) {
            prop_assert!(!is_beyond_mate(&line));
        }

        #[test]
        fn a_score_is_found_among_any_other_fields(
            lead in -GREATEST_LEAD..=GREATEST_LEAD,
            before in "( {1,3}(seldepth|nodes|time) [0-9]{1,12}){0,3}",
            after in "(\tpv( [a-h][1-8][a-h][1-8]){1,9})?\r?",
        ) {
            let line = after.trim().trim_start_matches("pv ");
            prop_assert_eq!(parse(&format!("info depth 9{before} score cp {lead}{after}")), score(Score::Lead(lead), line));
        }
    }
}
