//! A pause holds the clocks, and no clock is dropped in silence.

use cyberchess_game::clock::TimeControl;
use cyberchess_game::command::Command;
use cyberchess_game::io::{Call, Input};

use super::{Seen, Verdict, question, require};

#[derive(Clone, Default)]
pub struct Clocks {
    is_paused: bool,
    /// Set from the first question about the clock until the players know what they have.
    choice: Option<Choice>,
}

#[derive(Clone, Copy, PartialEq)]
enum Choice {
    Open,
    HasMinutes,
}

impl Clocks {
    pub fn follow(&mut self, seen: &Seen) -> Verdict {
        self.follow_pause(seen)?;
        self.follow_choice(seen)?;
        let keeps_control = seen.after.time_control == seen.before.time_control || seen.is_new_game();
        require(keeps_control || !seen.has_taken_back(), "a takeback changes the time control")
    }

    fn follow_pause(&mut self, seen: &Seen) -> Verdict {
        let is_asked = matches!(question(seen.before), "continue" | "resume");
        let agrees = is_asked && seen.command() == Some(Command::Yes);
        let goes_on = matches!(seen.command(), Some(Command::Continue | Command::Wake)) || agrees || seen.is_signal();
        // After a restart, the offer to resume holds the clocks instead.
        if goes_on || seen.has_moved() || seen.is_new_game() || matches!(seen.input, Input::Start) {
            self.is_paused = false;
        }
        self.is_paused |= seen.words.contains(" paused");
        require(!self.is_paused || seen.after.running.is_none(), "a clock runs during a pause")
    }

    fn follow_choice(&mut self, seen: &Seen) -> Verdict {
        // A question that nobody answers counts as declined.
        let declines = matches!(seen.command(), Some(Command::No | Command::Clock(TimeControl::None)))
            || (matches!(seen.input, Input::Tick) && !seen.has_moved());
        let is_told = seen.words.to_lowercase().contains("no clock") && self.choice == Some(Choice::Open);
        let is_moot = matches!(seen.input, Input::Start | Input::From(_, Call::Begin(_) | Call::Assume(_)))
            || seen.words.contains("is loaded")
            || !seen.after.activity.is_empty()
            || seen.after.ending.is_some();
        if seen.after.time_control != TimeControl::None || declines || seen.is_signal() || is_told || is_moot {
            self.choice = None;
        }
        for question in seen.asked() {
            match question {
                "clock" | "time" => self.choice = Some(Choice::Open),
                "bonus" | "bonus-time" => self.choice = Some(Choice::HasMinutes),
                _ => {}
            }
        }
        let dropped = self.choice.filter(|_| seen.has_moved() || seen.after.prompt.is_none());
        require(dropped != Some(Choice::Open), "the game has no clock, and the board does not say so")?;
        require(dropped != Some(Choice::HasMinutes), "the minutes that were chosen are dropped")
    }
}
