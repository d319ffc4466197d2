//! A move that is to be found: setting the puzzle, answering its moves, and showing its solution.

mod exercise;
mod solving;

pub use exercise::Exercise;
pub use solving::Solving;
