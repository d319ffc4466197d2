//! The library, through its public calls.

mod lines;
mod searches;
mod slots;
mod support;
