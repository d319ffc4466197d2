//! What a game that was read has beside its moves, and how it is written again with all of that.

use std::time::Duration;

use itertools::Itertools;

use super::tokens::as_comment;
use super::write::number_of;
use super::{Branches, Flaw, PgnGame};

/// The signs that people write, with the standard's numbers for them.
const GLYPHS: [(&str, u8); 21] = [
    ("!", 1),
    ("?", 2),
    ("!!", 3),
    ("??", 4),
    ("!?", 5),
    ("?!", 6),
    ("□", 7),
    ("=", 10),
    ("∞", 13),
    ("+=", 14),
    ("⩲", 14),
    ("=+", 15),
    ("⩱", 15),
    ("+/-", 16),
    ("±", 16),
    ("-/+", 17),
    ("∓", 17),
    ("+-", 18),
    ("-+", 19),
    ("N", 146),
    ("D", 220),
];
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", "*"),
];

/// A sign among the moves as a NAG, or as a comment if it has no number. What only belongs to a move gives nothing.
pub(super) fn glyph(sign: &str) -> Option<String> {
    let number = sign.strip_prefix('$').and_then(|digits| digits.parse::<u8>().ok());
    match number.or(GLYPHS.iter().find(|(known, _)| *known == sign).map(|(_, number)| *number)) {
        Some(number) => Some(format!("${number}")),
        None if ["", "+", "#", "e.p.", "ep"].contains(&sign) || sign.parse::<u64>().is_ok() => None,
        None => Some(as_comment(sign)),
    }
}

impl PgnGame {
    /// Takes a note on the last move. Only a comment can stand before the first.
    pub(super) fn annotate(&mut self, note: String) {
        let note = if self.moves.is_empty() && !note.starts_with('{') { as_comment(&note) } else { note };
        match self.flaw {
            Some(Flaw::NullMove { .. }) if !self.moves.is_empty() => self.unplayed.push(note),
            _ => self.notes.entry(self.moves.len()).or_default().push(note),
        }
    }

    /// A tag's value, unless it is missing, empty or "?".
    pub fn tag(&self, wanted: &str) -> Option<&str> {
        let value = self.tags.iter().find(|(name, _)| name == wanted)?.1.trim();
        (!["", "?"].contains(&value)).then_some(value)
    }

    /// 1-0, 0-1 or 1/2-1/2 if its tag or else the end of its moves says so, or else *.
    pub fn outcome(&self) -> &'static str {
        let decided = |written: &String| match written.trim() {
            "1-0" => Some("1-0"),
            "0-1" => Some("0-1"),
            "1/2-1/2" | "½-½" | "1/2" => Some("1/2-1/2"),
            _ => None,
        };
        self.result.iter().chain(&self.closing).find_map(decided).unwrap_or("*")
    }

    /// The mover's time after so many plies, if a comment tells it.
    pub fn clock(&self, plies: usize) -> Option<Duration> {
        let mut comments = self.notes.get(&plies)?.iter().filter(|note| note.starts_with('{'));
        let time = comments.find_map(|comment| comment.split_once("[%clk"))?.1.split_once(']')?.0;
        let add = |sum: f64, part: &str| Some(sum * 60.0 + f64::from(part.trim().parse::<f32>().ok()?));
        let seconds = time.split(':').try_fold(0.0, add).filter(|seconds| (0.0..1e8).contains(seconds))?;
        Some(Duration::from_millis((seconds * 1e3).round() as u64))
    }

    /// Its tags, and those of the seven that it lacks.
    pub fn whole_tags(&self) -> Vec<(String, String)> {
        let is_name = |name: &str| name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        let lacking = ROSTER.iter().filter(|(wanted, _)| self.tags.iter().all(|(name, _)| name != wanted));
        let own = self.tags.iter().map(|(name, value)| (name.as_str(), value.as_str()));
        let tag = |(name, value): (&str, &str)| {
            let name =
                if is_name(name) { name.to_owned() } else { name.replace(|c: char| !c.is_ascii_alphanumeric(), "_") };
            let value = if name == "Result" { self.outcome() } else { value };
            (name, value.to_owned())
        };
        let has = |wanted: &str| self.tags.iter().any(|(name, _)| name == wanted);
        let set_up = (has("FEN") && !has("SetUp")).then_some(("SetUp", "1"));
        own.chain(set_up).chain(lacking.copied()).map(tag).collect()
    }

    /// Its notes by ply. What follows a null move becomes a variation, as a board cannot play on from there.
    pub fn whole_notes(&self) -> Vec<(usize, Vec<String>)> {
        let mut notes = self.notes.clone();
        if !self.unplayed.is_empty() {
            let game = self.game();
            let last = game.position_before(1).zip(game.played().last());
            let repeated = last.map(|(before, played)| format!("{}{}", number_of(before), played.san));
            let variation = format!("({})", repeated.iter().chain(&self.unplayed).join(" ").trim());
            notes.entry(self.moves.len()).or_default().push(variation);
        }
        notes.into_iter().collect()
    }

    /// In PGN's export format, with all that it came with.
    pub fn pgn(&self) -> String {
        let mut branches = Branches::of(&self.game());
        for (plies, notes) in self.whole_notes() {
            branches.annotate(plies, &notes);
        }
        branches.pgn(&self.whole_tags(), self.outcome())
    }
}
