//! Which opening a player means by a name. A book has the most lines for what is most played.

use std::cmp::Reverse;

use itertools::Itertools;

use super::Opening;
use crate::english::openings::{all_words, is_a_description, is_whole, readings, short_name, stem, telling};

/// So many openings are offered for a name that several share.
const MOST_OFFERED: usize = 3;
/// Below this weight, the lines are too few to tell which opening is best known for a name.
const LEAST_TELLING: usize = 10;

/// What a name stands for.
#[derive(Debug, PartialEq)]
pub enum Meant<'a> {
    /// No opening in the book.
    Nothing,
    /// This one.
    One(&'a Opening),
    /// Any of several, each under a name that tells it from the others.
    Several(Vec<String>),
}

/// The words of one way to ask for an opening.
type Reading = Vec<String>;

/// The lines of one opening that have the name.
struct Family<'a> {
    /// The one with the least else in its name.
    main: &'a Opening,
    /// Two for each of them, or three if the name is the opening's own and not a variation's.
    weight: usize,
    /// How many lines the opening has under any name.
    size: usize,
}

pub fn meant<'a>(book: &[&'a Opening], name: &str) -> Meant<'a> {
    let readings = readings(name);
    let mut families = families(book, &readings);
    families.sort_by_key(|family| (Reverse(family.weight), Reverse(family.size), &family.main.name));
    let Some(most) = families.first().map(|family| family.weight) else { return Meant::Nothing };
    let is_a_description = readings.iter().all(|reading| is_a_description(reading));
    let is_in_doubt = families.get(1).is_some_and(|second| is_a_description || second.weight * 2 >= most);
    if !is_in_doubt {
        return Meant::One(families[0].main);
    }
    if most < LEAST_TELLING {
        families.sort_by_key(|family| Reverse(family.size));
    } else if !is_a_description {
        families.retain(|family| family.weight * 2 >= most);
    }
    Meant::Several(families.iter().take(MOST_OFFERED).map(|family| full_name(family.main, &readings)).collect())
}

fn families<'a>(book: &[&'a Opening], readings: &[Reading]) -> Vec<Family<'a>> {
    let mut lines = book.iter().copied().filter(|opening| has_any(&opening.name, readings)).collect_vec();
    // The Tarrasch Defence is not the Tarrasch Variation.
    let whole = readings.iter().filter(|reading| is_whole(reading)).collect_vec();
    narrow(&mut lines, |opening| parts(opening).iter().any(|part| whole.contains(&&all_words(part))));
    narrow(&mut lines, |opening| whole.contains(&&all_words(&parts(opening)[0])));
    // "French Tarrasch" names its family.
    narrow(&mut lines, |opening| {
        let family = family_of(opening);
        let names_it = |asked: Reading| asked.len() > family.len() && asked.starts_with(&family);
        readings.iter().map(|reading| telling(reading)).any(names_it)
    });

    let sizes = book.iter().counts_by(|opening| family_of(opening));
    let family = |(family, lines): (Vec<String>, Vec<&'a Opening>)| {
        let is_own_name = readings.iter().any(|reading| telling(reading) == family);
        let weight = lines.len() * if is_own_name { 3 } else { 2 };
        let main = lines.into_iter().min_by_key(|opening| {
            // The moves settle a tie, which the order of a hash map must not.
            let moves = opening.line.iter().copied().map(crate::rules::uci).collect_vec();
            (spare_words(opening, readings), moves.len(), &opening.name, moves)
        })?;
        Some(Family { main, weight, size: sizes[&family] })
    };
    lines.into_iter().into_group_map_by(|opening| family_of(opening)).into_iter().filter_map(family).collect()
}

/// Keeps the lines that are preferred, if any are.
fn narrow(lines: &mut Vec<&Opening>, is_preferred: impl Fn(&Opening) -> bool) {
    if lines.iter().any(|opening| is_preferred(opening)) {
        lines.retain(|opening| is_preferred(opening));
    }
}

fn has_any(name: &str, readings: &[Reading]) -> bool {
    let has = all_words(name);
    let mut wanted = readings.iter().map(|reading| telling(reading));
    wanted.any(|wanted| !wanted.is_empty() && wanted.iter().all(|word| has.contains(word)))
}

/// The family and each variation, without what stands in brackets, which is another name for the same thing.
fn parts(opening: &Opening) -> Vec<String> {
    opening.name.split(['(', ')']).step_by(2).join(" ").split([':', ',']).map(|part| part.trim().to_owned()).collect()
}

fn family_of(opening: &Opening) -> Vec<String> {
    stem(&parts(opening)[0])
}

fn spare_words(opening: &Opening, readings: &[Reading]) -> Option<usize> {
    let has = telling(&all_words(&parts(opening).join(" ")));
    readings.iter().map(|reading| has.iter().filter(|word| !reading.contains(word)).count()).min()
}

/// The name with its family's before it, as a player would say it.
fn full_name(opening: &Opening, readings: &[Reading]) -> String {
    let family = &parts(opening)[0];
    if has_any(family, readings) {
        return family.clone();
    }
    let variation = opening.name.split([':', ',', '(', ')']).find(|part| has_any(part, readings));
    variation.map_or(opening.name.clone(), |variation| short_name(family, variation))
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each name, with how many lines the book has under it.
    const BOOK: [(&str, usize); 13] = [
        ("Ruy Lopez", 1),
        ("Ruy Lopez: Berlin Defense", 6),
        ("Ruy Lopez: Marshall Attack", 3),
        ("Bishop's Opening: Berlin Defense", 1),
        ("French Defense: Anti-Marshall", 9),
        ("French Defense: Advance Variation", 9),
        ("French Defense: Tarrasch Variation", 8),
        ("Caro-Kann Defense: Advance Variation", 1),
        ("Tarrasch Defense", 5),
        ("King's Indian Defense: Sämisch Variation", 7),
        ("Nimzo-Indian Defense: Sämisch Variation", 6),
        ("Alekhine Defense: Sämisch Attack", 1),
        ("Petrov's Defense", 1),
    ];

    fn answer(asked: &str) -> String {
        let names = BOOK.into_iter().flat_map(|(name, lines)| {
            (0..lines).map(move |line| if line == 0 { name.to_owned() } else { format!("{name}, Branch {line}") })
        });
        let book = names.map(|name| Opening { eco: String::new(), name, line: Vec::new() }).collect_vec();
        match meant(&book.iter().collect_vec(), asked) {
            Meant::Nothing => String::new(),
            Meant::One(opening) => opening.name.clone(),
            Meant::Several(names) => names.join(" or "),
        }
    }

    #[test]
    fn a_name_means_the_opening_that_is_known_for_it() {
        for (asked, name) in [
            ("the Berlin", "Ruy Lopez: Berlin Defense"),
            ("Spanish Berlin", "Ruy Lopez: Berlin Defense"),
            ("bishops opening Berlin", "Bishop's Opening: Berlin Defense"),
            ("Marshall", "Ruy Lopez: Marshall Attack"),
            ("anti Marshall", "French Defense: Anti-Marshall"),
            ("Tarrasch defence", "Tarrasch Defense"),
            ("Russian game", "Petrov's Defense"),
        ] {
            assert_eq!(answer(asked), name, "{asked}");
        }
    }

    #[test]
    fn a_shared_name_is_answered_with_names_that_each_mean_one_opening() {
        for (asked, names) in [
            ("the advance variation", "French Advance or Caro-Kann Advance"),
            ("Tarrasch", "French Tarrasch or Tarrasch Defense"),
            ("Saemisch", "King's Indian Sämisch or Nimzo-Indian Sämisch"),
        ] {
            assert_eq!(answer(asked), names);
            for name in names.split(" or ") {
                assert_eq!(telling(&all_words(&answer(name))), telling(&all_words(name)));
            }
        }
    }
}
