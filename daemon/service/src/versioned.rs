//! Stored files: JSON with a format number, written so that a power cut leaves the old file or the new.

use std::io::{self, Write};
use std::path::Path;

use atomic_write_file::AtomicWriteFile;
use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

const FORMAT: u32 = 1;

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    content: T,
}

/// Why some bytes cannot be read.
#[derive(Debug, thiserror::Error)]
pub enum Unreadable {
    #[error("it has format {0}, and this version reads up to {FORMAT}: upgrade CyberChess")]
    TooNew(u32),
    #[error("it is damaged ({0})")]
    Damaged(String),
}

pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unreadable> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
    // The error quotes the offending value, however long that is.
    let damaged = |error: serde_json::Error| Unreadable::Damaged(format!("{:.200}", error.to_string()));
    match serde_json::from_slice::<Versioned<IgnoredAny>>(bytes).map_err(damaged)?.format {
        newer if newer > FORMAT => Err(Unreadable::TooNew(newer)),
        _ => Ok(serde_json::from_slice::<Versioned<T>>(bytes).map_err(damaged)?.content),
    }
}

pub fn encode(content: &impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string_pretty(&Versioned { format: FORMAT, content })?)
}

/// Returns once `text` is on the disk.
pub fn write_durably(path: &Path, text: &str) -> io::Result<()> {
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(text.as_bytes())?;
    file.commit()
}
