//! Stored files: JSON with a format number.

use std::io;
use std::path::Path;

use serde::de::{DeserializeOwned, IgnoredAny};
use serde::{Deserialize, Serialize};

use crate::{Megabytes, Readers};

const FORMAT: u32 = 1;
/// Over thirty times the size of the longest game there can be.
const LARGEST: Megabytes = Megabytes(16);
/// The most that a saved game may hold: several times the size of the longest there can be.
pub const LARGEST_SAVE: Megabytes = Megabytes(4);

#[derive(Serialize, Deserialize)]
struct Versioned<T> {
    format: u32,
    #[serde(flatten)]
    content: T,
}

/// Why a file cannot be read.
#[derive(Debug, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Unreadable {
    #[error("it has format {0}, and this version reads up to {FORMAT}: upgrade CyberChess")]
    TooNew(u32),
    #[error("it is damaged ({0})")]
    Damaged(String),
    #[error(transparent)]
    Disk(io::Error),
}

/// Reads a file, or gives `None` if there is none.
pub fn load<T: DeserializeOwned>(path: &Path) -> Result<Option<T>, Unreadable> {
    match crate::read(path, LARGEST) {
        Ok(bytes) => decode(&bytes).map(Some),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(None),
        Err(error) if error.kind() == io::ErrorKind::FileTooLarge => Err(Unreadable::Damaged(error.to_string())),
        Err(error) => Err(Unreadable::Disk(error)),
    }
}

/// Returns once the content is on the disk.
pub fn save(path: &Path, content: &impl Serialize) -> io::Result<()> {
    crate::write(path, encode(content)?.as_bytes(), Readers::Usual)
}

/// Reads the bytes of such a file.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<T, Unreadable> {
    let text = crate::decode(bytes);
    // The error quotes the offending value, however long that is.
    let damaged = |error: serde_json::Error| Unreadable::Damaged(format!("{:.200}", error.to_string()));
    match serde_json::from_str::<Versioned<IgnoredAny>>(&text).map_err(damaged)?.format {
        newer if newer > FORMAT => Err(Unreadable::TooNew(newer)),
        _ => Ok(serde_json::from_str::<Versioned<T>>(&text).map_err(damaged)?.content),
    }
}

/// The text of such a file.
pub fn encode(content: &impl Serialize) -> io::Result<String> {
    Ok(serde_json::to_string_pretty(&Versioned { format: FORMAT, content })?)
}
