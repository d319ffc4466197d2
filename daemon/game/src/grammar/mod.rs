//! A grammar that is kept as data: reading it, parsing with it, and generating from it. It knows no language.
//!
//! `english/grammar/README.md` explains how its rules are written.

mod chart;
mod facts;
mod generate;
mod read;
mod rules;
mod starts;

pub use chart::{Chart, Input, Reading, Skip};
pub use facts::{Fact, Facts, Value};
pub use generate::{Pattern, Sampler, Slot, Words};
pub use rules::{Grammar, Rule, Word};
