//! Finds puzzles among the built-in and the imported ones.

use std::path::Path;
use std::sync::LazyLock;

use cyberchess_game::coach::{Puzzle, PuzzleId};
use itertools::Itertools;

use crate::database::{Database, FILE, PuzzleError};
use crate::rows::rows;

/// How many to choose from, so that one of them is quick to set up.
const CHOICE: usize = 24;

/// `examples/compose.rs` has made them.
static BUILT_IN: LazyLock<Vec<Puzzle>> =
    LazyLock::new(|| rows(include_bytes!("built_in.csv").as_slice()).flatten().flatten().collect());

/// The puzzles of one state folder.
pub struct Collection(Option<Database>);

impl Collection {
    /// Without a folder, there are just the built-in ones.
    pub fn open(folder: Option<&Path>) -> Result<Self, PuzzleError> {
        let file = folder.map(|folder| folder.join(FILE)).filter(|file| file.exists());
        Ok(Self(file.map(|file| Database::read(&file)).transpose()?))
    }

    /// The puzzle with that id. An imported one comes first.
    pub fn by_id(&self, id: PuzzleId) -> Result<Option<Puzzle>, PuzzleError> {
        let imported = self.0.as_ref().map(|database| database.by_id(id)).transpose()?.unwrap_or_default();
        Ok(imported.into_iter().next().or_else(|| BUILT_IN.iter().find(|puzzle| puzzle.id() == Some(id)).cloned()))
    }

    /// Those that are nearest to a rating, and have not been `seen`.
    pub fn near(&self, rating: u16, seen: &[PuzzleId]) -> Result<Vec<Puzzle>, PuzzleError> {
        // Thousands may have that very rating, so each time it looks in another place among them.
        let mut random = fastrand::Rng::with_seed(seen.len() as u64);
        let place: String = (0..3).map(|_| random.alphanumeric()).collect();
        let imported = self.0.as_ref().map(|database| database.around((rating, &place), CHOICE, seen)).transpose()?;
        let built_in = BUILT_IN.iter().filter(|puzzle| puzzle.id().is_some_and(|id| !seen.contains(&id)));
        let misfit = |puzzle: &&Puzzle| puzzle.rating().map(|own| own.abs_diff(rating));
        Ok(imported.iter().flatten().chain(built_in).sorted_by_key(misfit).take(CHOICE).cloned().collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Tally, import};

    fn row(id: &str, rating: u16) -> String {
        format!("{id},6k1/5ppp/8/8/8/8/8/R3K3 b - - 0 1,g8h8 a1a8,{rating}\n")
    }

    fn rating_of(folder: &Path, id: &str) -> Option<u16> {
        Collection::open(Some(folder)).unwrap().by_id(PuzzleId::new(id).unwrap()).unwrap()?.rating()
    }

    #[test]
    fn every_built_in_row_is_a_puzzle() {
        assert!(BUILT_IN.len() >= 300 && BUILT_IN.len() + 1 == include_str!("built_in.csv").lines().count());
        assert!(BUILT_IN.iter().map(Puzzle::id).all_unique());
    }

    #[test]
    fn imports_add_up_and_one_that_fails_changes_nothing() {
        let folder = tempfile::tempdir().unwrap();
        let add = |text: String| import(text.as_bytes(), folder.path(), drop);
        assert_eq!(
            add(row("aa", 900) + &row("aA", 950) + "junk\n").unwrap(),
            Tally { good: 2, bad: 1, replaced: 0, stored: 2 }
        );
        assert_eq!(add(row("aa", 1_000) + &row("b", 800)).unwrap(), Tally { good: 2, bad: 0, replaced: 1, stored: 3 });
        assert!(add(row("c", 700) + &"x".repeat(100_000)).is_err());
        assert_eq!(
            ["aa", "aA", "b", "c"].map(|id| rating_of(folder.path(), id)),
            [Some(1_000), Some(950), Some(800), None]
        );
        assert_eq!(folder.path().read_dir().unwrap().count(), 1);
    }

    #[test]
    fn the_nearest_are_offered_unless_they_have_been_seen() {
        let folder = tempfile::tempdir().unwrap();
        let text: String = (0..200).map(|number| row(&format!("x{number}"), 5_000 + number)).collect();
        import(text.as_bytes(), folder.path(), drop).unwrap();
        let offered =
            Collection::open(Some(folder.path())).unwrap().near(5_100, &[PuzzleId::new("x100").unwrap()]).unwrap();
        let ratings = offered.iter().filter_map(Puzzle::rating).sorted().collect_vec();
        assert_eq!(ratings, (5_088..=5_112).filter(|rating| *rating != 5_100).collect_vec());
    }

    #[test]
    fn a_later_format_is_refused_and_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        rusqlite::Connection::open(folder.path().join(FILE)).unwrap().pragma_update(None, "user_version", 2).unwrap();
        let before = std::fs::read(folder.path().join(FILE)).unwrap();
        assert!(matches!(Collection::open(Some(folder.path())), Err(PuzzleError::TooNew(2))));
        assert!(matches!(import(row("a", 900).as_bytes(), folder.path(), drop), Err(PuzzleError::TooNew(2))));
        assert_eq!(std::fs::read(folder.path().join(FILE)).unwrap(), before);
    }
}
