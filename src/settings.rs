//! Finds and reads the two settings files.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use cyberchess_board::Config as BoardConfig;
use cyberchess_files::Megabytes;
use cyberchess_service::Config as GameConfig;

/// The samples, with all their comments, are under a hundredth of this.
const LARGEST_FILE: Megabytes = Megabytes(1);

pub fn game(named: Option<&Path>) -> Result<GameConfig> {
    find(named, "game.toml").map_or(Ok(GameConfig::default()), |file| load(&file, GameConfig::parse))
}

pub fn real_board(named: Option<&Path>) -> Result<BoardConfig> {
    let parse = |text: &str| BoardConfig::parse(text, false);
    find(named, "board.toml").map_or(Ok(BoardConfig::default()), |file| load(&file, parse))
}

/// The simulator is the reference machine, unless it is given a file by name.
pub fn simulated_board(named: Option<&Path>) -> Result<BoardConfig> {
    named.map_or(Ok(BoardConfig::reference()), |file| load(file, |text| BoardConfig::parse(text, true)))
}

/// The file that was named, or else the first of that name in the user's settings and the system's.
pub fn find(named: Option<&Path>, name: &str) -> Option<PathBuf> {
    let mut usual = dirs::config_dir().into_iter().chain(["/etc".into()]).map(|top| top.join("cyberchess").join(name));
    named.map(Path::to_owned).or_else(|| usual.find(|path| path.exists()))
}

fn load<T>(path: &Path, parse: impl Fn(&str) -> Result<T, String>) -> Result<T> {
    let text = cyberchess_files::read_text(path, LARGEST_FILE)
        .with_context(|| format!("cannot read the settings in {}", path.display()))?;
    parse(&text).map_err(|problem| anyhow!("{}: {problem}", path.display()))
}
