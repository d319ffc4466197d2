//! One line of a game, as it is stored and passed between boards. It says nothing of the physical pieces.

use std::time::Duration;

use itertools::Itertools;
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

/// What all the lines of one game share. It is drawn by lot, so that a game has it before anything is stored.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct GameId(pub u64);

impl GameId {
    /// A new one. It has 53 bits, as many programs read no more of a number in JSON.
    pub fn draw(random: &mut fastrand::Rng) -> Self {
        Self(random.u64(1..1 << 53))
    }

    /// That of a game on a server, which is one game however often it is left and joined.
    pub(crate) fn of_remote(id: &str) -> Self {
        Self(id.bytes().fold(1, |hash: u64, byte| hash.wrapping_mul(257).wrapping_add(byte.into()) % (1 << 53)))
    }
}

/// Who has made a move, or has a side.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Credit {
    /// Someone who has given no name.
    #[default]
    Guest,
    /// A person with this name, here or elsewhere.
    Player(String),
    /// An engine with this title, such as "Stockfish 15 (level 3)".
    Engine(String),
}

impl Credit {
    /// How PGN names all who have had one side, unless none has a name.
    pub fn title<'a>(all: impl IntoIterator<Item = &'a Self>) -> Option<String> {
        // Whoever has had the side last stands last.
        let mut all = all.into_iter().collect_vec().into_iter().rev().unique().collect_vec();
        all.reverse();
        let names = all.iter().map(|credit| match credit {
            Self::Guest => "Guest",
            Self::Player(name) | Self::Engine(name) => name,
        });
        all.iter().any(|credit| **credit != Self::Guest).then(|| names.format(":").to_string())
    }
}

/// The moves from a game's start to one of its positions, with the clock and the settings there.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedGame {
    /// The game that it belongs to. Files of format 1 have none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<GameId>,
    /// The first position, as FEN.
    pub start: String,
    /// In UCI.
    pub moves: Vec<String>,
    /// The mover's time after each move. It is empty without a clock.
    #[serde(default)]
    pub times_ms: Vec<Option<u64>>,
    /// Who made each move. Where it is empty, whoever has the side made all its moves.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub by: Vec<Credit>,
    /// The result as in PGN, and its reason.
    pub ending: Option<(String, Reason)>,
    /// As it stood.
    #[serde(default)]
    pub clock: Option<Clock>,
    /// What was chosen by voice, who has the sides, and the engine's level.
    #[serde(default)]
    pub settings: Choices,
    /// It names a side only while an engine or an account has it.
    #[serde(default)]
    pub heading: Heading,
}

/// Stored data that does not describe a game.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadRecord(pub(crate) String);

impl SavedGame {
    /// That game, with no id and nobody credited.
    pub fn of(game: &Game, clock: Option<Clock>, settings: Choices) -> Self {
        let times = game.played().iter().map(|played| played.clock.map(|left| left.as_millis() as u64));
        Self {
            id: None,
            start: rules::fen(game.start()),
            moves: game.played().iter().map(|played| rules::uci(played.chosen)).collect(),
            times_ms: if times.clone().any(|time| time.is_some()) { times.collect() } else { Vec::new() },
            by: Vec::new(),
            ending: game.ending.map(|ending| (ending.result().to_owned(), ending.reason)),
            clock,
            settings,
            heading: game.heading.clone(),
        }
    }

    /// Who has that side at the end of the line.
    pub fn sitting(&self, side: Color) -> Credit {
        let name = side.fold_wb(self.settings.white_name, self.settings.black_name);
        match side.fold_wb(&self.heading.white, &self.heading.black) {
            Some(title) if Heading::is_engines_title(title) => Credit::Engine(title.clone()),
            Some(account) => Credit::Player(account.clone()),
            None => name.map_or(Credit::Guest, |name| Credit::Player(name.into())),
        }
    }

    /// Each move's side, and who made it.
    pub fn credits(&self) -> impl Iterator<Item = (Color, Credit)> {
        let first = Color::from_white(self.start.split_whitespace().nth(1) != Some("b"));
        let movers = [first, !first].into_iter().cycle().take(self.moves.len()).enumerate();
        movers.map(|(ply, mover)| (mover, self.by.get(ply).cloned().unwrap_or_else(|| self.sitting(mover))))
    }

    /// How PGN names each side: by all who have moved for it, and last by whoever its result counts for. A guest who has
    /// since given a name is that player.
    pub fn titles(&self) -> ByColor<Option<String>> {
        ByColor::new_with(|side| {
            let mut all = self.credits().filter(|(mover, _)| *mover == side).map(|(_, credit)| credit).collect_vec();
            let sitting = self.sitting(side);
            let has_result = self.ending.as_ref().is_some_and(|(result, _)| result != "*");
            let was_a_guests = all.last() == Some(&Credit::Guest);
            if all.is_empty() || (matches!(sitting, Credit::Player(_)) && (has_result || was_a_guests)) {
                all.push(sitting);
            }
            // A player who has come over from the other side is not the guest who had this one.
            let has_crossed = |credit: &Credit| self.credits().any(|(mover, own)| mover != side && own == *credit);
            all.dedup();
            if let [Credit::Guest, next @ Credit::Player(_), ..] = &all[..]
                && !has_crossed(next)
            {
                all.remove(0);
            }
            Credit::title(&all)
        })
    }

    /// The game as PGN. `today` is written YYYY.MM.DD.
    pub fn pgn(&self, today: &str) -> Result<String, BadRecord> {
        let control = self.clock.as_ref().map(|clock| clock.control).unwrap_or_default();
        let mut game = self.game()?;
        ByColor { white: game.heading.white, black: game.heading.black } = self.titles();
        Ok(pgn::write(&game, control, ByColor::default(), today))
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

/// Stores a game as its line, for `#[serde(with)]`.
pub(crate) mod as_line {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::{Game, SavedGame};

    pub fn serialize<S: Serializer>(game: &Game, serializer: S) -> Result<S::Ok, S::Error> {
        SavedGame::of(game, None, Default::default()).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Game, D::Error> {
        SavedGame::deserialize(deserializer)?.game().map_err(serde::de::Error::custom)
    }
}
