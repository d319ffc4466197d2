//! How CyberChess reads and writes its files: never more than a limit, and so that a power cut leaves the old or the new.

mod disk;
pub mod settings;
mod text;
pub mod versioned;

pub use disk::{Megabytes, Readers, read, read_text, write};
pub use text::{Text, decode};
