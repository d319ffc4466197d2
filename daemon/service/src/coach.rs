//! What the coach needs from the disk: the names of openings, and puzzles.

use std::io::ErrorKind;
use std::path::PathBuf;

use cyberchess_files::Megabytes;
use cyberchess_game::coach::{Openings, Puzzle, PuzzleId};
use cyberchess_game::io::Filed;
use cyberchess_game::message::FileTask;
use cyberchess_puzzles::{Collection, PuzzleError};
use serde::Deserialize;
use smart_default::SmartDefault;

use crate::Library;

/// Ten times Lichess's list.
const LARGEST_BOOK: Megabytes = Megabytes(4);

/// The `[coach]` section.
#[derive(Clone, Debug, Deserialize, SmartDefault)]
#[serde(default, deny_unknown_fields)]
pub struct CoachConfig {
    /// The file with the names of openings.
    #[default("/usr/share/pgn-extract/eco.pgn".into())]
    pub openings: PathBuf,
}

impl CoachConfig {
    /// A file that cannot be read gives an empty book. Whoever then asks for an opening is told what to do.
    pub(crate) fn read_openings(&self) -> Openings {
        let text = cyberchess_files::read_text(&self.openings, LARGEST_BOOK).inspect_err(|error| match error.kind() {
            ErrorKind::NotFound => tracing::info!("there are no openings in {}", self.openings.display()),
            _ => tracing::warn!("cannot read the openings in {}: {error}", self.openings.display()),
        });
        Openings::new(text.unwrap_or_default())
    }
}

impl Library {
    pub(crate) fn file_puzzle(&self, id: PuzzleId) -> Filed {
        match Collection::open(self.0.as_deref()).and_then(|puzzles| puzzles.by_id(id)) {
            Ok(None) => Filed::Failed(FileTask::Puzzles, format!("none is called {id}, and capitals count")),
            found => filed(found.map(Vec::from_iter)),
        }
    }

    pub(crate) fn file_puzzles(&self, rating: u16, seen: &[PuzzleId]) -> Filed {
        filed(Collection::open(self.0.as_deref()).and_then(|puzzles| puzzles.near(rating, seen)))
    }
}

fn filed(found: Result<Vec<Puzzle>, PuzzleError>) -> Filed {
    found.map_or_else(|cause| Filed::Failed(FileTask::Puzzles, cause.to_string()), Filed::Puzzles)
}
