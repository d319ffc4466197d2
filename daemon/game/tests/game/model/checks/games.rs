//! Every line that was ever played and every save can still be fetched, and the board never says falsely that a game is
//! saved.

use std::collections::BTreeMap;
use std::time::Duration;

use cyberchess_game::command::Command;
use cyberchess_game::io::{Call, Effect, Input};

use super::{Seen, Verdict, question, require};
use crate::harness::Line;
use crate::model::world::World;

/// How long the board may take to notice that there is room again.
const RETRY: Duration = Duration::from_secs(60);

#[derive(Clone, Default)]
pub struct Games {
    /// The moves of what is on the board.
    moves: Vec<String>,
    /// All that has been played, less what is part of a longer line.
    played: Vec<Line>,
    /// Whether the library has been searched for those since it last changed.
    is_looked_up: bool,
    /// The moves in each slot.
    saves: BTreeMap<u32, Vec<String>>,
}

impl Games {
    pub fn follow(&mut self, seen: &Seen, world: &World) -> Verdict {
        self.moves.clone_from(&seen.after.history);
        self.note_play(seen);
        if seen.effects.iter().any(|effect| matches!(effect, Effect::File(_))) {
            self.is_looked_up = false;
            self.follow_saves(seen, world)?;
        }
        // The power may go at any moment, so it is there at once.
        if matches!(seen.input, Input::Start) {
            self.at_rest(world)?;
        }
        if is_deleting(seen) {
            let stored = world.table.lines();
            self.played.retain(|line| stored.iter().any(|stored| stored.has(line)));
        }
        let is_unstored = world.stale.as_ref().is_some_and(|(.., stored)| stored.games.moves != self.moves);
        let lies = world.table.disk_is_full && is_unstored && seen.words.contains("is saved");
        require(!lies, "it says that the game is saved, and it is not")
    }

    pub fn at_rest(&mut self, world: &World) -> Verdict {
        if self.is_looked_up || world.room_for <= RETRY {
            return Ok(());
        }
        self.is_looked_up = true;
        let stored = world.table.lines();
        match self.played.iter().find(|line| !stored.iter().any(|stored| stored.has(line))) {
            Some(Line { result: None, .. }) => Err("a line that was played cannot be fetched"),
            Some(_) => Err("a result cannot be fetched"),
            None => Ok(()),
        }
    }

    /// A recorded game or a puzzle is only shown.
    fn note_play(&mut self, seen: &Seen) {
        let (before, after) = (seen.before, seen.after);
        let first_move = seen.effects.iter().find_map(|effect| match effect {
            Effect::Moved(played) => Some(played.san.to_string()),
            _ => None,
        });
        // A hand's move may be read in the very instant that it is taken back, or that the game leaves.
        if let Some(first) = first_move.filter(|_| before.activity.is_empty() && !matches!(seen.input, Input::News(_)))
        {
            self.note(Line { moves: [before.history.clone(), vec![first]].concat(), result: None });
        }
        let has_ended = seen.effects.iter().any(|effect| matches!(effect, Effect::Over(_)));
        if (seen.has_moved() || has_ended)
            && after.activity.is_empty()
            && before.activity.is_empty()
            && !after.history.is_empty()
        {
            let result = Some(after.result()).filter(|result| *result != "*").map(String::from);
            self.note(Line { moves: after.history.clone(), result });
        }
    }

    fn note(&mut self, line: Line) {
        self.played.retain(|earlier| !line.has(earlier));
        self.played.push(line);
        self.is_looked_up = false;
    }

    fn follow_saves(&mut self, seen: &Seen, world: &World) -> Verdict {
        let is_saving = matches!(seen.input, Input::From(_, Call::Save(_)))
            || matches!(seen.command(), Some(Command::Save(_)))
            || matches!(question(seen.before), "replace" | "save" | "slot")
            || seen.is_signal();
        let saves = world.table.saves();
        for (slot, moves) in &self.saves {
            let is_replaced = is_saving && seen.words.contains(&format!("The game is saved in slot {slot}."));
            require(saves.get(slot) == Some(moves) || is_replaced || is_deleting(seen), "a save changes unasked")?;
        }
        self.saves = saves;
        Ok(())
    }
}

fn is_deleting(seen: &Seen) -> bool {
    question(seen.before) == "delete" && seen.agrees() && seen.words.contains("is deleted")
}
