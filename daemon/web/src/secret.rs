//! The token that the board makes for itself, where the settings give none.

use std::io;
use std::path::Path;

use cyberchess_files::{Megabytes, Readers};

use crate::config::is_good_token;

const FILE: &str = "web-token";
/// Too many to guess, and few enough for the link to fit a line of 80 columns.
const RANDOM_BYTES: usize = 12;

/// The one that is kept in a state folder, if there is one that this user may read.
pub fn kept_token(state: &Path) -> Option<String> {
    let text = cyberchess_files::read_text(&state.join(FILE), Megabytes(1)).ok()?;
    Some(text.trim().to_owned()).filter(|token| is_good_token(token))
}

/// The kept one, or else a new one. That is kept in its turn, so that links last.
pub fn own_token(state: Option<&Path>) -> io::Result<String> {
    if let Some(kept) = state.and_then(kept_token) {
        return Ok(kept);
    }
    let mut bytes = [0; RANDOM_BYTES];
    getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
    let token = bytes.map(|byte| format!("{byte:02x}")).concat();
    let keep = |folder: &Path| cyberchess_files::write(&folder.join(FILE), token.as_bytes(), Readers::Owner);
    if let Some(Err(error)) = state.map(keep) {
        tracing::warn!("cannot keep {FILE}, so links to the web page last only until the next start: {error}");
    }
    Ok(token)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_emptied_file_gets_a_new_token_and_never_lets_everyone_in() {
        let state = tempfile::tempdir().unwrap();
        let first = own_token(Some(state.path())).unwrap();
        std::fs::write(state.path().join(FILE), "\n").unwrap();
        let second = own_token(Some(state.path())).unwrap();
        assert!(is_good_token(&second) && second != first);
        assert_eq!(kept_token(state.path()), Some(second));
    }
}
