//! The clock that a sentence names.

use crate::clock::{Period, Share, TimeControl};
use crate::command::{Command, Whose};
use crate::grammar::Facts;

pub fn seconds(facts: &mut Facts, key: &str) -> Option<u32> {
    facts.take::<f64>(key).map(|seconds| seconds.round() as u32)
}

/// A clock of one period, which is the same for both players.
pub fn time_control(facts: &mut Facts) -> Option<TimeControl> {
    let Some(each) = seconds(facts, "each") else {
        return seconds(facts, "per-move")
            .map(TimeControl::PerMove)
            .or_else(|| seconds(facts, "whole-game").map(TimeControl::WholeGame));
    };
    Some(match seconds(facts, "delay") {
        Some(delay) => TimeControl::Delay { each, delay },
        None => TimeControl::Fischer { each, increment: seconds(facts, "increment").unwrap_or(0) },
    })
}

/// An increment that is said only once holds for every period.
pub fn periods(facts: &mut Facts) -> Option<TimeControl> {
    let usual = usual_increment(facts, &["first", "second", "rest"]);
    let period = |facts: &mut Facts| Some(Period { moves: facts.take("moves")?, share: share(facts, usual)? });
    Some(TimeControl::Periods {
        first: facts.within("first", period)?,
        second: facts.within("second", period),
        rest: facts.within("rest", |facts| share(facts, usual))?,
    })
}

/// An increment that is said only once holds for both players.
pub fn unequal(facts: &mut Facts) -> Option<Command> {
    let usual = usual_increment(facts, &["one", "other"]);
    let mut part = |key| facts.within(key, |facts| Some((facts.take::<Whose>("whose")?, share(facts, usual)?)));
    let ((whose, own), (opponent, other)) = (part("one")?, part("other")?);
    (opponent == whose.opponent()).then_some(Command::UnequalClock(whose, [own, other]))
}

/// The first increment that any of these parts has. The facts stay unused.
fn usual_increment(facts: &Facts, parts: &[&str]) -> u32 {
    parts.iter().find_map(|part| seconds(&mut facts.clone(), &format!("{part}.increment"))).unwrap_or(0)
}

fn share(facts: &mut Facts, usual_increment: u32) -> Option<Share> {
    Some(Share { time: seconds(facts, "each")?, increment: seconds(facts, "increment").unwrap_or(usual_increment) })
}
