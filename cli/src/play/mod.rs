//! `cess play` and `cess watch`: on a screen, as plain lines, or as a scripted game.

mod draw;
mod entry;
mod lines;
mod picking;
mod screen;
mod table;
mod verbs;
mod view;

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use argh::{ArgsInfo, FromArgs};
use cyberchess_dbus::Bus;
use cyberchess_dbus::game::Condition;
use cyberchess_game::clock::TimeControl;
use cyberchess_game::rules::parse_fen;
use cyberchess_game::settings::Player;
use cyberchess_web::{Invitation, WebConfig, WebServer};
use futures_util::future::OptionFuture;
pub use table::Table;
use view::Role;

use crate::services::{Services, usual_state};
use crate::{Host, Simulation};

/// Play a game by voice or by keys. With no board running, this starts a simulated one.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "play", example = "cess play --sim --web\necho e4 | cess play --sim --fast --json")]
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
    /// serve the web page too, and print the link to it
    #[argh(switch)]
    web: bool,
    /// where the simulator keeps its game and its pieces
    #[argh(option, arg_name = "DIR")]
    state: Option<PathBuf>,
    /// start a game from this position
    #[argh(option)]
    fen: Option<String>,
    /// the clock, without being asked: none, 5+3, 5d3, 30/move, 60/game, 40/90+30,30+30 or "10+5 vs 3+2"
    #[argh(option)]
    clock: Option<String>,
    /// who plays White: human, or engine or computer
    #[argh(option, arg_name = "PLAYER")]
    white: Option<Player>,
    /// who plays Black
    #[argh(option, arg_name = "PLAYER")]
    black: Option<Player>,
    /// the engine's strength, from 1 to 10
    #[argh(option)]
    level: Option<u16>,
    /// the game's settings, for the simulator and the web page
    #[argh(option, arg_name = "FILE")]
    config: Option<PathBuf>,
    /// the description of the board to simulate
    #[argh(option, arg_name = "FILE")]
    board: Option<PathBuf>,
}

/// Follow the game on the running board, without taking part.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "watch", example = "cess watch\ncess watch --json | jq .")]
pub struct Watch {
    /// print a JSON object for each event
    #[argh(switch)]
    json: bool,
    /// print plain lines, for screen readers
    #[argh(switch)]
    plain: bool,
}

/// How to talk to the user.
#[derive(Default)]
pub struct Manner {
    pub plain: bool,
    pub json: bool,
    pub fast: bool,
    /// The address of the web page, if this process serves one.
    pub page: Option<String>,
}

impl Watch {
    pub async fn run(self, buses: &[Bus]) -> Result<()> {
        let services = Services::join(buses).await?;
        if self.json || self.plain || !is_on_a_terminal() {
            return lines::watch(services, self.json).await;
        }
        screen::run(services, Role::Onlooker, None).await
    }
}

impl Play {
    pub async fn run(self, buses: &[Bus], host: &impl Host) -> Result<()> {
        ensure!(!(self.web && self.fast), "--web shows the board in real time: leave out --fast");
        let web = self.web.then(|| host.web_config(self.config.as_deref())).transpose()?;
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
            services.game.tell(&format!("computer:{level}")).await?;
        }
        let server = OptionFuture::from(web.map(|web| serve_page(web, &services))).await.transpose()?;
        let page = server.as_ref().map(|server| server.invitation.link());
        page.iter().for_each(|page| eprintln!("See the board at {page}"));
        let for_phones = server.iter().map(|server| &server.invitation).filter(|invitation| invitation.is_for_others());
        for_phones.filter_map(Invitation::for_terminal).filter(|_| !self.plain).for_each(|code| eprint!("{code}"));
        converse(services, Manner { plain: self.plain, json: self.json, fast: self.fast, page }).await
    }
}

/// If the usual port is taken, by cessd perhaps, any other will do.
async fn serve_page(mut config: WebConfig, Services { game, board, .. }: &Services) -> Result<WebServer> {
    // The state folder of cessd, and the token in it, may be closed to this user.
    if config.token.is_none()
        && let Ok(link) = game.web_link().await
    {
        config.token = Invitation::from_link(&link).map(|invitation| invitation.token().to_owned());
    }
    let state = PathBuf::from(game.state_folder().await?);
    let state = Some(state.as_path()).filter(|folder| folder.is_absolute());
    let (game, board) = (game.inner().connection(), board.inner().connection());
    if let Ok(server) = WebServer::start(&config, state, game, board).await {
        return Ok(server);
    }
    config.listen.set_port(0);
    Ok(WebServer::start(&config, state, game, board).await?)
}

/// Takes keys or lines until they end.
pub async fn converse(mut services: Services, manner: Manner) -> Result<()> {
    let farewell = services.farewell.take();
    if manner.plain || manner.json || manner.fast || !is_on_a_terminal() {
        lines::run(services, manner).await?;
    } else {
        screen::run(services, Role::Player, manner.page).await?;
    }
    OptionFuture::from(farewell).await.unwrap_or(Ok(()))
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
