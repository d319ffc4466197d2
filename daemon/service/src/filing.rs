//! Does the session's filing in the library.

use cyberchess_game::catalogue::Unfiled;
use cyberchess_game::io::{Filed, Place, Storage};
use cyberchess_game::rules::Summary;
use cyberchess_game::saved::{GameId, SavedGame};
use cyberchess_game::wording::FileTask;
use cyberchess_library::{Result, Saving};

use crate::Library;

fn with_id(game: &SavedGame) -> SavedGame {
    SavedGame { id: game.id.or_else(|| Some(GameId::draw(&mut fastrand::Rng::new()))), ..game.clone() }
}

impl Library {
    pub(crate) fn file_save(&self, slot: Option<u32>, replace: bool, game: &SavedGame) -> Filed {
        match self.join().and_then(|library| library.save(slot, None, replace, &with_id(game))) {
            Ok(Saving::Saved(slot)) => Filed::Saved(slot),
            Ok(Saving::Taken(slot, _)) => Filed::Taken(slot),
            Err(cause) => Filed::Failed(FileTask::Save, cause.to_string()),
        }
    }

    pub(crate) fn file_load(&self, slot: u32) -> Filed {
        match self.open().and_then(|library| library.load(slot)) {
            Ok(game) => Filed::Loaded(slot, game.into()),
            Err(cause) => Filed::Failed(FileTask::Load(slot), cause.to_string()),
        }
    }

    pub(crate) fn keep(&self, place: Place, game: &SavedGame) -> Storage<u32> {
        let line = Unfiled { game: with_id(game), wants_slot: matches!(place, Place::Slot(_)) };
        let keep = || -> Result<u32> { Ok(self.join()?.keep(&[line])?.pop().unwrap_or(0)) };
        match self.0 {
            Some(_) => keep().map_or_else(|cause| Storage::Failed(cause.to_string()), Storage::Stored),
            None => Storage::Absent,
        }
    }

    pub(crate) fn slots(&self) -> Vec<(u32, Option<Summary>)> {
        let slots = self.open().and_then(|library| library.slots()).unwrap_or_default();
        slots.into_iter().map(|(slot, summary, _)| (slot, Some(summary))).collect()
    }
}
