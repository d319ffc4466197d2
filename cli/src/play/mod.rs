//! `cess play`: on a screen, as plain lines, or as a scripted game.

mod draw;
mod lines;
mod screen;
mod table;
mod verbs;

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::Result;
use argh::{ArgsInfo, FromArgs};
use cyberchess_dbus::Bus;
use cyberchess_dbus::game::Condition;
use cyberchess_game::clock::TimeControl;
use cyberchess_game::rules::parse_fen;
use cyberchess_game::settings::Player;
use futures_util::future::OptionFuture;
pub use table::Table;

use crate::services::{Services, usual_state};
use crate::{Host, Simulation};

/// Play a game by voice or by keys. With no board running, this starts a simulated one.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "play", example = "cess play --sim\necho e4 | cess play --sim --fast --json")]
pub struct Play {
    /// use a simulated board, even if a real one is running
    #[argh(switch)]
    sim: bool,
    /// run the simulator in virtual time, without sound, reading lines
    #[argh(switch)]
    fast: bool,
    /// read lines, and print a JSON object for each event
    #[argh(switch)]
    json: bool,
    /// read and print plain lines, for screen readers
    #[argh(switch)]
    plain: bool,
    /// where the simulator keeps its game and its pieces
    #[argh(option, arg_name = "DIR")]
    state: Option<PathBuf>,
    /// start a game from this position
    #[argh(option)]
    fen: Option<String>,
    /// the clock, without being asked: none, 5+3, 5d3, 30/move or 60/game
    #[argh(option)]
    clock: Option<String>,
    /// who plays White: human or engine
    #[argh(option, arg_name = "PLAYER")]
    white: Option<Player>,
    /// who plays Black
    #[argh(option, arg_name = "PLAYER")]
    black: Option<Player>,
    /// the engine's strength, from 1 to 10
    #[argh(option)]
    level: Option<u16>,
    /// the game's settings, for the simulator
    #[argh(option, arg_name = "FILE")]
    config: Option<PathBuf>,
    /// the description of the board to simulate
    #[argh(option, arg_name = "FILE")]
    board: Option<PathBuf>,
}

impl Play {
    pub async fn run(self, buses: &[Bus], host: &impl Host) -> Result<()> {
        self.fen.as_deref().map(parse_fen).transpose()?;
        let clock: Option<TimeControl> = self.clock.as_deref().map(str::parse).transpose()?;
        let for_people = !self.json && !self.fast;
        // A person's game is kept for next time. A script's is not, so that it always starts the same.
        let state = self.state.or_else(|| usual_state().filter(|_| for_people));
        let simulation =
            Simulation { fast: self.fast, audio: !self.fast, state, clock, config: self.config, board: self.board };
        let mut services = Services::join_or_simulate(buses, host, self.sim, simulation).await?;
        if let Some(fen) = &self.fen {
            start_from(&mut services, fen).await?;
        }
        if let Some(clock) = clock.filter(|_| services.farewell.is_none()) {
            services.game.set_clock(&clock.to_string()).await.unwrap_or_else(|refusal| eprintln!("cess: {refusal}"));
        }
        if self.white.or(self.black).is_some() {
            let [white, black] = [self.white, self.black].map(|player| player.unwrap_or_default().into());
            services.game.set_players(white, black, self.level.unwrap_or(0)).await?;
        } else if let Some(level) = self.level {
            services.game.say(&format!("level {level}")).await?;
        }
        converse(services, for_people && !self.plain, self.json, self.fast).await
    }
}

/// Takes keys or lines until they end. The screen is used if it `may_draw` and there is one.
pub async fn converse(mut services: Services, may_draw: bool, json: bool, fast: bool) -> Result<()> {
    let farewell = services.farewell.take();
    if may_draw && is_on_a_terminal() {
        screen::run(services).await?;
    } else {
        lines::run(services, json, fast).await?;
    }
    OptionFuture::from(farewell).await;
    Ok(())
}

pub fn is_on_a_terminal() -> bool {
    std::io::stdin().is_terminal() && std::io::stdout().is_terminal()
}

/// The simulator's pieces jump to their places. A real board has to carry them there.
async fn start_from(Services { game, board, sim, signals, .. }: &mut Services, fen: &str) -> Result<()> {
    if !board.simulated().await? {
        return Ok(game.set_up(fen).await?);
    }
    signals.during(game.wait_until(Condition::AtRest.into())).await?;
    game.assume(fen).await?;
    sim.arrange(&game.pieces().await?).await?;
    Ok(game.wait(verbs::HAND_SECONDS).await?)
}
