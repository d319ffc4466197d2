//! Once all is quiet, the table shows the game or the board says that it does not. It never says so falsely.

use std::time::Duration;

use cyberchess_game::command::Command;
use cyberchess_game::logistics::Layout;
use cyberchess_game::prompt::Prompt;
use cyberchess_game::session::State;
use cyberchess_table::CellSet;
use shakmaty::Position;

use super::{Seen, Verdict, question, require};
use crate::model::world::World;

/// Longer than the board waits for any hand.
pub const QUIET: Duration = Duration::from_secs(6);

#[derive(Clone, Default)]
pub struct Table {
    /// Whether a player has said that the pieces do not stand as the board guessed. It must take their word.
    is_denied: bool,
}

impl Table {
    pub fn follow(&mut self, seen: &Seen) {
        if question(seen.before) == "position" && (seen.command() == Some(Command::No) || seen.is_signal()) {
            self.is_denied = true;
        } else if seen.words.contains("Thank you") {
            self.is_denied = false;
        }
    }

    pub fn at_rest(&self, world: &World) -> Verdict {
        let view = world.view();
        let is_over = view.ending.is_some();
        if world.still_for < QUIET || !world.table.orders.is_empty() || is_over {
            return Ok(());
        }
        let board = world.position().board().clone();
        let real = &world.table.pieces;
        let believed = Layout::try_from(view.pieces.clone()).map_err(|_| "the board believes in too many pieces")?;
        let reeds_fit = ((believed.occupied() ^ real.occupied()) & CellSet::SQUARES).is_empty();
        let agrees = reeds_fit && believed.shows(&board) && (world.may_be_swapped || real.shows(&board));
        // The pieces may be waiting for a question that is behind the open one, such as that about the clock.
        let is_asking = matches!(view.prompt, Some(Prompt::Question(_)));
        let says_so = is_asking || matches!(view.state, State::Halted | State::NoBoard | State::Asleep);
        require(agrees || says_so, "the table does not show the game, and the board does not say so")?;

        let asks_to_fix = view.state == State::Halted && question(view) == "fix";
        require(!(asks_to_fix && world.table.shows_game()) || self.is_denied, "it asks to fix a table that is right")
    }
}
