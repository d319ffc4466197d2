//! From what players say and type to commands, by the grammar. One parser serves keys, voice and D-Bus alike.
//!
//! What the recognisers listen for is made from that grammar too. No word of any language is in this module.

mod clocks;
mod doubts;
mod expectation;
pub mod listening;
mod meaning;
mod moves;
mod notation;
mod people;
mod sentence;
mod sequels;
mod slots;
mod understanding;
pub mod usage;

pub use doubts::{Doubt, Suggestion, suggestion};
pub use expectation::{Awaited, Expectation};
pub use sequels::breaks_off;
pub use understanding::{Beginning, LONGEST_LINE, Missing, Understanding, parse, parse_in, understand};

pub use crate::grammar::{Pattern, Slot, Words};
