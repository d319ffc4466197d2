//! Reads which games are meant: "my last game against Kim", "the games I lost as Black".

use shakmaty::Color;

use super::reader::Reader;
use crate::catalogue::Fortune::{self, Drawn, Lost, Unfinished, Won};
use crate::command::{Day, Wanted, Who};

const LAST: &str = "last|latest|previous|most recent|recent";
const SCORE: &str = "score|record|results";
const AGAINST: &str = "against|versus|vs|with";
/// Each noun, with how its games went and whether it is of several.
const NOUNS: [(&str, (Option<Fortune>, bool)); 8] = [
    ("game|match", (None, false)),
    ("games|matches", (None, true)),
    ("win|victory", (Some(Won), false)),
    ("wins|victories", (Some(Won), true)),
    ("loss|defeat", (Some(Lost), false)),
    ("losses|defeats", (Some(Lost), true)),
    ("draw", (Some(Drawn), false)),
    ("draws", (Some(Drawn), true)),
];
const ADJECTIVES: [(&str, Fortune); 4] = [("won", Won), ("lost", Lost), ("drawn", Drawn), ("unfinished", Unfinished)];
const VERBS: [(&str, Option<Fortune>); 5] = [
    ("played|play", None),
    ("won|win", Some(Won)),
    ("lost|lose", Some(Lost)),
    ("drew|drawn|draw", Some(Drawn)),
    ("did not finish|didnt finish|have not finished|havent finished|never finished", Some(Unfinished)),
];
/// With an "s" too, as in "yesterday's game".
const DAYS: [(&str, Day); 14] = [
    ("today|todays|this morning|this mornings|tonight|tonights", Day::DaysAgo(0)),
    ("yesterday|yesterdays|last night|last nights", Day::DaysAgo(1)),
    ("the day before yesterday", Day::DaysAgo(2)),
    ("monday|mondays", Day::Weekday(0)),
    ("tuesday|tuesdays", Day::Weekday(1)),
    ("wednesday|wednesdays", Day::Weekday(2)),
    ("thursday|thursdays", Day::Weekday(3)),
    ("friday|fridays", Day::Weekday(4)),
    ("saturday|saturdays", Day::Weekday(5)),
    ("sunday|sundays", Day::Weekday(6)),
    ("this week|this weeks", Day::ThisWeek),
    ("last week|last weeks", Day::LastWeek),
    ("this month|this months", Day::ThisMonth),
    ("last month|last months", Day::LastMonth),
];

/// All that is said of some games.
#[derive(Clone, Copy, Default)]
pub struct Description {
    pub player: Option<Who>,
    opponent: Option<Who>,
    side: Option<Color>,
    fortune: Option<Fortune>,
    day: Option<Day>,
    pub is_score: bool,
    pub is_plural: bool,
    pub is_last: bool,
    /// "All my games" are the library's, as "my games" are not.
    pub is_all: bool,
    /// "The game against Kim" has been played, and "game against Kim" may be a wish for one.
    pub is_definite: bool,
}

impl Description {
    /// Whether it says more than "my" and "last".
    pub fn is_narrowed(&self) -> bool {
        let is_anothers = self.player.is_some_and(|player| player != Who::Me);
        is_anothers || self.opponent.is_some() || self.side.is_some() || self.fortune.is_some() || self.day.is_some()
    }

    pub fn wanted(&self) -> Wanted {
        let Self { player, opponent, side, fortune, day, .. } = *self;
        Wanted::Described { player, opponent, side, fortune, day, only_latest: !self.is_plural && !self.is_score }
    }
}

/// The description that the rest of a line is.
pub fn description(mut reader: Reader) -> Option<Description> {
    let mut described = reader.attempt(question).or_else(|| head(&mut reader))?;
    while !reader.is_done() {
        let qualifiers = [day, side, opponent, pairing, clause];
        described = qualifiers.iter().find_map(|qualifier| reader.attempt(|reader| qualifier(reader, described)))?;
    }
    Some(described)
}

/// "How many games have I won", "how have I done", up to what narrows them down.
fn question(reader: &mut Reader) -> Option<Description> {
    let games = Description { is_plural: true, ..Description::default() };
    if reader.take_all(&["how many|which|what", "games", "have|has|did"]) {
        return clause(reader, Description { is_all: true, ..games });
    }
    let player = reader.take("how have|how has|how did|how do|how does").then(|| reader.who())??;
    let is_against = reader.take("done|do") && { *reader }.take("against");
    is_against.then_some(Description { player: Some(player), is_score: true, ..games })
}

/// Up to the noun: "all of Sam's lost games".
fn head(reader: &mut Reader) -> Option<Description> {
    let is_all = reader.take("all|all of");
    let mut day = reader.take_for(&DAYS);
    let player = if day.is_none() { reader.owner() } else { None };
    let has_article = player.is_none() && reader.take("the|our");
    day = day.or_else(|| reader.take_for(&DAYS));
    let is_last = reader.take(LAST);
    let is_definite = player.is_some() || has_article || day.is_some() || is_last;
    let start = Description { player, day, is_last, is_definite, ..Description::default() };
    if reader.take(SCORE) {
        return (!is_last).then_some(Description { is_score: true, ..start });
    }
    let adjective = reader.take_for(&ADJECTIVES);
    let (implied, is_plural) = reader.take_for(&NOUNS)?;
    // "The draw" and "white wins" are about the game on the board.
    let is_clear = implied.is_none() || (adjective.is_none() && player.is_some() && (is_plural || is_last));
    is_clear.then_some(Description { fortune: adjective.or(implied), is_plural, is_all, ..start })
}

/// Fills a place, unless something else has been said of it.
fn agreed<T: PartialEq>(earlier: Option<T>, value: T) -> Option<Option<T>> {
    earlier.is_none_or(|earlier| earlier == value).then_some(Some(value))
}

/// "From yesterday", "two days ago".
fn day(reader: &mut Reader, so_far: Description) -> Option<Description> {
    reader.take("from|of|on|for");
    let counted = |reader: &mut Reader| {
        let count = reader.number()?.try_into().ok()?;
        reader.take("days ago|day ago").then_some(Day::DaysAgo(count))
    };
    let day = reader.take_for(&DAYS).or_else(|| counted(reader))?;
    Some(Description { day: agreed(so_far.day, day)?, ..so_far })
}

/// "As Black", "with the white pieces".
fn side(reader: &mut Reader, so_far: Description) -> Option<Description> {
    let side = reader.take_all(&["as|with|playing", "?the"]).then(|| reader.side())??;
    reader.take("pieces");
    Some(Description { side: agreed(so_far.side, side)?, ..so_far })
}

/// "Against Kim", or "to Kim" of a game that was lost.
fn opponent(reader: &mut Reader, so_far: Description) -> Option<Description> {
    let is_marked = reader.take(AGAINST) || (so_far.fortune == Some(Lost) && reader.take("to"));
    let opponent = is_marked.then(|| reader.who())??;
    Some(Description { opponent: agreed(so_far.opponent, opponent)?, ..so_far })
}

/// "Between Sam and Kim", "played by Sam".
fn pairing(reader: &mut Reader, so_far: Description) -> Option<Description> {
    let is_of_two = reader.take_for(&[("between", true), ("of|by|played by", false)])?;
    let player = agreed(so_far.player, reader.who()?)?;
    if !is_of_two {
        return Some(Description { player, ..so_far });
    }
    let opponent = reader.take("and").then(|| reader.who())??;
    Some(Description { player, opponent: agreed(so_far.opponent, opponent)?, ..so_far })
}

/// "That I lost", "where Sam beat me", "we played".
fn clause(reader: &mut Reader, mut so_far: Description) -> Option<Description> {
    reader.take("that|which|where|in which");
    if reader.take_all(&["we|weve", "?have", "played|play"]) {
        return Some(so_far);
    }
    let player = if reader.take("ive") { Who::Me } else { reader.who()? };
    so_far.player = agreed(so_far.player, player)?;
    if reader.take_all(&["?have|has", "beat|beaten"]) {
        let opponent = agreed(so_far.opponent, reader.who()?)?;
        return Some(Description { opponent, fortune: agreed(so_far.fortune, Won)?, ..so_far });
    }
    let after_have = |reader: &mut Reader| reader.take("have|has").then(|| reader.take_for(&VERBS))?;
    match reader.take_for(&VERBS).or_else(|| after_have(reader))? {
        Some(fortune) => so_far.fortune = agreed(so_far.fortune, fortune)?,
        None => so_far.side = reader.side().map_or(Some(so_far.side), |side| agreed(so_far.side, side))?,
    }
    Some(so_far)
}
