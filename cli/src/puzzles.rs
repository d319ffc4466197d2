//! `cess puzzles`: more puzzles for the board.

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use argh::{ArgsInfo, FromArgs};
use cyberchess_dbus::{Bus, game};
use cyberchess_game::english::says::counted;
use cyberchess_puzzles::Tally;
use indicatif::{ProgressBar, ProgressStyle};

use crate::print;
use crate::services::{self, usual_state};

/// Any more bad rows are only counted.
const MOST_NAMED: u64 = 100;

/// Add to the board's puzzles.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "puzzles", example = "cess puzzles import lichess_db_puzzle.csv")]
pub struct Puzzles {
    #[argh(subcommand)]
    action: Action,
}

#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand)]
enum Action {
    Import(Import),
}

/// Add the puzzles of a CSV file in Lichess's format to the running board, or else to the simulator.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "import", example = "zstdcat lichess_db_puzzle.csv.zst | cess puzzles import /dev/stdin")]
struct Import {
    /// the CSV file
    #[argh(positional)]
    file: PathBuf,
    /// add them to the simulator's in this folder
    #[argh(option, arg_name = "DIR")]
    state: Option<PathBuf>,
}

impl Puzzles {
    pub async fn run(self, buses: &[Bus]) -> Result<()> {
        let Action::Import(Import { file, state }) = self.action;
        let source = File::open(&file).with_context(|| format!("cannot read {}", file.display()))?;
        let folder = match state {
            Some(folder) => folder,
            None => folder_in_use(buses).await?,
        };
        let style = ProgressStyle::with_template("{wide_bar} {bytes}")?;
        let progress = ProgressBar::new(source.metadata()?.len()).with_style(style);
        let mut named = 0..MOST_NAMED;
        let outcome = cyberchess_puzzles::import(progress.wrap_read(source), &folder, |bad| {
            named.next().inspect(|_| progress.suspend(|| eprintln!("cess: {bad}")));
        });
        progress.finish_and_clear();

        let Tally { good, bad, replaced, stored } =
            outcome.with_context(|| format!("cannot import {}", file.display()))?;
        ensure!(good > 0, "{} holds no puzzle. Each row needs a PuzzleId, a FEN, Moves and a Rating", file.display());
        let left_out = if bad > 0 { format!(", and left out {}", counted(bad, "bad row")) } else { String::new() };
        print(format_args!("Imported {}{left_out}. {} now has {stored}.", counted(good, "puzzle"), folder.display()))?;
        if replaced > 0 {
            print(format_args!("That replaced {} with the same id.", counted(replaced, "earlier puzzle")))?;
        }
        Ok(())
    }
}

async fn folder_in_use(buses: &[Bus]) -> Result<PathBuf> {
    let Some(bus) = services::find(buses, game::NAME).await else {
        return usual_state().context("there is no home folder: name a folder with --state");
    };
    let folder = game::connect(&bus).await?.state_folder().await?;
    ensure!(!folder.is_empty(), "the running game stores nothing: start cessd with --state");
    Ok(folder.into())
}
