//! The review of a game: the engine's analysis, and going over the mistakes that it has found.

mod analysis;
mod going_over;

pub use analysis::{begin, cancel, finish, tell};
pub use going_over::GoingOver;
