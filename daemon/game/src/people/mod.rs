//! Who the board knows, who sits where, and who may do what.

mod authority;
mod preferences;
mod roster;
mod seating;
mod seats;

pub use authority::{Deed, Ruling};
pub use roster::Roster;
pub use seating::{People, PeopleRecord, lineup};
pub use seats::{Lineup, Occupant, Seats, Sitter};
