//! The board's English: what it understands, what it says, and how its words sound and are written.

mod glossary;
pub mod guide;
pub mod names;
pub(crate) mod openings;
pub mod pronunciations;
mod rules;
pub mod says;
pub mod spellings;
pub(crate) mod tokens;

pub(crate) use rules::GRAMMAR;
