//! Puts what the files of format 1 hold into the library. Its callers supply the transaction.

use cyberchess_game::clock::seconds_shown;
use cyberchess_game::saved::{GameId, SavedGame};
use itertools::Itertools;
use serde_json::{Value, json};

use crate::games::Arrival;
use crate::import::tree_of;
use crate::old_files::{self, Board, Place};
use crate::tree::{Tree, result_of};
use crate::{BOARD, Library, PLAYERS, Result, Shelf};

pub struct Migration<'a> {
    library: &'a Library,
    /// The main line of each game so far, for the saves to find theirs among.
    lines: Vec<SavedGame>,
    /// The games that shared a file with another, and so have no number of their own.
    extras: Vec<Tree>,
}

impl<'a> Migration<'a> {
    pub fn to(library: &'a Library) -> Self {
        Self { library, lines: Vec::new(), extras: Vec::new() }
    }

    /// Takes in a whole folder, with `game.json` and `coach.json` as they have been read.
    pub fn take_all(mut self, board: Option<(&Value, &Board)>, coach: Option<&Value>) -> Result<()> {
        for number in Shelf::Archive.numbers(&self.library.folder)? {
            self.take_archived(number)?;
        }
        let on_the_board = board.map(|(json, board)| self.take_board(json, board)).transpose()?.flatten();
        let own = board.and_then(|(_, board)| board.slot).zip(on_the_board.as_ref());
        for slot in Shelf::Saves.numbers(&self.library.folder)? {
            self.take_save(slot, own.filter(|(own, _)| *own == slot).map(|(_, line)| line))?;
        }
        for unfiled in board.iter().flat_map(|(_, board)| &board.unfiled) {
            if let Place::Slot(slot) = unfiled.place {
                let earlier = slot.and_then(|slot| self.library.load(slot).ok());
                let line = self.join_or_add(unfiled.game.clone(), earlier.as_ref())?;
                self.library.set_aside(&line)?;
            }
        }
        // A save that has joined it must not stay its tip.
        on_the_board.iter().try_for_each(|line| self.library.merge(line, Arrival::Played))?;
        coach.iter().try_for_each(|coach| self.library.put_document(PLAYERS, &json!({"guest": coach}).to_string()))?;
        self.take_extras()
    }

    /// Tries the files that could not be read before, as they may have been put right.
    pub fn take_mended(mut self) -> Result<()> {
        for number in self.library.unreadable(Shelf::Archive)? {
            self.take_archived(number)?;
        }
        for slot in self.library.unreadable(Shelf::Saves)? {
            self.take_save(slot, None)?;
        }
        self.take_extras()
    }

    fn take_archived(&mut self, number: u32) -> Result<()> {
        let library = self.library;
        library.execute("UPDATE numbering SET last = max(last, ?)", [number])?;
        let mut trees = match old_files::archived(&Shelf::Archive.file(&library.folder, number)) {
            Ok(games) => games.iter().map(tree_of).collect_vec().into_iter(),
            Err(cause) => return library.note_unreadable(Shelf::Archive, number, &cause),
        };
        if let Some(mut tree) = trees.next() {
            tree.id = library.unused_from(tree.id)?;
            library.put(number, &tree, Arrival::Played)?;
            self.lines.push(tree.line(tree.tip()));
        }
        self.extras.extend(trees);
        library.forget_unreadable(Shelf::Archive, number).map(drop)
    }

    fn take_extras(self) -> Result<()> {
        for mut tree in self.extras {
            tree.id = self.library.unused_from(tree.id)?;
            self.library.put(self.library.next_number()?, &tree, Arrival::Imported)?;
        }
        Ok(())
    }

    /// Returns the line of the game on the board, unless that is a puzzle.
    fn take_board(&mut self, json: &Value, board: &Board) -> Result<Option<SavedGame>> {
        let mut id = None;
        for unfiled in &board.unfiled {
            if let Place::Archive(number) = unfiled.place {
                let line = self.play_on(unfiled.game.clone(), number)?;
                id = line.id.filter(|_| unfiled.on_the_board && line.start == board.game.start).or(id);
            }
        }
        let number = id.map(|id| self.library.number_of(id)).transpose()?.flatten().or(board.archived_as);
        let line = board.exercise.is_none().then(|| self.play_on(board.game.clone(), number)).transpose()?;
        let id = line.as_ref().and_then(|line| line.id).map_or_else(|| self.library.unused_id(&board.game), Ok)?;
        let mut document = json.clone();
        document["id"] = json!(id);
        self.library.put_document(BOARD, &document.to_string())?;
        Ok(line)
    }

    /// Keeps a line in the game with that number, if that can be its game, or else as a new one.
    fn play_on(&mut self, mut line: SavedGame, number: Option<u32>) -> Result<SavedGame> {
        let earlier = number.and_then(|number| Some((number, self.library.tree(number).ok()?)));
        line.id = None;
        if let Some((number, mut tree)) = earlier {
            let old = tree.line(tree.tip());
            if old.start == line.start {
                line.id = old.id;
                // game.json lacks the names that came from the settings.
                line.settings.white_name = line.settings.white_name.or(old.settings.white_name);
                line.settings.black_name = line.settings.black_name.or(old.settings.black_name);
                if tree.source.is_some() && old.moves == line.moves && result_of(&old) == result_of(&line) {
                    tree.forget_guessed_ending();
                    self.library.put(number, &tree, Arrival::Played)?;
                }
            }
        }
        line.id = Some(line.id.map_or_else(|| self.library.unused_id(&line), Ok)?);
        self.library.merge(&line, Arrival::Played)?;
        self.lines.push(line.clone());
        Ok(line)
    }

    /// `owner` is the game that has this as its own slot, if one has.
    fn take_save(&mut self, slot: u32, owner: Option<&SavedGame>) -> Result<()> {
        match old_files::saved(&Shelf::Saves.file(&self.library.folder, slot)) {
            Ok(line) => self.join_or_add(line, owner).and_then(|line| self.library.mark(slot, &line)).map(drop),
            Err(cause) => self.library.note_unreadable(Shelf::Saves, slot, &cause),
        }
    }

    /// Gives a saved line the id of its game where that can be told, and else makes it a game of its own.
    fn join_or_add(&mut self, mut line: SavedGame, owner: Option<&SavedGame>) -> Result<SavedGame> {
        let owner = owner.filter(|owner| begins_like(&line, owner)).and_then(|owner| owner.id);
        let games = self.lines.iter().filter(|whole| is_part_of(&line, whole)).filter_map(|whole| whole.id);
        let only: Option<GameId> = games.unique().exactly_one().ok();
        line.id = Some(owner.or(only).map_or_else(|| self.library.unused_id(&line), Ok)?);
        if only != line.id {
            self.library.merge(&line, Arrival::Imported)?;
            self.lines.push(line.clone());
        }
        Ok(line)
    }
}

/// Another game may have come into a slot that a game still takes for its own.
fn begins_like(saved: &SavedGame, owner: &SavedGame) -> bool {
    saved.start == owner.start && saved.heading.date == owner.heading.date && saved.moves.first() == owner.moves.first()
}

/// Whether a save has a game's first moves, and its players, day and times too. With neither day nor times, it must
/// have all the moves.
fn is_part_of(saved: &SavedGame, whole: &SavedGame) -> bool {
    if saved.moves.is_empty() || saved.start != whole.start || !whole.moves.starts_with(&saved.moves) {
        return false;
    }
    let seconds = |line: &SavedGame| {
        let times = line.times_ms.iter().take(saved.moves.len()).flatten();
        times.map(|time| seconds_shown(std::time::Duration::from_millis(*time))).collect_vec()
    };
    let is_whole = saved.moves.len() == whole.moves.len();
    let is_datable = saved.heading.date.is_some() || !saved.times_ms.is_empty();
    (is_whole || is_datable)
        && (result_of(saved) == "*" || (is_whole && result_of(saved) == result_of(whole)))
        && (saved.heading.date.is_none() || saved.heading.date == whole.heading.date)
        && seconds(saved) == seconds(whole)
        && saved.titles() == whole.titles()
}
