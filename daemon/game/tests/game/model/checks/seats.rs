//! Nobody acts for a side that is not theirs, or loses their own unasked.

use cyberchess_game::io::{Effect, Input};
use cyberchess_game::session::{Occupant, View};
use cyberchess_game::words::Command;
use shakmaty::{ByColor, Color, Position};

use super::table::QUIET;
use super::{Seen, Verdict, question, require};
use crate::model::world::World;

/// The questions whose "yes" changes the game.
const PROPOSALS: &[&str] = &["resign", "take-back", "draw", "end-game", "new-game", "load", "pause"];

#[derive(Clone, Default)]
pub struct Seats {
    /// The sides for which a bound caller or a headset has moved in this game.
    held: ByColor<bool>,
    /// Whether a puzzle is on the board, which is for anyone.
    is_puzzle: bool,
}

impl Seats {
    pub fn follow(&mut self, seen: &Seen, world: &World) -> Verdict {
        // Any word makes a hand's move count, whoever says it.
        if world.still_for >= QUIET && !self.is_puzzle {
            onlookers_change_nothing(seen)?;
        }
        self.is_puzzle = world.table.session.expectation().solving;
        // A page that gives up its side takes its part in the game with it.
        if matches!(seen.input, Input::Held(_)) || seen.is_new_game() || seen.after.ending.is_some() {
            self.held = ByColor::default();
        }
        for side in Color::ALL {
            let is_given_away =
                seen.before.players[side] == Occupant::Human && seen.after.players[side] == Occupant::Engine;
            if is_given_away && std::mem::take(&mut self.held[side]) {
                let is_answer =
                    question(seen.before) == "players" && (seen.command() == Some(Command::Yes) || seen.is_signal());
                let is_command = matches!(seen.input, Input::Seat { .. });
                require(
                    is_answer || is_command || seen.speaker() == Some(side),
                    "the engine takes a held side unasked",
                )?;
            }
        }
        if let Some(side) = seen.speaker()
            && matches!(seen.command(), Some(Command::Move(_)))
            && seen.has_moved()
            && world.still_for >= QUIET
            && world.position().turn() != side
        {
            self.held[side] = true;
        }
        Ok(())
    }
}

/// Where the engine plays itself, anyone may run the game. And whoever has handed it their side may ask for that back.
fn onlookers_change_nothing(seen: &Seen) -> Verdict {
    let Some(side) = seen.speaker().filter(|_| !matches!(seen.input, Input::Heard { .. })) else { return Ok(()) };
    let players = seen.before.players;
    if players[side] == Occupant::Human || players[!side] != Occupant::Human {
        return Ok(());
    }
    let game = |view: &View| (view.history.clone(), view.ending, view.players[!side], view.time_control);
    let proposes = question(seen.after) != question(seen.before) && PROPOSALS.contains(&question(seen.after));
    let tells_server = seen.effects.iter().any(|effect| matches!(effect, Effect::Request(_)));
    require(
        game(seen.before) == game(seen.after) && !proposes && !tells_server,
        "a caller acts for a side that is not theirs",
    )
}
