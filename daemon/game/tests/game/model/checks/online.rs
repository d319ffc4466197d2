//! The server rules an online game, and what it asks waits its turn.

use cyberchess_game::io::Input;
use cyberchess_game::prompt::Prompt;
use cyberchess_game::remote::News;
use cyberchess_game::session::{Occupant, View};

use super::{Seen, Verdict, question, require};
use crate::model::world::World;

/// What Lichess may ask during a game, and may also withdraw.
const OFFERS: &[&str] = &["draw", "take-back", "claim-victory"];
/// What the board asks about the table, and takes a yes or a no to.
const GUESSES: &[&str] = &["position", "result", "identify"];

#[derive(Clone, Default)]
pub struct Online {
    /// Whether the players have been asked if they want to end this game.
    may_walk_out: bool,
}

impl Online {
    pub fn follow(&mut self, seen: &Seen) -> Verdict {
        if is_online(seen.before) && !matches!(seen.input, Input::News(_)) {
            let walks_out = self.may_walk_out && seen.after.result() == "*";
            require(is_online(seen.after) || walks_out, "an online game is ended at the board")?;
            require(seen.after.history.starts_with(&seen.before.history), "an online game is replaced at the board")?;
        }
        self.may_walk_out = is_online(seen.after) && (self.may_walk_out || seen.asked().any(|name| name == "end-game"));

        let open = question(seen.before);
        let pushes_in = match seen.input {
            Input::News(News::Challenged(_) | News::Ongoing(_)) => seen.asked().any(|name| name != open),
            Input::News(News::Game(_)) => {
                let is_unchanged = seen.after.history == seen.before.history && !seen.is_new_game();
                is_unchanged && !OFFERS.contains(&open) && OFFERS.contains(&question(seen.after))
            }
            _ => false,
        };
        let is_open = matches!(seen.before.prompt, Some(Prompt::Question(_))) || GUESSES.contains(&open);
        require(!(pushes_in && is_open), "what Lichess asks replaces an open question")
    }
}

fn is_online(view: &View) -> bool {
    view.players.iter().any(|player| *player == Occupant::Online)
}

pub fn at_rest(world: &World) -> Verdict {
    let Some(game) = world.lichess.settled_game().filter(|_| is_online(world.view())) else { return Ok(()) };
    let moves: Vec<String> = game.played().iter().map(|played| played.san.to_string()).collect();
    require(moves == world.view().history && game.ending.is_none(), "the game is not the server's")
}
