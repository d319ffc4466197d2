//! What a session keeps through a restart.

use cyberchess_table::CellSet;
use serde::{Deserialize, Serialize};
use shakmaty::Piece;

use super::Session;
use super::online::OnlineGame;
use crate::logistics::{Carry, Layout, Porter};
use crate::saved::{BadRecord, SavedGame};

/// The game and the table, as they are stored.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    #[serde(flatten)]
    game: SavedGame,
    pieces: Layout,
    under_way: Option<Carry>,
    #[serde(flatten)]
    notes: Notes,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Notes {
    slot: Option<u32>,
    archived_as: Option<u32>,
    /// Whether the pieces had yet to catch up with the game.
    behind: bool,
    first_start: bool,
    ignored: CellSet,
    forgone: String,
    online: Option<OnlineGame>,
}

impl Session {
    /// What must be on the disk before the effects of the last input are carried out.
    pub fn record(&self) -> Record {
        Record {
            game: SavedGame::of(&self.game, self.timing.stored.clone(), self.settings.spoken.clone()),
            pieces: self.porter.layout.clone(),
            under_way: self.porter.under_way(),
            notes: Notes {
                slot: self.slot,
                archived_as: self.archived_as,
                behind: !self.porter.is_done(),
                first_start: self.watch.first_start,
                ignored: self.watch.ignored,
                online: self.online.game.clone(),
                forgone: self.watch.forgone.iter().map(|piece| piece.char()).collect(),
            },
        }
    }

    /// The session that made `record`.
    pub fn restore(Record { game, pieces, under_way, notes }: Record) -> Result<Self, BadRecord> {
        let mut session = Self::new(game.game()?, Porter::new(pieces, under_way));
        session.timing.set(game.clock);
        session.settings.spoken = game.settings;
        (session.slot, session.archived_as) = (notes.slot, notes.archived_as);
        (session.watch.first_start, session.watch.ignored) = (notes.first_start, notes.ignored);
        session.watch.forgone = notes.forgone.chars().filter_map(Piece::from_char).collect();
        session.online.game = notes.online;
        if notes.behind {
            session.aim_for_position();
        }
        Ok(session)
    }
}
