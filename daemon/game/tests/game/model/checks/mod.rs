//! The board's promises. Each is kept track of from the outside: by inputs, effects and the view.

mod clocks;
mod games;
mod listening;
mod online;
mod seats;
mod stop;
mod table;

use cyberchess_game::command::{Command, SideAct};
use cyberchess_game::io::{Call, Effect, Heard, Input, Source};
use cyberchess_game::prompt::{Choice, Prompt};
use cyberchess_game::session::View;
use cyberchess_game::words;
use cyberchess_table::Gesture;
use shakmaty::Color;

use super::world::World;

/// A sentence on the promise that was broken.
pub type Broken = &'static str;
pub type Verdict = Result<(), Broken>;

fn require(holds: bool, otherwise: Broken) -> Verdict {
    if holds { Ok(()) } else { Err(otherwise) }
}

#[derive(Clone, Default)]
pub struct Checks {
    stop: stop::Stop,
    table: table::Table,
    games: games::Games,
    clocks: clocks::Clocks,
    listening: listening::Listening,
    online: online::Online,
    seats: seats::Seats,
}

impl Checks {
    pub fn looks_away(&self) -> bool {
        self.stop.looks_away()
    }

    /// After every input.
    pub fn follow(&mut self, seen: &Seen, world: &World) -> Verdict {
        self.stop.follow(seen)?;
        self.table.follow(seen);
        self.games.follow(seen, world)?;
        self.clocks.follow(seen)?;
        self.listening.follow(seen, world)?;
        self.online.follow(seen)?;
        self.seats.follow(seen, world)
    }

    /// After every wait, for what the board is given some time to do.
    pub fn at_rest(&mut self, world: &World) -> Verdict {
        if !self.looks_away() {
            self.table.at_rest(world)?;
        }
        self.games.at_rest(world)?;
        online::at_rest(world)
    }
}

/// One input, and what came of it.
pub struct Seen<'a> {
    pub input: &'a Input,
    pub effects: &'a [Effect],
    /// All that the board said.
    pub words: &'a str,
    pub before: &'a View,
    pub after: &'a View,
}

impl Seen<'_> {
    /// What was typed or said, however it came.
    fn command(&self) -> Option<Command> {
        match self.input {
            Input::From(_, Call::Typed { line, .. }) => words::parse(line),
            Input::From(_, Call::Command { command, .. }) => Some(*command),
            Input::From(_, Call::Heard(Heard::Said(words::Understanding::Sure(command)))) => {
                // Asleep, the board is deaf to all other talk.
                Some(*command).filter(|_| {
                    !self.was_asleep()
                        || matches!(command, Command::Continue | Command::Wake | Command::Leave | Command::Stop)
                })
            }
            _ => None,
        }
        .map(|command| match command {
            Command::Cancel => Command::No,
            Command::Wrong if question(self.before) == "position" => Command::No,
            Command::Leave if self.before.activity.is_empty() || question(self.before) == "done" => Command::Wake,
            Command::By(_, act @ (SideAct::Yes | SideAct::No)) => act.command(),
            other => other,
        })
    }

    /// The side that its caller names.
    fn speaker(&self) -> Option<Color> {
        if let Input::From(origin, _) = self.input { origin.side } else { None }
    }

    fn source(&self) -> Option<Source> {
        match *self.input {
            Input::From(origin, _) => Some(origin.source),
            Input::Glove(side, _) => Some(Source::worn(side)),
            Input::Switch => Some(Source::Room),
            _ => None,
        }
    }

    fn has_holder(&self, holder: Source) -> bool {
        self.after.holders.iter().any(|own| *own == Some(holder))
    }

    fn agrees(&self) -> bool {
        self.command() == Some(Command::Yes) || self.is_signal()
    }

    /// Whether it is a signal that takes the entry of a menu.
    fn is_signal(&self) -> bool {
        matches!(
            self.input,
            Input::Switch | Input::Glove(_, Gesture::Pinch) | Input::From(_, Call::Heard(Heard::Whistle))
        )
    }

    /// The state cannot tell this while the board's service is away.
    fn was_asleep(&self) -> bool {
        self.before.choices.contains(&Choice::Plain(Command::Wake))
    }

    fn was_refused(&self) -> bool {
        self.effects.iter().any(|effect| matches!(effect, Effect::Refused { .. }))
    }

    fn has_moved(&self) -> bool {
        self.effects.iter().any(|effect| matches!(effect, Effect::Moved(_)))
    }

    fn has_taken_back(&self) -> bool {
        self.words.contains("Taken back")
    }

    fn asked(&self) -> impl Iterator<Item = &'static str> {
        self.effects.iter().filter_map(|effect| match effect {
            Effect::Asked(prompt) => prompt.name(),
            _ => None,
        })
    }

    /// Whether another game has come onto the board.
    fn is_new_game(&self) -> bool {
        let has_lost_moves = !self.after.history.starts_with(&self.before.history) && !self.has_taken_back();
        has_lost_moves
            || ["New game.", "New game,", "is loaded", "You play "].iter().any(|words| self.words.contains(words))
    }
}

/// The name of what the board waits for, or nothing.
pub fn question(view: &View) -> &'static str {
    view.prompt.as_ref().and_then(Prompt::name).unwrap_or_default()
}
