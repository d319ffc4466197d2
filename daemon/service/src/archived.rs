//! A file of the archive, which anyone may have edited, as PGN that other games can follow in one export.

use cyberchess_game::pgn::{self, Flaw};

const RESULTS: [&str; 4] = ["1-0", "0-1", "1/2-1/2", "*"];

pub struct Archived {
    /// With plain line ends, and one after the last line.
    pub pgn: String,
    pub result: String,
}

/// Why a file is no use, and what to do about it.
#[derive(Debug, thiserror::Error)]
pub enum Unfit {
    #[error("it is not UTF-8 text. Save it as UTF-8")]
    NotText,
    #[error("there is no game in it. Restore it")]
    NoGame,
    #[error("it is cut short. End its moves with a result, such as *")]
    CutShort,
    #[error("{}. Correct it", .0.to_string().trim_end_matches('.'))]
    Flawed(Flaw),
    #[error("{0}. Make it a readable PGN file")]
    Unreadable(#[from] std::io::Error),
}

impl Archived {
    pub fn parse(bytes: &[u8]) -> Result<Self, Unfit> {
        let text = str::from_utf8(bytes).map_err(|_| Unfit::NotText)?;
        // No text has a NUL, and D-Bus cannot carry one.
        if text.contains('\0') {
            return Err(Unfit::NotText);
        }
        let text = text.trim_start_matches('\u{feff}').trim().replace("\r\n", "\n");

        let mut result = None;
        for game in pgn::games(text.as_bytes()) {
            let game = game?;
            if let Some(flaw) = game.flaw.filter(Flaw::is_error) {
                return Err(Unfit::Flawed(flaw));
            }
            result.get_or_insert(game.result.unwrap_or("*".into()));
        }
        let result = result.ok_or(Unfit::NoGame)?;
        // Without a result after its moves, it would run into the next game.
        let is_result = |word: &str| RESULTS.iter().any(|result| word.ends_with(result));
        if !text.split_whitespace().any(is_result) {
            return Err(Unfit::CutShort);
        }
        Ok(Self { pgn: text + "\n", result })
    }
}
