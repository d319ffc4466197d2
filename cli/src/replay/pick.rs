//! Lets a person choose one game of a file, which is read a page at a time.

use std::fs::File;
use std::io::Write;
use std::path::Path;

use anyhow::{Context, Result};
use cyberchess_files::Text;
use cyberchess_game::pgn::{self, PgnGame};

use crate::print;

const PAGE: u32 = 20;

/// The game with that number. Without one, the only game, or the one that is asked for.
pub fn game(file: &Path, number: Option<u32>) -> Result<PgnGame> {
    let open =
        || File::open(file).map(Text::new).map(pgn::games).with_context(|| format!("cannot read {}", file.display()));
    let number = match number {
        None if open()?.nth(1).is_some() => ask(open()?)?,
        _ => number.unwrap_or(1),
    };
    let found = open()?.nth((number as usize).wrapping_sub(1));
    Ok(found.with_context(|| format!("{} holds no game {number}", file.display()))??)
}

fn ask(games: impl Iterator<Item = std::io::Result<PgnGame>>) -> Result<u32> {
    let mut games = (1..).zip(games).peekable();
    loop {
        for (number, game) in games.by_ref().take(PAGE as usize) {
            let PgnGame { title, result, moves, .. } = game?;
            print(format_args!("{number:4}  {title}, {}, {} plies", result.as_deref().unwrap_or("*"), moves.len()))?;
        }
        let more = if games.peek().is_some() { ", or Enter for more" } else { "" };
        write!(std::io::stdout(), "Which game? Type its number{more}: ").and_then(|()| std::io::stdout().flush())?;
        if let Ok(number) = crate::input::next_line()?.context("no game was chosen")?.trim().parse() {
            return Ok(number);
        }
    }
}
