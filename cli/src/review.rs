//! `cess review`: what the engine makes of recorded games.

use std::fs::File;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use argh::{ArgsInfo, FromArgs};
use cyberchess_engine::Team;
use cyberchess_files::Text;
use cyberchess_game::coach::{Analysis, Judged, Line, Report};
use cyberchess_game::english::says::{accuracy_of, reason_for};
use cyberchess_game::pgn::{self, PgnGame};
use cyberchess_game::settings::Spelling;
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use shakmaty::san::SanPlus;
use shakmaty::{Color, Position};

use crate::{Host, print};

const MOST_EFFORT: u32 = 100;

/// Have the engine go through the games of a PGN file, and print each side's accuracy and the moves that decided the
/// game. Ctrl-C cancels it.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "review", example = "cess review game.pgn\ncess review games.pgn --game 2 --pgn > notes.pgn")]
pub struct Review {
    /// the PGN file
    #[argh(positional)]
    file: PathBuf,
    /// only the game with this number, counted from 1
    #[argh(option, arg_name = "N")]
    game: Option<u32>,
    /// print a JSON object for each ply
    #[argh(switch)]
    json: bool,
    /// print the games as PGN, with notes
    #[argh(switch)]
    pgn: bool,
    /// search so many times as long, up to 100 (default 1)
    #[argh(option, arg_name = "N", default = "1")]
    effort: u32,
    /// the game's settings, which name the engine
    #[argh(option, arg_name = "FILE")]
    config: Option<PathBuf>,
}

#[derive(Serialize)]
struct Numbered {
    game: u32,
    #[serde(flatten)]
    line: Line,
}

impl Review {
    pub async fn run(self, host: &impl Host) -> Result<ExitCode> {
        ensure!(!(self.json && self.pgn), "choose one of --json and --pgn");
        ensure!((1..=MOST_EFFORT).contains(&self.effort), "--effort is from 1 to {MOST_EFFORT}");
        let unreadable = || format!("cannot read {}", self.file.display());
        let games = (1..).zip(pgn::games(Text::new(File::open(&self.file).with_context(unreadable)?)));
        let is_chosen = |number: u32| self.game.is_none_or(|only| only == number);
        let mut games = games.filter(|(number, game)| game.is_err() || is_chosen(*number)).peekable();
        let lack = self.game.map_or("no game in PGN".into(), |number| format!("no game {number}"));
        ensure!(games.peek().is_some(), "{} holds {lack}", self.file.display());

        let failed = "the engine has failed";
        let mut engines = Team::start(&host.engine_config(self.config.as_deref())?).await.context(failed)?;
        let mut status = ExitCode::SUCCESS;
        for (number, game) in games.take(if self.game.is_some() { 1 } else { usize::MAX }) {
            let game = game.with_context(unreadable)?;
            if let Some(flaw) = &game.flaw {
                eprintln!("cess: game {number} ({}): {flaw}", game.title);
                status = if flaw.is_error() { ExitCode::FAILURE } else { status };
            }
            let style = ProgressStyle::with_template(&format!("Game {number} {{wide_bar}} {{elapsed}}"))?;
            let progress = ProgressBar::new(100).with_style(style);
            let analysis = Analysis::of_game(game.game(), self.effort);
            let report = engines.review(analysis, |done| progress.set_position(done.into())).await;
            progress.finish_and_clear();
            self.print(number, &game, &report.context(failed)?)?;
        }
        Ok(status)
    }

    fn print(&self, number: u32, game: &PgnGame, report: &Report) -> Result<()> {
        if self.json {
            let mut lines = report.lines(|judged| reason_for(judged, Spelling::Letters)).into_iter();
            return lines.try_for_each(|line| print(serde_json::to_string(&Numbered { game: number, line })?));
        }
        if self.pgn {
            return print(pgn::annotated(game, report));
        }
        print(format_args!("Game {number}, {}", game.title.replace(char::is_control, " ")))?;
        for side in [Color::White, Color::Black] {
            print(format_args!("  {}", accuracy_of(side, report)))?;
        }
        report.moments().into_iter().try_for_each(|judged| print(format_args!("  {}", moment(judged))))
    }
}

/// "12... Nf6 is a blunder. That allows mate in 1. Better was g6."
fn moment(judged: &Judged) -> String {
    let san = |chosen| SanPlus::from_move(judged.position.clone(), chosen);
    let number = format!("{}{}", judged.position.fullmoves(), judged.mover().fold_wb(".", "..."));
    let verdict = judged.verdict.map(|verdict| format!(" is a {verdict}")).unwrap_or_default();
    let reason = reason_for(judged, Spelling::Letters).map(|reason| format!(" {reason}")).unwrap_or_default();
    let better = judged.before.line.first().map(|best| format!(" Better was {}.", san(*best))).unwrap_or_default();
    format!("{number} {}{verdict}.{reason}{better}", san(judged.played))
}
