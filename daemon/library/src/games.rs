//! Stores lines in their games, and fetches them.

use cyberchess_game::catalogue::Unfiled;
use cyberchess_game::saved::{GameId, SavedGame};
use rusqlite::params;

use crate::tree::{Tree, result_of};
use crate::{Error, Library, Result, Shelf, export, search};

/// How a game that is being written has come by its latest line.
#[derive(Clone, Copy, PartialEq)]
pub enum Arrival {
    /// It becomes the one that was played last.
    Played,
    /// It is listed after those that were played here.
    Imported,
}

/// An id as SQLite holds it.
pub fn stored(id: GameId) -> i64 {
    id.0.cast_signed()
}

pub fn id_of(line: &SavedGame) -> Result<GameId> {
    line.id.ok_or_else(|| Error::Refused("it belongs to no game".into()))
}

impl Library {
    /// Merges each line into its game. Returns the slot of each that wants one.
    pub fn keep(&self, lines: &[Unfiled]) -> Result<Vec<u32>> {
        self.change(|| {
            let mut slots = Vec::new();
            for Unfiled { game, wants_slot } in lines {
                self.merge(game, Arrival::Played)?;
                if *wants_slot {
                    slots.push(self.set_aside(game)?);
                }
            }
            Ok(slots)
        })
    }

    /// The line that was kept last, as it was kept: where the game is resumed.
    pub fn tip(&self, number: u32) -> Result<SavedGame> {
        self.tree(number).map(|tree| tree.line(tree.tip()))
    }

    /// The line to replay or review: the tip, or if that has no result, the end of what was last played from there.
    pub fn main_line(&self, number: u32) -> Result<SavedGame> {
        self.tree(number).map(|tree| tree.line(&tree.main()))
    }

    /// Every line to an ending or to a leaf.
    pub fn lines(&self, number: u32) -> Result<Vec<SavedGame>> {
        self.tree(number).map(|tree| tree.stops().iter().map(|stop| tree.line(stop)).collect())
    }

    /// The main line with the others as variations, and then each other line with a result as a game of its own.
    pub fn pgn(&self, number: u32) -> Result<String> {
        export::pgn(&self.tree(number)?)
    }

    /// The number of the game with that id, once it has one.
    pub fn number_of(&self, id: GameId) -> Result<Option<u32>> {
        self.value("SELECT number FROM games WHERE id = ?", [stored(id)])
    }

    /// Each game's number and result, in order, but for the one with that id while it has never had a result.
    pub fn results(&self, under_way: Option<GameId>) -> Result<Vec<(u32, String)>> {
        let sql = "SELECT number, result FROM games INDEXED BY catalogue
            WHERE number IS NOT (SELECT number FROM games WHERE id = ? AND NOT has_ended) ORDER BY number";
        self.pairs(sql, [under_way.map(stored)])
    }

    /// Deletes a game with all its lines and its saves.
    pub fn delete_game(&self, number: u32) -> Result<()> {
        self.change(|| {
            self.execute("DELETE FROM slots WHERE game = (SELECT id FROM games WHERE number = ?)", [number])?;
            match self.execute("DELETE FROM games WHERE number = ?", [number])? {
                0 if !self.forget_unreadable(Shelf::Archive, number)? => Err(Error::NoSuchGame),
                _ => Ok(()),
            }
        })
    }

    pub(crate) fn tree(&self, number: u32) -> Result<Tree> {
        let packed: Option<Vec<u8>> = self.value("SELECT tree FROM games WHERE number = ?", [number])?;
        Tree::unpack(&packed.ok_or_else(|| self.why_missing(Shelf::Archive, number))?)
    }

    pub(crate) fn merge(&self, line: &SavedGame, arrival: Arrival) -> Result<()> {
        let id = id_of(line)?;
        let Some(number) = self.number_of(id)? else {
            let tree = Tree::of(id, line);
            return if tree.is_blank() { Ok(()) } else { self.put(self.next_number()?, &tree, arrival) };
        };
        let before = self.tree(number)?;
        let mut tree = before.clone();
        tree.merge(line)?;
        if tree == before { Ok(()) } else { self.put(number, &tree, arrival) }
    }

    pub(crate) fn next_number(&self) -> Result<u32> {
        let next = self.value("UPDATE numbering SET last = last + 1 WHERE last < ? RETURNING last", [u32::MAX])?;
        next.ok_or_else(|| Error::Refused("every number for a game has been used".into()))
    }

    pub(crate) fn put(&self, number: u32, tree: &Tree, arrival: Arrival) -> Result<()> {
        let played: Option<i64> = match arrival {
            Arrival::Played => self.value("SELECT coalesce(max(played), 0) + 1 FROM games", [])?,
            Arrival::Imported => self.value("SELECT played FROM games WHERE number = ?", [number])?,
        };
        let main = tree.line(&tree.main());
        let titles = main.titles();
        self.execute(
            "REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            params![
                number,
                stored(tree.id),
                played.unwrap_or(0),
                main.heading.date,
                result_of(&main),
                main.moves.len() as u32,
                tree.has_ended(),
                !tree.tip().has_result(),
                titles.white,
                titles.black,
                search::parties(tree, &main),
                tree.pack()?,
            ],
        )?;
        Ok(())
    }
}
