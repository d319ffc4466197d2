//! Saves. Each holds its own copy of the line that it marks, so nothing that happens to the game can change it.

use cyberchess_game::catalogue::Entry;
use cyberchess_game::rules::Summary;
use cyberchess_game::saved::{Credit, MOST_SLOTS, SavedGame};
use itertools::Itertools;
use rusqlite::params;

use crate::games::{Arrival, id_of, stored};
use crate::tree::{Tree, result_of};
use crate::{Error, Library, Result, Shelf};

/// What has come of saving.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Saving {
    /// It is in this slot.
    Saved(u32),
    /// This slot is in use, by a game that these people have played.
    Taken(u32, Vec<String>),
}

impl Library {
    /// Keeps a line, and marks it with `slot`, or else with `own` if that marks this game, or else with a free slot.
    ///
    /// Any slot in use other than such an own one needs `replace`.
    pub fn save(&self, slot: Option<u32>, own: Option<u32>, replace: bool, line: &SavedGame) -> Result<Saving> {
        if slot.is_some_and(|slot| !(1..=MOST_SLOTS).contains(&slot)) {
            return Err(Error::Refused(format!("slots are numbered from 1 to {MOST_SLOTS}")));
        }
        self.change(|| {
            self.merge(line, Arrival::Played)?;
            let own: Option<u32> =
                self.value("SELECT slot FROM slots WHERE slot = ? AND game = ?", params![own, stored(id_of(line)?)])?;
            let target = slot.or(own).map_or_else(|| self.free_slot(), Ok)?;
            if !replace && Some(target) != own && self.used_slots()?.contains(&target) {
                return Ok(Saving::Taken(target, self.people_in(target)));
            }
            self.mark(target, line).map(Saving::Saved)
        })
    }

    /// The line in a slot, as it was saved.
    pub fn load(&self, slot: u32) -> Result<SavedGame> {
        let json: Option<String> = self.value("SELECT line FROM slots WHERE slot = ?", [slot])?;
        Ok(serde_json::from_str(&json.ok_or_else(|| self.why_missing(Shelf::Saves, slot))?)?)
    }

    /// The slots in use, in order. Each entry tells of the saved line, with the number 0 if its game has none yet.
    pub fn slots(&self) -> Result<Vec<(u32, Summary, Entry)>> {
        let describe = |(slot, json): (u32, String)| {
            let line: SavedGame = serde_json::from_str(&json)?;
            let entry = Entry {
                number: self.number_of(id_of(&line)?)?.unwrap_or(0),
                titles: line.titles(),
                date: line.heading.date.clone(),
                result: result_of(&line).into(),
                plies: line.moves.len() as u32,
            };
            Ok((slot, line.game()?.summary(), entry))
        };
        self.pairs("SELECT slot, line FROM slots ORDER BY slot", [])?.into_iter().map(describe).collect()
    }

    /// Empties a slot. Its game stays.
    pub fn delete_slot(&self, slot: u32) -> Result<()> {
        match self.execute("DELETE FROM slots WHERE slot = ?", [slot])? {
            0 if !self.forget_unreadable(Shelf::Saves, slot)? => Err(Error::NoSuchGame),
            _ => Ok(()),
        }
    }

    /// A slot that marks this line already, or else the first free one.
    pub(crate) fn set_aside(&self, line: &SavedGame) -> Result<u32> {
        let own = self.pairs::<u32, String>("SELECT slot, line FROM slots WHERE game = ?", [stored(id_of(line)?)])?;
        for (slot, json) in own {
            let marked: SavedGame = serde_json::from_str(&json)?;
            if (&marked.start, &marked.moves) == (&line.start, &line.moves) {
                return Ok(slot);
            }
        }
        self.mark(self.free_slot()?, line)
    }

    pub(crate) fn mark(&self, slot: u32, line: &SavedGame) -> Result<u32> {
        let values = params![slot, stored(id_of(line)?), serde_json::to_string(line)?];
        self.execute("REPLACE INTO slots VALUES (?, ?, ?)", values)?;
        self.forget_unreadable(Shelf::Saves, slot)?;
        Ok(slot)
    }

    pub(crate) fn free_slot(&self) -> Result<u32> {
        let used = self.used_slots()?;
        let free = (1..=MOST_SLOTS).find(|slot| used.binary_search(slot).is_err());
        free.ok_or_else(|| Error::Refused("every slot is in use".into()))
    }

    fn used_slots(&self) -> Result<Vec<u32>> {
        let used = self.pairs::<u32, i64>("SELECT slot, game FROM slots ORDER BY slot", [])?;
        Ok(used.into_iter().map(|(slot, _)| slot).merge(self.unreadable(Shelf::Saves)?).collect())
    }

    /// The names of those who have played a slot's game, as far as it can be read.
    fn people_in(&self, slot: u32) -> Vec<String> {
        let players = || {
            let line = self.load(slot).ok()?;
            let id = line.id?;
            let whole = self.number_of(id).ok()?.and_then(|number| self.tree(number).ok());
            Some(whole.unwrap_or_else(|| Tree::of(id, &line)).players())
        };
        let name = |credit| if let Credit::Player(name) = credit { Some(name) } else { None };
        players().into_iter().flatten().flatten().filter_map(name).unique().collect()
    }
}
