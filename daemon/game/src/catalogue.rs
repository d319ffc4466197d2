//! What the library of games is asked, and what it answers. Days are written YYYY.MM.DD.

use jiff::civil::Date;
use shakmaty::{ByColor, Color};

use crate::saved::SavedGame;

const DAY: &str = "%Y.%m.%d";

/// A day as it is written here and in PGN.
pub fn written(day: Date) -> String {
    day.strftime(DAY).to_string()
}

/// The day that is written so, if all of it is known.
pub fn day(written: &str) -> Option<Date> {
    Date::strptime(DAY, written).ok()
}

/// Where a line is in the library.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    /// This slot marks its end.
    Slot(u32),
    /// It is of the game with this number.
    Game(u32),
    /// It is of the game that was played last.
    Latest,
}

impl Mark {
    pub(crate) fn slot(self) -> Option<u32> {
        if let Self::Slot(slot) = self { Some(slot) } else { None }
    }
}

/// One of a game's players.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Party {
    /// Someone who gave no name.
    Guest,
    /// The player with this name, in any letter case.
    Named(String),
    /// Any engine, at any level.
    Engine,
}

/// How a game went for one of its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Fortune {
    Won,
    Lost,
    Drawn,
    Unfinished,
}

/// The games of which all this holds. What is left out holds of any.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Search {
    /// The game's number.
    pub number: Option<u32>,
    /// Who has had one side.
    pub player: Option<Party>,
    /// Who has had the other.
    pub opponent: Option<Party>,
    /// The player's side.
    pub side: Option<Color>,
    /// How it went for the player.
    pub fortune: Option<Fortune>,
    /// The first day on which it may have begun.
    pub since: Option<String>,
    /// The last such day.
    pub until: Option<String>,
    /// Whether there must be play left where it was last on the board, as there is after a mate was taken back.
    pub must_be_open: bool,
    /// A game to leave out, as it is on the board.
    pub except: Option<crate::saved::GameId>,
}

/// A game in a list.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    /// What it is asked for by. Numbers rise in the order in which games begin, and none is used twice.
    pub number: u32,
    /// Each side as PGN names it, unless it has no name.
    pub titles: ByColor<Option<String>>,
    /// The day of its first move.
    pub date: Option<String>,
    /// That of its main line, as in PGN.
    pub result: String,
    /// The length of that line.
    pub plies: u32,
}

/// How some games went for the player of a search, or for White if it names no player and no side.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Score {
    pub won: u32,
    pub lost: u32,
    pub drawn: u32,
    pub unfinished: u32,
}

impl Score {
    /// How many games it is of.
    pub fn games(self) -> u32 {
        self.won + self.lost + self.drawn + self.unfinished
    }
}

/// What a search has found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Findings {
    /// Of all the games that fit.
    pub score: Score,
    /// As many of them as were asked for, the one that was played last first.
    pub latest: Vec<Entry>,
}

/// A line on its way into the library.
#[derive(Clone, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Unfiled {
    /// It has an id.
    pub game: SavedGame,
    /// Whether it is to get the first free slot too, unless one marks its last position already.
    #[serde(default)]
    pub wants_slot: bool,
}
