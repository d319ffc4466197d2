//! No game is lost, and the board never says falsely that one is saved.

use std::time::Duration;

use cyberchess_game::io::Effect;
use cyberchess_game::pgn;
use cyberchess_game::rules::Game;

use super::{Seen, Verdict, require};
use crate::model::world::World;

/// How long the board may take to notice that there is room again.
const RETRY: Duration = Duration::from_secs(60);

#[derive(Clone, Default)]
pub struct Games {
    /// Counts the games that have been on the board.
    serial: u32,
    /// Whether it is a recorded game or a puzzle, which need not be kept.
    is_only_shown: bool,
    /// The moves of the game on the board.
    moves: Vec<String>,
    /// The last state of each game that has ended or left.
    kept: Vec<Kept>,
}

#[derive(Clone)]
struct Kept {
    serial: u32,
    moves: Vec<String>,
    /// A hand's move may have been read in the very instant that the game left.
    may_be_longer: bool,
    /// Set if it has ended, and so belongs in the archive.
    result: Option<&'static str>,
    is_archived: bool,
}

impl Games {
    pub fn follow(&mut self, seen: &Seen, world: &World) -> Verdict {
        let has_ended = seen.effects.iter().any(|effect| matches!(effect, Effect::Over(_)));
        let was_over = seen.before.ending.is_some();
        if seen.is_new_game() {
            if !was_over {
                self.keep(&seen.before.history, seen.has_moved(), None);
            }
            self.serial += 1;
        } else if seen.has_taken_back() {
            // An ending that is taken back before it could be stored need not be.
            self.kept.retain(|kept| kept.serial != self.serial || kept.is_archived);
        }
        let listening = world.table.session.expectation();
        self.is_only_shown = listening.reviewing || listening.solving;
        self.moves.clone_from(&seen.after.history);
        if has_ended && seen.after.ending.is_some() {
            self.keep(&seen.after.history, false, Some(seen.after.result()));
        }

        if seen.effects.iter().any(|effect| matches!(effect, Effect::File(_))) || seen.is_new_game() || has_ended {
            self.look_on_disk(world)?;
        }
        let is_unstored = world.stale.as_ref().is_some_and(|(_, stored)| stored.games.moves != self.moves);
        let lies = world.table.disk_is_full && is_unstored && seen.words.contains("is saved");
        require(!lies, "it says that the game is saved, and it is not")
    }

    pub fn at_rest(&self, world: &World) -> Verdict {
        let owes = self.kept.iter().any(|kept| !kept.is_archived);
        require(!owes || world.room_for <= RETRY, "a game is neither in the archive nor in a slot")
    }

    fn keep(&mut self, moves: &[String], may_be_longer: bool, result: Option<&'static str>) {
        if !moves.is_empty() && !self.is_only_shown {
            self.kept.retain(|kept| kept.serial != self.serial);
            self.kept.push(Kept {
                serial: self.serial,
                moves: moves.to_vec(),
                may_be_longer,
                result,
                is_archived: false,
            });
        }
    }

    fn look_on_disk(&mut self, world: &World) -> Verdict {
        let archive: Vec<_> = world.table.archive.iter().map(|text| read(text)).collect();
        for kept in &mut self.kept {
            let is_there =
                archive.iter().any(|(game, result)| kept.is(game) && kept.result.is_none_or(|own| own == result));
            require(is_there || !kept.is_archived, "a game in the archive is overwritten by another")?;
            kept.is_archived = is_there;
        }
        // From here on a slot is the players' to replace.
        let slots: Vec<Game> = world.table.slots.values().map(|saved| saved.game().unwrap()).collect();
        self.kept.retain(|kept| kept.result.is_some() || kept.is_archived || !slots.iter().any(|game| kept.is(game)));
        Ok(())
    }
}

impl Kept {
    fn is(&self, game: &Game) -> bool {
        let moves: Vec<String> = game.played().iter().map(|played| played.san.to_string()).collect();
        moves == self.moves || (self.may_be_longer && moves.starts_with(&self.moves))
    }
}

/// An entry of the archive, and its result.
fn read(text: &str) -> (Game, String) {
    let recorded = pgn::games(text.as_bytes()).next().unwrap().unwrap();
    (recorded.game(), recorded.result.unwrap_or("*".into()))
}
