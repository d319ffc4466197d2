//! The library, through its public calls.

mod folders;
mod imports;
mod lines;
mod migration;
mod searches;
mod slots;
mod support;
