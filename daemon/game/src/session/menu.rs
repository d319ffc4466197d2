//! Lists to choose from, for players who cannot speak. A switch scans them, and a glove steps through them.

use itertools::Itertools;
use shakmaty::{Chess, Color, Position, Square};

use super::scanning::Sweep;
use super::{Answer, Importance, Session, commands};
use crate::rules::{MoveRequest, ends};
use crate::wording;
use crate::words::Command;

const COMMANDS: &[&str] = &["repeat", "take back", "hint", "draw", "resign", "new game", "pause game"];
const MORE_COMMANDS: &[&str] = &[
    "read the board",
    "last moves",
    "time left",
    "save game",
    "load game",
    "play the computer",
    "two players",
    "seek a game",
    "fix it",
    "end game",
    "speak faster",
    "speak slower",
    "speak louder",
    "speak softer",
    "switch off",
];
const REVIEWING: &[&str] = &["next", "go back", "continue", "pause", "play from here"];

#[derive(Clone, Debug, PartialEq)]
pub enum Entry {
    Piece(Square),
    Target(Square, Square),
    /// Something that could have been said.
    Phrase(String),
    Commands,
    MoreCommands,
    Leave,
}

/// Who works a menu.
pub enum Chooser {
    Switch(Sweep),
    Glove(Color),
}

pub struct Menu {
    pub entries: Vec<Entry>,
    /// The entry that is on offer. It counts on through the rounds.
    pub place: usize,
    pub chooser: Chooser,
    /// The position and the answers that it was made for.
    basis: (Chess, Vec<String>),
}

impl Menu {
    pub fn entry(&self) -> &Entry {
        &self.entries[self.place % self.entries.len()]
    }
}

fn phrases(phrases: &[&str]) -> impl Iterator<Item = Entry> {
    phrases.iter().map(|phrase| Entry::Phrase((*phrase).into()))
}

impl Session {
    /// What can be done now, the likeliest first.
    pub(super) fn main_entries(&self) -> Vec<Entry> {
        let answers = self.replies();
        let entries = if !answers.is_empty() {
            answers.into_iter().map(Entry::Phrase).collect()
        } else if self.review.is_some() {
            phrases(REVIEWING).collect()
        } else if self.game.ending.is_some() {
            phrases(&["new game"]).collect()
        } else {
            self.movable().map(|(from, _)| from).dedup().map(Entry::Piece).collect_vec()
        };
        self.stop_entry().chain(entries).chain([Entry::Commands]).collect()
    }

    pub(super) fn command_entries(&self) -> Vec<Entry> {
        self.stop_entry().chain([Entry::Leave]).chain(phrases(COMMANDS)).chain([Entry::MoreCommands]).collect()
    }

    fn stop_entry(&self) -> impl Iterator<Item = Entry> {
        phrases(if self.gantry.is_working() { &["stop"] } else { &[] })
    }

    /// The ends of each move that a player here can make, from file a to file h.
    pub(super) fn movable(&self) -> impl Iterator<Item = (Square, Square)> {
        let legal = self.game.position().legal_moves().into_iter().filter(|_| self.require_turn().is_ok());
        legal.map(ends).sorted_by_key(|(from, to)| (from.coords(), to.coords())).dedup()
    }

    pub(super) fn open_menu(&mut self, entries: Vec<Entry>, chooser: Chooser) {
        self.menu = Some(Menu { entries, place: 0, chooser, basis: self.menu_basis() });
    }

    fn menu_basis(&self) -> (Chess, Vec<String>) {
        (self.game.position().clone(), self.replies())
    }

    /// Runs after every input, so that nobody chooses from a list that has been overtaken.
    pub(super) fn close_stale_menu(&mut self) {
        if self.menu.as_ref().is_some_and(|menu| menu.basis != self.menu_basis()) {
            self.menu = None;
        }
    }

    /// Says the entry that is on offer, and returns its words.
    pub(super) fn offer_entry(&mut self) -> String {
        let (board, spelling) = (self.game.position().board(), self.spelling());
        let label = match self.menu.as_ref().map_or(&Entry::Leave, Menu::entry) {
            Entry::Piece(at) => format!("{} {}", board.role_at(*at).map_or("", wording::role), spelling.square(*at)),
            Entry::Target(_, to) if board.occupied().contains(*to) => format!("takes {}", spelling.square(*to)),
            Entry::Target(_, to) => format!("to {}", spelling.square(*to)),
            Entry::Phrase(phrase) => phrase.clone(),
            Entry::Commands => "commands".into(),
            Entry::MoreCommands => "more".into(),
            Entry::Leave => "nothing".into(),
        };
        let label = format!("{}?", wording::capitalised(&label));
        self.say(Importance::Urgent, &label);
        label
    }

    /// Acts on an entry, and returns the entries of the menu that it leads to, if it leads to one.
    pub(super) fn select(&mut self, entry: Entry, by: Option<Color>) -> Result<Option<Vec<Entry>>, super::Refusal> {
        let targets = |piece| self.movable().filter(move |(from, _)| *from == piece);
        Ok(match entry {
            Entry::Piece(at) => {
                Some(targets(at).map(|(from, to)| Entry::Target(from, to)).chain([Entry::Leave]).collect())
            }
            Entry::Commands => Some(self.command_entries()),
            Entry::MoreCommands => Some([Entry::Leave].into_iter().chain(phrases(MORE_COMMANDS)).collect()),
            Entry::Target(from, to) => self.move_between(from, to).map(|()| None)?,
            Entry::Phrase(phrase) => self.obey(commands::understand(&phrase)?, by).map(|()| None)?,
            Entry::Leave => {
                self.reply(self.whose_move());
                None
            }
        })
    }

    pub(super) fn move_between(&mut self, from: Square, to: Square) -> Answer {
        self.obey(Command::Move(MoveRequest::between((from, to))), None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_phrase_is_understood() {
        for phrase in [COMMANDS, MORE_COMMANDS, REVIEWING].concat() {
            assert!(crate::words::parse(phrase).is_some(), "{phrase}");
        }
    }
}
