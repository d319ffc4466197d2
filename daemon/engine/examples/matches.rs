//! Plays each level against the next, and prints the higher one's score.
//!
//!     cargo run --release -p cyberchess-engine --example matches -- GAMES MILLISECONDS_A_MOVE

use std::time::Duration;

use anyhow::{Context, Result};
use cyberchess_engine::{EngineConfig, Process, handicap};
use cyberchess_game::io::EngineQuery;
use cyberchess_game::rules::Game;
use cyberchess_game::settings::LEVELS;
use shakmaty::{ByColor, Color, Position};

/// A game that lasts longer counts as drawn.
const MOST_PLIES: usize = 300;

struct Match {
    /// One for each side, so that neither can look into what the other has worked out.
    engines: ByColor<Process>,
    random: fastrand::Rng,
    time: Duration,
}

impl Match {
    async fn winner(&mut self, levels: ByColor<u16>) -> Result<Option<Color>> {
        let (mut game, id) = (Game::default(), self.random.u64(..));
        while game.played().len() < MOST_PLIES && game.claimable_draw().is_none() {
            if let Some(ending) = game.forced_ending() {
                return Ok(ending.winner);
            }
            let mover = game.position().turn();
            let query = EngineQuery::after(&game, game.played().len());
            let query = EngineQuery { game: id, level: levels[mover], time: self.time, ..query };
            let answer = self.engines[mover].answer(&query).await?;
            game.play(handicap(answer, &query, &mut self.random).chosen, None);
        }
        Ok(None)
    }
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let number = |place| std::env::args().nth(place)?.parse::<u16>().ok();
    let (games, millis) =
        number(1).zip(number(2)).context("give the games for each pair, and the milliseconds a move")?;
    let config = EngineConfig::default();
    let engines = ByColor { white: Process::start(&config).await?, black: Process::start(&config).await? };
    let mut table = Match { engines, random: fastrand::Rng::with_seed(1), time: Duration::from_millis(millis.into()) };
    for lower in *LEVELS.start()..*LEVELS.end() {
        let mut points = 0.0;
        for game in 0..games {
            let higher = Color::from_white(game % 2 == 0);
            let winner = table.winner(ByColor::new_with(|side| lower + u16::from(side == higher))).await?;
            points += winner.map_or(0.5, |winner| f32::from(winner == higher));
        }
        println!("level {} against {lower}: {points} of {games}", lower + 1);
    }
    Ok(())
}
