//! Makes the built-in puzzles, from games that the engine plays badly against itself.
//!
//!     cargo run --release -p cyberchess-puzzles --example compose -- 300 > puzzles.csv
//!     mv puzzles.csv daemon/puzzles/src/built_in.csv
//!
//! Each of the solver's moves is checked by a long search to be the only one that wins. No person has tried them, so a
//! rating is only an estimate, from how long the solution is and how forcing its moves are.

use std::collections::HashMap;
use std::time::Duration;

use anyhow::{Context, Result};
use cyberchess_engine::{EngineConfig, Process, handicap};
use cyberchess_game::coach::{Evaluation, Score};
use cyberchess_game::io::EngineQuery;
use cyberchess_game::rules::survey::{points, worth};
use cyberchess_game::rules::{self, Game};
use itertools::Itertools;
use shakmaty::{Chess, Move, Position};

// In positions searched.
const TO_PLAY: u32 = 1_500;
const TO_SCREEN: u32 = 4_000;
const TO_VERIFY: u32 = 100_000;
// In hundredths of a pawn.
const WINNING: i32 = 300;
const NOT_WINNING: i32 = 100;

const NO_SCORE: &str = "the engine gives no score: turn its book off";
/// Careless enough to leave chances, and sound enough for the positions to look like chess.
const LEVEL: u16 = 4;
const MOST_MOVES: usize = 3;
/// No band of ratings that is so wide gets more than a third of the puzzles.
const BAND: u16 = 250;

struct Composer {
    engine: Process,
    random: fastrand::Rng,
    /// How many puzzles each band has, and may have.
    in_band: HashMap<u16, usize>,
    quota: usize,
}

impl Composer {
    async fn evaluate(&mut self, position: &Chess, nodes: u32) -> Result<(Score, Vec<Move>)> {
        if position.legal_moves().is_empty() {
            let score = if position.is_check() { Score::IsMated(0) } else { Score::Lead(0) };
            return Ok((score, Vec::new()));
        }
        let query = EngineQuery { nodes: Some(nodes), ..EngineQuery::after(&Game::starting_at(position.clone()), 0) };
        let Evaluation { score, line } = self.engine.answer(&query).await?.evaluation;
        Ok((score.context(NO_SCORE)?, line))
    }

    /// Whether no move but `best` wins. Where that mates, no other may.
    async fn is_the_only_one(&mut self, position: &Chess, best: Move, score: Score, nodes: u32) -> Result<bool> {
        let rivals = |other: Score| match (score, other) {
            (Score::Mates(_), Score::Mates(_)) => true,
            (Score::Mates(_), _) => false,
            _ => other.lead() > NOT_WINNING,
        };
        let mut others = Vec::new();
        for other in position.legal_moves().into_iter().filter(|other| *other != best) {
            let after = position.clone().play(other)?;
            let score = self.evaluate(&after, TO_SCREEN / 8).await?.0.flipped();
            if rivals(score) {
                return Ok(false);
            }
            others.push((score.lead(), after));
        }
        for (_, after) in others.iter().sorted_by_key(|(lead, _)| -lead).take(2) {
            if rivals(self.evaluate(after, nodes / 4).await?.0.flipped()) {
                return Ok(false);
            }
        }
        Ok(!others.is_empty())
    }

    /// The forced way to a mate or to two pawns' worth of material, if there is just one.
    async fn solution(&mut self, start: &Chess, nodes: u32) -> Result<Option<Vec<Move>>> {
        let lead = |position: &Chess| {
            let points = points(position.board());
            points[start.turn()].cast_signed() - points[!start.turn()].cast_signed()
        };
        let (mut position, mut solution) = (start.clone(), Vec::new());
        for _ in 0..MOST_MOVES {
            let (score, line) = self.evaluate(&position, nodes).await?;
            let Some(&best) = line.first().filter(|_| score.lead() >= WINNING) else { break };
            solution.push(best);
            let after = position.clone().play(best)?;
            // The board accepts any mate.
            if after.is_checkmate() {
                return Ok(Some(solution));
            }
            let (Some(&reply), true) = (line.get(1), self.is_the_only_one(&position, best, score, nodes).await?) else {
                break;
            };
            position = after.play(reply)?;
            if matches!(score, Score::Lead(_)) && lead(&position) >= lead(start) + 2 {
                return Ok(Some(solution));
            }
            solution.push(reply);
        }
        Ok(None)
    }

    /// Plays a game until a move throws it away, and returns that move, where it was made, and the punishment.
    async fn compose(&mut self) -> Result<Option<(Chess, Move, Vec<Move>)>> {
        let (mut game, mut was_winning) = (Game::default(), false);
        while game.forced_ending().is_none() && game.played().len() < 160 {
            let query = EngineQuery::after(&game, game.played().len());
            let query = EngineQuery { nodes: Some(TO_PLAY), time: Duration::from_secs(5), ..query };
            let answer = self.engine.answer(&query).await?;
            let (score, best) = (answer.evaluation.score.context(NO_SCORE)?, answer.chosen);
            let is_recapture =
                game.played().last().is_some_and(|last| last.chosen.is_capture() && last.chosen.to() == best.to());
            let is_a_gift = best.is_capture() && matches!(score, Score::Lead(_)) && self.random.f32() < 0.8;
            let is_short_mate = matches!(score, Score::Mates(moves) if moves as usize <= MOST_MOVES);
            let is_chance = is_short_mate || (!was_winning && matches!(score, Score::Lead(WINNING..)));
            if let Some((before, last)) = game.position_before(1).zip(game.played().last())
                && is_chance
                && !is_recapture
                && !is_a_gift
                && let Some(likely) = self.solution(game.position(), TO_SCREEN).await?
                && let band = rating(game.position(), &likely)? / BAND
                && self.in_band.get(&band).is_none_or(|count| *count < self.quota)
                && let Some(solution) = self.solution(game.position(), TO_VERIFY).await?
            {
                *self.in_band.entry(band).or_default() += 1;
                return Ok(Some((before.clone(), last.chosen, solution)));
            }
            // This is for the side that is to move next.
            was_winning = score.flipped().lead() > NOT_WINNING;
            let careless = handicap(answer, &EngineQuery { level: LEVEL, ..query }, &mut self.random);
            let at_random = self.random.choice(game.position().legal_moves()).filter(|_| game.played().len() < 2);
            game.play(at_random.unwrap_or(careless.chosen), None);
        }
        Ok(None)
    }
}

fn rating(start: &Chess, solution: &[Move]) -> Result<u16> {
    let (first, after) = (solution[0], start.clone().play(solution[0])?);
    let is_quiet = !first.is_capture() && !after.is_check();
    let is_taken = solution.get(1).is_some_and(|reply| reply.to() == first.to());
    let is_sacrifice = is_taken && worth(first.role()) > first.capture().map_or(0, worth);
    let crowd = 8 * start.board().occupied().count() as u16;
    Ok(500 + 450 * (solution.len() / 2) as u16 + 250 * u16::from(is_quiet) + 300 * u16::from(is_sacrifice) + crowd)
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<()> {
    let wanted: usize = std::env::args().nth(1).context("say how many")?.parse()?;
    let engine = Process::start(&EngineConfig::default()).await?;
    let mut composer =
        Composer { engine, random: fastrand::Rng::with_seed(1), in_band: HashMap::new(), quota: wanted / 3 };
    println!("PuzzleId,FEN,Moves,Rating");
    let mut made = 0;
    while made < wanted {
        let Some((before, mistake, solution)) = composer.compose().await? else { continue };
        let rating = rating(&before.clone().play(mistake)?, &solution)?;
        made += 1;
        let moves = [mistake].into_iter().chain(solution).map(rules::uci).join(" ");
        println!("{made},{},{moves},{rating}", rules::fen(&before));
    }
    Ok(())
}
