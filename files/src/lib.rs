//! How CyberChess reads and writes its files: never more than a limit, and so that a power cut leaves the old or the new.

mod disk;
pub mod settings;
pub mod versioned;

pub use disk::{Megabytes, Readers, read, read_text, write};
