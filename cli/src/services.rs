//! Finds the services on a bus, or has the host start them within this process.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use cyberchess_dbus::board::{self, BoardProxy};
use cyberchess_dbus::game::{self, GameProxy, GameSignal};
use cyberchess_dbus::sim::{self, SimProxy};
use cyberchess_dbus::{Bus, Inbox};
use cyberchess_engine::EngineConfig;
use cyberchess_game::clock::TimeControl;
use cyberchess_speech::SpeechConfig;
use cyberchess_web::WebConfig;
use futures_util::future::LocalBoxFuture;
use itertools::Itertools;
use zbus::Connection;

use crate::Library;

/// What the program around this crate provides. It alone knows the services' code.
pub trait Host {
    /// Starts both services on a simulated board.
    fn simulate(&self, simulation: Simulation) -> impl Future<Output = Result<Connections>>;
    /// The games in a state folder. Nothing is started, locked or written.
    fn library(&self, state: Option<PathBuf>) -> Result<impl Library>;
    /// The speech settings from the game's file, or from the usual places.
    fn speech_config(&self, file: Option<&Path>) -> Result<SpeechConfig>;
    /// The engine's settings, likewise.
    fn engine_config(&self, file: Option<&Path>) -> Result<EngineConfig>;
    /// The web page's settings, likewise.
    fn web_config(&self, file: Option<&Path>) -> Result<WebConfig>;
    /// The devices that the real board's description, from this file or the usual places, relies on.
    fn devices(&self, file: Option<&Path>) -> Result<Vec<Device>>;
    /// The real board's description, if there is one in the usual places.
    fn board_file(&self) -> Option<PathBuf>;
    /// Fails, with the line and the fix, unless a real or a simulated board could have this description.
    fn check_board(&self, text: &str, is_simulated: bool) -> Result<()>;
}

/// A device node of the real board.
pub struct Device {
    /// What it is for.
    pub purpose: &'static str,
    /// Where it is, or why it cannot be found.
    pub node: Result<PathBuf>,
}

/// How to run a simulated board.
#[derive(Default)]
pub struct Simulation {
    /// Whether time is virtual.
    pub fast: bool,
    /// Whether to open the microphone and the speaker.
    pub audio: bool,
    /// Where the game and the simulated pieces are kept.
    pub state: Option<PathBuf>,
    /// The clock for new games, in the place of the questions about it.
    pub clock: Option<TimeControl>,
    /// The game's settings.
    pub config: Option<PathBuf>,
    /// The board's description.
    pub board: Option<PathBuf>,
}

/// The ways to both services.
pub struct Connections {
    /// To Game1.
    pub game: Connection,
    /// To Board1.
    pub board: Connection,
    /// The game's signals, from the first on.
    pub signals: Inbox<GameSignal>,
    /// If the services are this process's own, their farewell. They run until this is dropped.
    pub farewell: Option<LocalBoxFuture<'static, Result<()>>>,
}

/// Where the simulator keeps a person's games.
pub fn usual_state() -> Option<PathBuf> {
    Some(dirs::state_dir()?.join("cyberchess"))
}

/// The first of `buses` on which a service of that name is running.
pub async fn find(buses: &[Bus], name: &'static str) -> Option<Connection> {
    for bus in buses {
        let look = async {
            let connection = bus.builder().build().await?;
            let running = zbus::fdo::DBusProxy::new(&connection).await?.name_has_owner(name.try_into()?).await?;
            zbus::Result::Ok(running.then_some(connection))
        };
        if let Ok(Some(connection)) = look.await {
            return Some(connection);
        }
    }
    None
}

/// The next thing that the board says.
pub async fn next_reply(signals: &mut Inbox<GameSignal>) -> Result<String> {
    loop {
        if let GameSignal::Said { text } = signals.next().await.context("the game's service has gone")? {
            return Ok(text);
        }
    }
}

/// Proxies for everything, and the game's signals.
pub struct Services {
    pub game: GameProxy<'static>,
    pub board: BoardProxy<'static>,
    pub sim: SimProxy<'static>,
    pub signals: Inbox<GameSignal>,
    pub farewell: Option<LocalBoxFuture<'static, Result<()>>>,
}

impl Services {
    async fn over(connections: Connections) -> Result<Self> {
        Ok(Self {
            game: game::connect(&connections.game).await?,
            board: board::connect(&connections.board).await?,
            sim: sim::connect(&connections.board).await?,
            signals: connections.signals,
            farewell: connections.farewell,
        })
    }

    /// Joins the running game.
    pub async fn join(buses: &[Bus]) -> Result<Self> {
        let Some(bus) = find(buses, game::NAME).await else {
            bail!(
                "no game service is running. Start cess-hwd and cessd, or play on the simulator with \"cess play --sim\""
            );
        };
        let signals = Inbox::open(&bus).await?;
        Self::over(Connections { game: bus.clone(), board: bus, signals, farewell: None }).await
    }

    /// Joins the running game, unless `simulate` is set or there is none.
    pub async fn join_or_simulate(
        buses: &[Bus],
        host: &impl Host,
        simulate: bool,
        simulation: Simulation,
    ) -> Result<Self> {
        if simulation.fast && !simulate {
            bail!("--fast needs --sim: a real board cannot skip time");
        }
        if !simulate {
            if let Ok(services) = Self::join(buses).await {
                return Ok(services);
            }
            eprintln!("No board is running, so this is the simulator.");
        }
        Self::over(host.simulate(simulation).await?).await
    }

    /// Prints what the board has said.
    pub fn print_replies(&mut self) -> Result<()> {
        while let Some(signal) = self.signals.try_next() {
            if let GameSignal::Said { text } = signal {
                crate::print(text)?;
            }
        }
        Ok(())
    }

    /// Has the simulator's hand bring the pieces that the game asks for.
    pub async fn fetch_wanted(&self) -> Result<()> {
        let standing = self.sim.pieces().await?;
        for (cell, piece) in self.game.wanted().await?.iter().sorted() {
            if standing.iter().any(|(_, at, ..)| at == cell) {
                self.sim.lift(cell).await?;
                self.sim.put_off().await?;
            }
            self.sim.pick_up(piece).await?;
            self.sim.place(cell).await?;
        }
        Ok(())
    }

    /// Fails unless the board is simulated.
    pub async fn require_simulator(&self, purpose: &str) -> Result<()> {
        if !self.board.simulated().await? {
            bail!("{purpose} needs the simulator, and this is a real board");
        }
        Ok(())
    }
}
