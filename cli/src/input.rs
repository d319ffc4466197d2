//! Lines from standard input, which may be anything: a file in any encoding, or a line that never ends.

use std::io::{BufRead, Read, Stdin};
use std::sync::{LazyLock, Mutex, PoisonError};

use anyhow::{Result, ensure};
use cyberchess_files::Text;
use tokio::task::JoinHandle;

/// In bytes. Room for a verb, a FEN and the longest path, and far below what the bus can carry.
pub const LONGEST_LINE: usize = 8_000;
/// In bytes. A line of this length ends the reading, as it may never end itself.
const ENDLESS: usize = 1 << 20;

static STDIN: LazyLock<Mutex<Text<Stdin>>> = LazyLock::new(|| Mutex::new(Text::new(std::io::stdin())));

/// Waits for the next line. There is none at the end of the input.
pub fn next_line() -> Result<Option<String>> {
    let mut stdin = STDIN.lock().unwrap_or_else(PoisonError::into_inner);
    let mut line = Vec::new();
    stdin.by_ref().take(ENDLESS as u64).read_until(b'\n', &mut line)?;
    ensure!(line.len() < ENDLESS, "the input has a line of 1 MB or more: give it text, a short line at a time");
    let line = String::from_utf8(line)?;
    Ok((!line.is_empty()).then(|| line.trim_matches(['\r', '\n']).to_owned()))
}

/// Standard input for a task. If the wait for a line is dropped, the next wait gets that line.
pub struct Input {
    reading: Option<JoinHandle<Result<Option<String>>>>,
}

impl Input {
    pub fn new() -> Self {
        Self { reading: None }
    }

    pub async fn next_line(&mut self) -> Result<Option<String>> {
        let line = self.reading.get_or_insert_with(|| tokio::task::spawn_blocking(next_line)).await;
        self.reading = None;
        line?
    }
}
