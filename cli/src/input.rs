//! Lines from standard input, which may be anything: a file that an editor has marked, or a line that never ends.

use std::io::{BufRead, Read};

use anyhow::{Result, ensure};
use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader, Stdin};

/// In bytes. Room for a verb, a FEN and the longest path, and far below what the bus can carry.
pub const LONGEST_LINE: usize = 8_000;
/// In bytes. A line of this length ends the reading, as it may never end itself.
const ENDLESS: usize = 1 << 20;

/// Waits for the next line. There is none at the end of the input.
pub fn next_line() -> Result<Option<String>> {
    let mut bytes = Vec::new();
    std::io::stdin().lock().take(ENDLESS as u64).read_until(b'\n', &mut bytes)?;
    as_line(&bytes)
}

/// The same for a task. A line that has half arrived is kept if the wait for it is dropped.
pub struct Input {
    reader: BufReader<Stdin>,
    so_far: Vec<u8>,
}

impl Input {
    pub fn new() -> Self {
        Self { reader: BufReader::new(tokio::io::stdin()), so_far: Vec::new() }
    }

    pub async fn next_line(&mut self) -> Result<Option<String>> {
        let room = ENDLESS - self.so_far.len();
        (&mut self.reader).take(room as u64).read_until(b'\n', &mut self.so_far).await?;
        as_line(&std::mem::take(&mut self.so_far))
    }
}

fn as_line(bytes: &[u8]) -> Result<Option<String>> {
    ensure!(bytes.len() < ENDLESS, "the input has a line of 1 MB or more: give it text, a short line at a time");
    let text = String::from_utf8_lossy(bytes);
    Ok((!bytes.is_empty()).then(|| text.trim_matches(['\u{feff}', '\r', '\n']).to_owned()))
}
