//! The board's English: what it says, and how its words sound and are written.

pub mod names;
pub(crate) mod openings;
pub mod pronunciations;
pub mod says;
pub mod spellings;
