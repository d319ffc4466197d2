//! A stop holds until "continue", and playing on without the gantry until that or "fix it".

use cyberchess_game::command::Command;
use cyberchess_game::io::{Effect, Input, Order};
use cyberchess_game::prompt::Prompt;

use super::{Seen, Verdict, require};

const FIXING: &str = "I will put the pieces right";

#[derive(Clone, Copy, Default, PartialEq)]
enum Hold {
    #[default]
    Free,
    Stopped,
    ByVoice,
}

#[derive(Clone, Default)]
pub struct Stop {
    hold: Hold,
    is_feeling: bool,
}

impl Stop {
    /// Whether the players have been told that the board does not look at the pieces.
    pub fn looks_away(&self) -> bool {
        self.hold == Hold::ByVoice || self.is_feeling
    }

    pub fn follow(&mut self, seen: &Seen) -> Verdict {
        let is_passed_on = seen.effects.contains(&Effect::Stop);
        let is_stop = seen.command() == Some(Command::Stop) || (seen.is_signal() && is_passed_on);
        require(is_passed_on || !is_stop, "a stop is not passed on")?;

        // Asleep, the words only wake the board.
        let is_awake = !seen.was_asleep();
        let goes_on = is_given(seen, Command::Continue, &["Going on", FIXING]) && is_awake;
        let is_done = matches!(seen.command(), Some(Command::Wake | Command::Leave)) && !seen.was_refused() && is_awake;
        let is_about_the_stop = self.hold == Hold::Stopped && seen.before.prompt != Some(Prompt::Feeling);
        let fixes = is_given(seen, Command::FixIt, &[FIXING]) || (goes_on && seen.words.contains(FIXING));
        if is_done || (goes_on && !is_about_the_stop) || matches!(seen.input, Input::Start) {
            self.is_feeling = false;
        }
        if seen.words.contains("We play on by voice") {
            self.hold = Hold::ByVoice;
        } else if is_stop {
            self.hold = Hold::Stopped;
        } else if (goes_on && is_about_the_stop) || (fixes && self.hold == Hold::ByVoice) {
            self.hold = Hold::Free;
        }
        self.is_feeling |= is_given(seen, Command::Feel, &[]);

        let moves = seen.effects.iter().any(|effect| match effect {
            Effect::Order(order) => *order != Order::Sleep,
            other => matches!(other, Effect::Park(_)),
        });
        require(!moves || self.hold != Hold::Stopped, "the gantry moves after a stop")?;
        require(!moves || self.hold != Hold::ByVoice, "the gantry moves after \"play on\"")?;
        require(!moves || !self.is_feeling, "the gantry moves while someone feels the pieces")
    }
}

/// Which entry of a menu a signal took shows only in the `replies`.
fn is_given(seen: &Seen, command: Command, replies: &[&str]) -> bool {
    let is_picked = seen.is_signal() && replies.iter().any(|reply| seen.words.contains(reply));
    (is_picked || seen.command() == Some(command)) && !seen.was_refused()
}
