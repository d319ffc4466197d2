//! What the levels mean. 5 is as weak as the engine can make itself, and those below add blunders to that.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use cyberchess_game::io::{EngineAnswer, EngineQuery};
use cyberchess_game::settings::LEVELS;
use shakmaty::Position;

/// For levels 1 to 4, the share of moves that are drawn by lot.
const CARELESSNESS: [f32; 4] = [0.65, 0.4, 0.22, 0.1];
const ENGINES_FLOOR: u16 = 5;

/// The engine's numeric options, by name.
pub type Ranges = HashMap<String, RangeInclusive<i32>>;

/// The options to set and the command that then has the engine search, at a query's level.
pub fn commands(query: &EngineQuery, ranges: &Ranges) -> (Vec<String>, String) {
    let (steps, all) = (query.level.saturating_sub(ENGINES_FLOOR), LEVELS.end() - ENGINES_FLOOR);
    let set = |name: &str, value: &dyn ToString| format!("setoption name {name} value {}", value.to_string());
    let scaled = |name: &str| {
        let [least, most] = ranges.get(name).map(|range| [*range.start(), *range.end()].map(i64::from))?;
        Some(set(name, &(least + (most - least) * i64::from(steps) / i64::from(all))))
    };
    let nodes = query.nodes.map(|nodes| format!(" nodes {nodes}")).unwrap_or_default();
    let go = format!("go movetime {}{nodes}", query.time.as_millis().max(1));
    match (scaled("UCI_Elo"), scaled("Skill Level")) {
        (Some(elo), _) => (vec![set("UCI_LimitStrength", &(steps < all)), elo], go),
        (None, Some(skill)) => (vec![skill], go),
        (None, None) if steps < all => (Vec::new(), format!("{go} depth {}", steps + 1)),
        (None, None) => (Vec::new(), go),
    }
}

/// The answer as the query's level gives it, which at the lowest may be any move.
pub fn handicap(answer: EngineAnswer, query: &EngineQuery, random: &mut fastrand::Rng) -> EngineAnswer {
    let share = CARELESSNESS.get(usize::from(query.level.saturating_sub(1))).copied().unwrap_or(0.0);
    let blunder = random.choice(query.position.legal_moves()).filter(|_| random.f32() < share);
    EngineAnswer { chosen: blunder.unwrap_or(answer.chosen), ..answer }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use cyberchess_game::coach::{Evaluation, Score};

    use super::*;

    fn query(level: u16) -> EngineQuery {
        EngineQuery { level, time: Duration::from_millis(9), ..EngineQuery::after(&Default::default(), 0) }
    }

    #[test]
    fn levels_span_the_range_that_the_engine_gives() {
        let sent = |level, name: &str| {
            let (options, go) = commands(&query(level), &[(name.into(), 1_000..=2_000)].into());
            [options, vec![go]].concat().join(", ")
        };
        assert!(sent(2, "UCI_Elo").contains("value true, setoption name UCI_Elo value 1000"));
        assert!(sent(7, "UCI_Elo").contains("value 1400") && sent(10, "UCI_Elo").contains("value false"));
        assert_eq!(sent(10, "Skill Level"), "setoption name Skill Level value 2000, go movetime 9");
        assert_eq!(sent(6, "Hash"), "go movetime 9 depth 2");
    }

    #[test]
    fn only_the_lowest_levels_blunder_and_the_lower_the_more() {
        let mut random = fastrand::Rng::with_seed(1);
        let chosen = query(1).position.legal_moves()[0];
        let best = EngineAnswer {
            chosen,
            evaluation: Evaluation { score: Some(Score::Lead(0)), line: vec![chosen] },
            name: None,
        };
        let blunders = [1, 2, 3, 4, 5]
            .map(|level| (0..1_000).filter(|_| handicap(best.clone(), &query(level), &mut random) != best).count());
        assert!(blunders.is_sorted_by(|more, fewer| more > fewer) && blunders[4] == 0, "{blunders:?}");
    }
}
