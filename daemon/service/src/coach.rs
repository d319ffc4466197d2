//! What the coach needs from the disk: the names of openings, puzzles, and games to review.

use std::io::ErrorKind;
use std::path::PathBuf;

use cyberchess_files::Megabytes;
use cyberchess_game::coach::{Openings, Puzzle, PuzzleId};
use cyberchess_game::io::Filed;
use cyberchess_game::rules::Game;
use cyberchess_game::wording::FileTask;
use cyberchess_game::words::Recorded;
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

    pub(crate) fn file_recall(&self, which: Recorded) -> Filed {
        self.recall(which)
            .map_or_else(|cause| Filed::Failed(FileTask::Review, cause), |game| Filed::Recalled(game.into()))
    }

    fn recall(&self, which: Recorded) -> Result<Game, String> {
        let library = self.open().map_err(text)?;
        let line = match which {
            Recorded::Slot(slot) => library.load(slot),
            Recorded::Archived(number) => library.main_line(number),
            Recorded::Latest => {
                library.main_line(library.results(None).map_err(text)?.pop().ok_or("no game has been played yet")?.0)
            }
        };
        line.map_err(text)?.game().map_err(text)
    }
}

fn filed(found: Result<Vec<Puzzle>, PuzzleError>) -> Filed {
    found.map_or_else(|cause| Filed::Failed(FileTask::Puzzles, cause.to_string()), Filed::Puzzles)
}

fn text(cause: impl ToString) -> String {
    cause.to_string()
}
