//! A game as it is saved. It says nothing of the physical pieces, so any board can load it.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use shakmaty::{ByColor, Color};

use crate::clock::Clock;
use crate::pgn::{self, MOST_PLIES};
use crate::rules::{self, Ending, Game, Heading, Reason};
use crate::settings::Choices;

/// Slots are numbered from 1 to this.
pub const MOST_SLOTS: u32 = 999_999;
/// No clock that a game can reach shows more.
const MOST_TIME: Duration = Duration::from_hours(200_000);

/// The course of a game, its clock and the players' settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedGame {
    start: String,
    moves: Vec<String>,
    /// The mover's time after each move.
    #[serde(default)]
    times_ms: Vec<Option<u64>>,
    ending: Option<(String, Reason)>,
    #[serde(default)]
    pub(crate) clock: Option<Clock>,
    #[serde(default)]
    pub(crate) settings: Choices,
    #[serde(default)]
    heading: Heading,
}

/// Stored data that does not describe a game.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadRecord(String);

impl SavedGame {
    pub(crate) fn of(game: &Game, clock: Option<Clock>, settings: Choices) -> Self {
        let times = game.played().iter().map(|played| played.clock.map(|left| left.as_millis() as u64));
        Self {
            start: rules::fen(game.start()),
            moves: game.played().iter().map(|played| rules::uci(played.chosen)).collect(),
            times_ms: if times.clone().any(|time| time.is_some()) { times.collect() } else { Vec::new() },
            ending: game.ending.map(|ending| (ending.result().to_owned(), ending.reason)),
            clock,
            settings,
            heading: game.heading.clone(),
        }
    }

    /// The game as PGN. `today` is written YYYY.MM.DD.
    pub fn pgn(&self, today: &str) -> Result<String, BadRecord> {
        let control = self.clock.as_ref().map(|clock| clock.control).unwrap_or_default();
        let names = ByColor { white: self.settings.white_name, black: self.settings.black_name };
        Ok(pgn::write(&self.game()?, control, names, today))
    }

    /// Plays the game through, and so checks it.
    pub fn game(&self) -> Result<Game, BadRecord> {
        let bad = |cause: &str| BadRecord(cause.to_owned());
        self.settings.check().map_err(BadRecord)?;
        let overfull = |clock: &Clock| Color::ALL.into_iter().any(|side| clock.left(side) > MOST_TIME);
        if self.moves.len() > MOST_PLIES || self.clock.as_ref().is_some_and(overfull) {
            return Err(bad("it is longer than any game can be"));
        }
        let mut game = Game::starting_at(rules::parse_fen(&self.start).map_err(|error| bad(&error.to_string()))?);
        game.heading = self.heading.clone();
        for (index, uci) in self.moves.iter().enumerate() {
            let chosen = rules::parse_uci(uci, game.position());
            let time = self.times_ms.get(index).copied().flatten().map(Duration::from_millis);
            game.play(chosen.ok_or_else(|| BadRecord(format!("its ply {} is not a legal move", index + 1)))?, time);
        }
        if let Some((result, reason)) = &self.ending {
            let endings =
                [Some(Color::White), Some(Color::Black), None].map(|winner| Ending { winner, reason: *reason });
            let ending = endings.into_iter().find(|ending| ending.result() == result);
            game.ending = Some(ending.ok_or_else(|| bad("its result is not one of 1-0, 0-1 and 1/2-1/2"))?);
        }
        Ok(game)
    }
}
