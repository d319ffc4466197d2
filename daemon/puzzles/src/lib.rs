//! The puzzles: a few hundred that are built in, and any number that have been imported into a state folder.

mod collection;
mod database;
mod import;
mod rows;

pub use collection::Collection;
pub use database::PuzzleError;
pub use import::{Tally, import};
pub use rows::BadRow;
