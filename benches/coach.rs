//! How long a review takes, and how puzzles fare at the size of Lichess's whole file.

mod spread;

use std::io::{BufReader, Write};
use std::time::Instant;

use anyhow::{Context, Result};
use cyberchess_engine::{EngineConfig, Process, Team, handicap};
use cyberchess_game::coach::Analysis;
use cyberchess_game::io::EngineQuery;
use cyberchess_game::rules::Game;
use cyberchess_puzzles::Collection;
use spread::report;

const PLIES: usize = 80;
const ROWS: u32 = 5_000_000;
const BUILT_IN: &str = include_str!("../daemon/puzzles/src/built_in.csv");

/// A beginner's game, whose many mistakes each need a second look.
async fn careless_game(random: &mut fastrand::Rng) -> Result<Game> {
    let (mut engine, mut game) = (Process::start(&EngineConfig::default()).await?, Game::default());
    while game.played().len() < PLIES {
        let query = EngineQuery { nodes: Some(500), ..EngineQuery::after(&game, game.played().len()) };
        let answer = engine.answer(&query).await?;
        game.play(handicap(answer, &EngineQuery { level: 3, ..query }, random).chosen, None);
        if game.forced_ending().is_some() {
            game = Game::default();
        }
    }
    Ok(game)
}

async fn reviews() -> Result<()> {
    let (mut times, mut random) = (Vec::new(), fastrand::Rng::with_seed(1));
    for _ in 0..5 {
        let analysis = Analysis::of_game(careless_game(&mut random).await?, 1);
        let start = Instant::now();
        Team::start(&EngineConfig::default()).await?.review(analysis, drop).await?;
        times.push(start.elapsed());
    }
    report(&format!("reviews of {PLIES} plies"), times);
    Ok(())
}

/// The built-in puzzles over and over, with rising ids as in Lichess's file, and ratings by lot.
fn write_rows(sink: impl Write) -> std::io::Result<()> {
    let (mut sink, mut random) = (std::io::BufWriter::new(sink), fastrand::Rng::with_seed(1));
    let middles = BUILT_IN.lines().skip(1).filter_map(|row| Some(row.split_once(',')?.1.rsplit_once(',')?.0));
    (0..ROWS)
        .zip(middles.cycle())
        .try_for_each(|(id, middle)| writeln!(sink, "{id:06x},{middle},{}", random.u16(400..3_000)))
}

fn puzzles() -> Result<()> {
    let (folder, (source, sink)) = (tempfile::tempdir()?, std::io::pipe()?);
    std::thread::spawn(|| write_rows(sink));
    let start = Instant::now();
    let tally = cyberchess_puzzles::import(BufReader::new(source), folder.path(), drop)?;
    let status = std::fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("the kernel tells no peak")?;
    let size = folder.path().join("puzzles.db").metadata()?.len() >> 20;
    println!("{} puzzles in {:.0?}, at a peak of {}, into {size} MB", tally.stored, start.elapsed(), peak.trim());

    let (mut times, mut seen) = (Vec::new(), Vec::new());
    for rating in (400..3_000).step_by(13) {
        let start = Instant::now();
        let choice = Collection::open(Some(folder.path()))?.near(rating, &seen)?;
        times.push(start.elapsed());
        seen.extend(choice.iter().take(10).filter_map(|puzzle| puzzle.id()));
    }
    report("picks among them", times);
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    reviews().await?;
    puzzles()
}
