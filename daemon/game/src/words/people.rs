//! Builds players, and the stored games that are asked for, from the facts of a reading.

use super::Expectation;
use crate::command::{Day, Wanted, Who};
use crate::grammar::Facts;
use crate::settings::Name;

/// A name that is written or spelt out. If a known one has just those letters, it is that.
pub fn name(facts: &mut Facts, expectation: &Expectation) -> Option<Name> {
    let mut spelt = String::new();
    let mut times = 1;
    for letter in facts.take_all::<String>("letter") {
        if letter == "double" {
            times = 2;
        } else {
            spelt += &letter.repeat(std::mem::replace(&mut times, 1));
        }
    }
    let text = facts.take("name").unwrap_or(spelt);
    let letters = |text: &str| text.to_lowercase().replace(|letter: char| !letter.is_alphanumeric(), "");
    let known = expectation.names.iter().find(|known| letters(known.as_str()) == letters(&text));
    known.copied().or_else(|| Name::new(&text))
}

pub fn who(facts: &mut Facts, key: &str, expectation: &Expectation) -> Option<Who> {
    facts.within(key, |facts| {
        let by_flag = [("me", Who::Me), ("computer", Who::Computer)].into_iter().find(|(flag, _)| facts.flag(flag));
        let by_side = |facts: &mut Facts| facts.take("side").map(Who::Side);
        by_flag.map(|(_, who)| who).or_else(|| by_side(facts)).or_else(|| name(facts, expectation).map(Who::Named))
    })
}

pub fn wanted(facts: &mut Facts, expectation: &Expectation) -> Wanted {
    if facts.flag("mentioned") {
        return Wanted::Mentioned;
    }
    let by_number = facts.take("number").map(Wanted::Number).or_else(|| facts.take("slot").map(Wanted::Slot));
    by_number.unwrap_or_else(|| Wanted::Described {
        player: who(facts, "player", expectation),
        opponent: who(facts, "opponent", expectation),
        side: facts.take("side"),
        fortune: facts.take("fortune"),
        day: facts.within("day", day),
        only_latest: facts.flag("latest"),
    })
}

fn day(facts: &mut Facts) -> Option<Day> {
    let counted = facts.take("ago").map(Day::DaysAgo).or_else(|| facts.take("weekday").map(Day::Weekday));
    counted.or_else(|| facts.take("span"))
}
