//! `cess replay`: recorded games on the board.

mod pick;

use std::fs::File;
use std::io::{BufWriter, Write};
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use argh::{ArgsInfo, FromArgs};
use cyberchess_dbus::Bus;
use cyberchess_dbus::game::{Condition, GameSignal};
use cyberchess_files::Text;
use cyberchess_game::pgn::{self, PgnGame};
use cyberchess_game::rules;
use indicatif::{ProgressBar, ProgressStyle};
use serde_json::json;

use crate::services::Services;
use crate::{Host, Simulation, play, print};

/// How long the simulator's hand waits for the sensors.
const HAND_SECONDS: f64 = 0.5;

/// Show a game from a PGN file, with keys to step through it. With --fast, --json, --trace or --all, or in a pipe, it
/// plays every game and sets the pieces up again after each.
#[derive(ArgsInfo, FromArgs)]
#[argh(
    subcommand,
    name = "replay",
    example = "cess replay games.pgn --game 2\ncess replay games.pgn --sim --fast --trace trace.csv"
)]
pub struct Replay {
    /// the PGN file
    #[argh(positional)]
    file: PathBuf,
    /// only the game with this number, counted from 1
    #[argh(option, arg_name = "N")]
    game: Option<u32>,
    /// play all the games without asking
    #[argh(switch)]
    all: bool,
    /// use a simulated board, even if a real one is running
    #[argh(switch)]
    sim: bool,
    /// run the simulator in virtual time
    #[argh(switch)]
    fast: bool,
    /// write the simulated carriage's track as CSV
    #[argh(option, arg_name = "FILE")]
    trace: Option<PathBuf>,
    /// print a JSON object for each game
    #[argh(switch)]
    json: bool,
    /// the description of the board to simulate
    #[argh(option, arg_name = "FILE")]
    board: Option<PathBuf>,
}

impl Replay {
    pub async fn run(self, buses: &[Bus], host: &impl Host) -> Result<ExitCode> {
        let unreadable = || format!("cannot read {}", self.file.display());
        if play::is_on_a_terminal() && !(self.fast || self.json || self.all || self.trace.is_some()) {
            return self.show(buses, host).await.map(|()| ExitCode::SUCCESS);
        }
        let file = File::open(&self.file).with_context(unreadable)?;
        let progress = ProgressBar::new(file.metadata()?.len());
        progress.set_style(ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left")?);
        let mut games = pgn::games(Text::new(progress.wrap_read(file))).peekable();
        match games.next_if(Result::is_err) {
            Some(Err(error)) => return Err(error).with_context(unreadable),
            _ if games.peek().is_none() => bail!("{} holds no game in PGN", self.file.display()),
            _ => {}
        }

        let simulation = Simulation { fast: self.fast, board: self.board.clone(), ..Simulation::default() };
        let mut player =
            Player { services: Services::join_or_simulate(buses, host, self.sim, simulation).await?, trace: None };
        if let Some(path) = &self.trace {
            player.services.require_simulator("--trace").await?;
            let file = File::create(path).with_context(|| format!("cannot write {}", path.display()))?;
            writeln!(player.trace.insert(BufWriter::new(file)), "{}", player.services.sim.trace_header().await?)?;
        }
        player.await_gantry(Condition::AtRest).await?;

        let mut status = ExitCode::SUCCESS;
        let mut games = (1..).zip(games).filter(|(number, _)| self.game.is_none_or(|only| only == *number)).peekable();
        games.peek().context("the file has no game with that number")?;
        for (number, game) in games.take(if self.game.is_some() { 1 } else { usize::MAX }) {
            let game = game.with_context(unreadable)?;
            let before = player.collisions().await;
            let fen = player.play(number, &game).await?;
            let collisions = player.collisions().await.zip(before).map(|(after, before)| after - before);
            progress.suspend(|| self.report(number, &game, &fen, collisions))?;
            if game.flaw.as_ref().is_some_and(pgn::Flaw::is_error) {
                status = ExitCode::FAILURE;
            }
        }
        player.await_gantry(Condition::AtRest).await?;
        player.trace.as_mut().map(Write::flush).transpose()?;
        progress.finish_and_clear();
        Ok(status)
    }

    /// Has a person choose a game, and hands it over as it starts to play itself.
    async fn show(&self, buses: &[Bus], host: &impl Host) -> Result<()> {
        let game = pick::game(&self.file, self.game)?;
        match &game.flaw {
            Some(flaw) if game.moves.is_empty() => bail!("{}: {flaw}", game.title),
            Some(flaw) => eprintln!("cess: {}: {flaw}", game.title),
            None => {}
        }
        let simulation = Simulation { audio: true, board: self.board.clone(), ..Simulation::default() };
        let services = Services::join_or_simulate(buses, host, self.sim, simulation).await?;
        let moves: Vec<String> = game.moves.iter().copied().map(rules::uci).collect();
        services.game.review(&rules::fen(&game.start), &moves).await?;
        services.game.tell("continue").await?;
        play::converse(services, play::Manner::default()).await
    }

    fn report(&self, number: u32, game: &PgnGame, fen: &str, collisions: Option<u32>) -> Result<()> {
        let title = &game.title;
        let plies = game.moves.len();
        let flaw = game.flaw.as_ref().map(ToString::to_string);
        if let Some(flaw) = &flaw {
            eprintln!("cess: game {number} ({title}): {flaw}");
        }
        if collisions.is_some_and(|count| count > 0) {
            eprintln!(
                "cess: game {number} ({title}): pieces touched, or the carriage met the frame. Check the settings"
            );
        }
        match self.json {
            true => print(json!({
                "game": number, "title": title, "plies": plies, "fen": fen, "error": flaw, "collisions": collisions
            })),
            false => print(format_args!("Game {number}, {title}: {plies} plies")),
        }
    }
}

struct Player {
    services: Services,
    trace: Option<BufWriter<File>>,
}

impl Player {
    /// Only the simulator counts them.
    async fn collisions(&self) -> Option<u32> {
        self.services.sim.collisions().await.ok()
    }

    /// Plays a game and clears it away. Returns its last position.
    async fn play(&mut self, number: u32, game: &PgnGame) -> Result<String> {
        let proxy = self.services.game.clone();
        let moves: Vec<String> = game.moves.iter().copied().map(rules::uci).collect();
        // Setting up the first position counts towards the first ply.
        let mut review = Some(async || proxy.review(&rules::fen(&game.start), &moves).await);
        for ply in 1..=moves.len() {
            self.traced(number, &ply.to_string(), async {
                if let Some(review) = review.take() {
                    review().await?;
                }
                proxy.tell("next").await
            })
            .await?;
        }
        let fen = if moves.is_empty() { rules::fen(&game.start) } else { proxy.fen().await? };
        self.traced(number, "reset", proxy.new_game()).await?;
        Ok(fen)
    }

    async fn traced(
        &mut self,
        game: u32,
        ply: &str,
        action: impl Future<Output = cyberchess_dbus::Result<()>>,
    ) -> Result<()> {
        if self.trace.is_some() {
            self.services.sim.begin_trace(game, ply).await?;
        }
        action.await?;
        self.await_gantry(Condition::Carried).await.with_context(|| format!("game {game}, ply {ply}"))?;
        if let Some(trace) = &mut self.trace {
            trace.write_all(self.services.sim.end_trace().await?.as_bytes())?;
        }
        Ok(())
    }

    async fn await_gantry(&mut self, condition: Condition) -> Result<()> {
        let Services { game, signals, .. } = &mut self.services;
        signals.during(game.wait_until(condition.into())).await?;
        let asked =
            std::iter::from_fn(|| signals.try_next()).filter(|signal| matches!(signal, GameSignal::Asked { .. }));
        if asked.count() > 0 && game.state().await? == "halted" {
            self.await_hand().await?;
        }
        Ok(())
    }

    /// A board that asks for pieces gets them from the simulator's hand, or from a person. Any other halt is an error.
    async fn await_hand(&mut self) -> Result<()> {
        let game = self.services.game.clone();
        let is_asking = async || anyhow::Ok(game.snapshot().await?.question == "fetch");
        ensure!(is_asking().await?, "the board has halted: {}", game.last_said().await?);
        if self.services.board.simulated().await? {
            // A hand that came before the last piece is confirmed would be taken for the gantry's doing.
            self.services.signals.during(game.wait_until(Condition::AtRest.into())).await?;
            self.services.fetch_wanted().await?;
            self.services.signals.during(game.wait(HAND_SECONDS)).await?;
            game.say("done").await?;
            ensure!(!is_asking().await?, "the board has halted: {}", game.last_said().await?);
        } else {
            eprintln!("{}", game.last_said().await?);
        }
        while is_asking().await? {
            self.services.signals.next().await.context("cessd has gone")?;
        }
        Ok(())
    }
}
