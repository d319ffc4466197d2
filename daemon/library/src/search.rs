//! Finds games. A score needs every game that fits, so a search is one pass over a narrow index.

use cyberchess_game::catalogue::{Entry, Findings, Fortune, Party, Search};
use cyberchess_game::saved::{Credit, SavedGame};
use itertools::Itertools;
use rusqlite::types::Value;
use shakmaty::{ByColor, Color};

use crate::tree::Tree;
use crate::{Error, Library, Result};

/// In the column `parties`, these stand between the sides and round each key. No key has either.
const BETWEEN_SIDES: u8 = b'\n';
const BETWEEN_KEYS: u8 = b'\t';
/// Each key starts with one of these: whether its player had the side at the end.
const STAYED: u8 = b'+';
const LEFT: u8 = b'-';
/// The key of a name is in lower case, and so is neither of these.
const GUEST: &str = "G";
const ENGINE: &str = "E";

/// The keys by which a game's players are found: White's, and then Black's.
pub fn parties(tree: &Tree, main: &SavedGame) -> String {
    let players = tree.players();
    let last = ByColor::new_with(|side| match main.sitting(side) {
        Credit::Player(names) => keys(&Credit::Player(names.rsplit(':').next().unwrap_or_default().into())),
        other => keys(&other),
    });
    let of_side = |side: Color| {
        // An imported game may name a player for both sides. They have ended on the one where they stand last.
        let mark = |key: &String| if last[!side].contains(key) && !last[side].contains(key) { LEFT } else { STAYED };
        let at_the_end = keys(&main.sitting(side)).into_iter().map(|key| (mark(&key), key));
        let all = at_the_end.chain(players[side].iter().flat_map(keys).map(|key| (LEFT, key)));
        let marked = all.unique_by(|(_, key)| key.clone()).map(|(mark, key)| format!("{}{key}", char::from(mark)));
        marked.collect_vec().join(&char::from(BETWEEN_KEYS).to_string())
    };
    format!("{}{}{}", of_side(Color::White), char::from(BETWEEN_SIDES), of_side(Color::Black))
}

/// "Carlsen, Magnus" is found as that, as "Carlsen" and as "Magnus Carlsen". PGN puts a colon between partners.
fn keys(credit: &Credit) -> Vec<String> {
    let forms = |name: &str| match name.split_once(',') {
        Some((surname, given)) => vec![key(name), key(surname), key(&format!("{given} {surname}"))],
        None => vec![key(name)],
    };
    match credit {
        Credit::Guest => vec![GUEST.into()],
        Credit::Engine(_) => vec![ENGINE.into()],
        Credit::Player(names) => [key(names)].into_iter().chain(names.split(':').flat_map(forms)).collect(),
    }
}

fn key(name: &str) -> String {
    name.to_lowercase().replace(',', " ").split_whitespace().join(" ")
}

/// The part of a search that is about the players and the result.
struct Sieve {
    player: Option<String>,
    opponent: Option<String>,
    sides: Vec<Color>,
    fortune: Option<Fortune>,
}

impl Sieve {
    fn new(search: &Search) -> Self {
        let key_of = |party: &Party| match party {
            Party::Guest => GUEST.into(),
            Party::Engine => ENGINE.into(),
            Party::Named(name) => key(name),
        };
        let sides = match search.side {
            Some(side) => vec![side],
            None if search.player.is_none() && search.opponent.is_none() => vec![Color::White],
            None => vec![Color::White, Color::Black],
        };
        let [player, opponent] = [&search.player, &search.opponent].map(|party| party.as_ref().map(key_of));
        Self { player, opponent, sides, fortune: search.fortune }
    }

    /// How a game went for the player, if it fits. A result is not that of someone who had left the side by then.
    fn fortune(&self, result: &[u8], parties: &[u8]) -> Option<Fortune> {
        let (white, black) = parties.split_at(parties.iter().position(|byte| *byte == BETWEEN_SIDES)?);
        let keys = ByColor { white, black: &black[1..] };
        let has_stayed = |wanted: &Option<String>, side: Color| {
            let Some(wanted) = wanted else { return Some(true) };
            let mut marked = keys[side].split(|byte| *byte == BETWEEN_KEYS).filter_map(<[u8]>::split_first);
            marked.find(|(_, key)| *key == wanted.as_bytes()).map(|(mark, _)| *mark == STAYED)
        };
        let on_side = |side: &Color| {
            let both_stayed = has_stayed(&self.player, *side)? & has_stayed(&self.opponent, !*side)?;
            Some(match (result, side) {
                _ if !both_stayed => Fortune::Unfinished,
                (b"1-0", Color::White) | (b"0-1", Color::Black) => Fortune::Won,
                (b"1-0" | b"0-1", _) => Fortune::Lost,
                (b"1/2-1/2", _) => Fortune::Drawn,
                _ => Fortune::Unfinished,
            })
        };
        // After a swap a player has had both sides, and the one that they kept counts.
        let fortune = self.sides.iter().filter_map(on_side).min_by_key(|fortune| *fortune == Fortune::Unfinished)?;
        self.fortune.is_none_or(|wanted| wanted == fortune).then_some(fortune)
    }
}

impl Library {
    /// The score of all the games that fit, and up to `most` of them.
    pub fn find(&self, search: &Search, most: usize) -> Result<Findings> {
        self.at_once(|| {
            let (sieve, mut findings) = (Sieve::new(search), Findings::default());
            let (sql, values) = self.query(search)?;
            let mut statement = self.connection.prepare_cached(&sql)?;
            let mut rows = statement.query(rusqlite::params_from_iter(values))?;
            while let Some(row) = rows.next()? {
                let text = |column: usize| row.get_ref(column)?.as_bytes().map_err(|_| Error::Damaged);
                let score = &mut findings.score;
                match sieve.fortune(text(0)?, text(1)?) {
                    Some(Fortune::Won) => score.won += 1,
                    Some(Fortune::Lost) => score.lost += 1,
                    Some(Fortune::Drawn) => score.drawn += 1,
                    Some(Fortune::Unfinished) => score.unfinished += 1,
                    None => continue,
                }
                if findings.latest.len() < most {
                    findings.latest.push(self.entry(row.get(2)?)?);
                }
            }
            Ok(findings)
        })
    }

    fn query(&self, search: &Search) -> Result<(String, Vec<Value>)> {
        let except = search.except.map(|id| self.number_of(id)).transpose()?.flatten();
        let conditions = [
            ("number = ?", search.number.map(Value::from)),
            ("number != ?", except.map(Value::from)),
            ("is_open = ?", search.must_be_open.then_some(Value::from(true))),
            ("date >= ?", search.since.clone().map(Value::from)),
            ("date <= ?", search.until.clone().map(Value::from)),
        ];
        let (tests, values): (Vec<_>, Vec<_>) =
            conditions.into_iter().filter_map(|(test, value)| Some((test, value?))).unzip();
        let filter = if tests.is_empty() { String::new() } else { format!("WHERE {}", tests.join(" AND ")) };
        let order = "ORDER BY played DESC, date DESC, number DESC";
        Ok((format!("SELECT result, parties, number FROM games {filter} {order}"), values))
    }

    fn entry(&self, number: u32) -> Result<Entry> {
        let sql = "SELECT white, black, date, result, plies FROM games WHERE number = ?";
        Ok(self.connection.prepare_cached(sql)?.query_row([number], |row| {
            let titles = ByColor { white: row.get(0)?, black: row.get(1)? };
            Ok(Entry { number, titles, date: row.get(2)?, result: row.get(3)?, plies: row.get(4)? })
        })?)
    }
}
