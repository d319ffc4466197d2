//! What a session keeps through a restart.

use serde::{Deserialize, Serialize};
use shakmaty::Color;

use super::Session;
use crate::logistics::{Carry, Layout, Porter};
use crate::rules::{self, Ending, Game, Reason};
use crate::settings::Choices;

/// The game and the table, as they are stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    start: String,
    moves: Vec<String>,
    ending: Option<(String, Reason)>,
    pieces: Layout,
    under_way: Option<Carry>,
    #[serde(default)]
    settings: Choices,
}

/// A record that does not describe a game.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct BadRecord(String);

impl Session {
    /// What must be on the disk before the effects of the last input are carried out.
    pub fn record(&self) -> Record {
        Record {
            start: rules::fen(self.game.start()),
            moves: self.game.played().iter().map(|played| rules::uci(played.chosen)).collect(),
            ending: self.game.ending.map(|ending| (ending.result().to_owned(), ending.reason)),
            pieces: self.porter.layout.clone(),
            under_way: self.porter.under_way(),
            settings: self.settings.spoken.clone(),
        }
    }

    /// The session that made `record`.
    pub fn restore(record: &Record) -> Result<Self, BadRecord> {
        let mut game =
            Game::starting_at(rules::parse_fen(&record.start).map_err(|error| BadRecord(error.to_string()))?);
        for (index, uci) in record.moves.iter().enumerate() {
            let chosen = rules::parse_uci(uci, game.position());
            game.play(chosen.ok_or_else(|| BadRecord(format!("its ply {} is not a legal move", index + 1)))?);
        }
        if let Some((result, reason)) = &record.ending {
            let endings =
                [Some(Color::White), Some(Color::Black), None].map(|winner| Ending { winner, reason: *reason });
            let ending = endings.into_iter().find(|ending| ending.result() == result);
            game.ending =
                Some(ending.ok_or_else(|| BadRecord("its result is not one of 1-0, 0-1 and 1/2-1/2".into()))?);
        }
        let mut session = Self::new(game, Porter::new(record.pieces.clone(), record.under_way));
        session.settings.spoken = record.settings.clone();
        Ok(session)
    }
}
