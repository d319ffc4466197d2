use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::Result;
use cyberchess_board::BoardService;
use cyberchess_cli::{Connections, Device, Host, Library, Simulation};
use cyberchess_dbus::library::{Entry, Score, Terms};
use cyberchess_dbus::{Inbox, peer_to_peer};
use cyberchess_engine::EngineConfig;
use cyberchess_service::GameService;
use cyberchess_speech::SpeechConfig;
use cyberchess_web::WebConfig;

use crate::{process, settings};

/// Runs both services within the calling process, each link a connection of its own with no bus in between.
pub struct InProcess;

impl Host for InProcess {
    async fn simulate(
        &self,
        Simulation { fast, audio, state, clock, config, board }: Simulation,
    ) -> Result<Connections> {
        // A script is told what a service would log. A person is told in words, on a screen that a log would spoil.
        if fast {
            process::log(tracing::Level::WARN);
        }
        let (mut game_config, board_config) =
            (settings::game(config.as_deref())?, settings::simulated_board(board.as_deref())?);
        game_config.game.clock = clock.or(game_config.game.clock);
        let game_launch =
            cyberchess_service::Launch { config: game_config, state: state.clone(), audio, virtual_time: fast };
        let board = BoardService::start(cyberchess_board::Launch { config: board_config, state, virtual_time: fast })?;

        let link_to_board = async || {
            let [near, far] = peer_to_peer();
            // The service keeps its own end.
            drop(board.serve(far).await?);
            near.build().await
        };
        let (client_to_board, game_to_board) = (link_to_board().await?, link_to_board().await?);
        let [near, far] = peer_to_peer();
        let client_to_game = near.build().await?;
        // Subscribed before the game starts, so that its first words are not lost.
        let signals = Inbox::open(&client_to_game).await?;
        let game = GameService::start(game_launch, far, Some(game_to_board)).await?;
        let services = (game, board);
        let farewell = Box::pin(async move {
            let outcome = services.0.bid_farewell().await;
            drop(services);
            Ok(outcome?)
        });
        Ok(Connections { game: client_to_game, board: client_to_board, signals, farewell: Some(farewell) })
    }

    fn library(&self, state: Option<PathBuf>) -> Result<impl Library> {
        Ok(Folder(cyberchess_service::Library(state).read()?))
    }

    fn speech_config(&self, file: Option<&Path>) -> Result<SpeechConfig> {
        Ok(settings::game(file)?.speech)
    }

    fn engine_config(&self, file: Option<&Path>) -> Result<EngineConfig> {
        Ok(settings::game(file)?.engine)
    }

    fn web_config(&self, file: Option<&Path>) -> Result<WebConfig> {
        Ok(settings::game(file)?.web)
    }

    fn devices(&self, file: Option<&Path>) -> Result<Vec<Device>> {
        let nodes = cyberchess_board::device_nodes(&settings::real_board(file)?).into_iter();
        Ok(nodes.map(|(purpose, node)| Device { purpose, node: node.map_err(Into::into) }).collect())
    }

    fn board_file(&self) -> Option<PathBuf> {
        settings::find(None, "board.toml")
    }

    fn check_board(&self, text: &str, is_simulated: bool) -> Result<()> {
        cyberchess_board::Config::parse(text, is_simulated).map(drop).map_err(anyhow::Error::msg)
    }
}

/// A state folder, read by the code with which the game's service reads it.
struct Folder(cyberchess_service::Reading);

impl Library for Folder {
    async fn list_saves(&self) -> cyberchess_dbus::Result<Vec<(u32, String)>> {
        self.0.saves()
    }

    async fn unfinished_game(&self) -> cyberchess_dbus::Result<String> {
        self.0.unfinished()
    }

    async fn export_save(&self, slot: u32) -> cyberchess_dbus::Result<String> {
        self.0.export(slot)
    }

    async fn list_archive(&self) -> cyberchess_dbus::Result<Vec<(u32, String)>> {
        self.0.results()
    }

    async fn archived_game(&self, number: u32) -> cyberchess_dbus::Result<String> {
        self.0.archived(number)
    }

    async fn search(&self, terms: &Terms, most: u32) -> cyberchess_dbus::Result<(Score, Vec<Entry>)> {
        self.0.search(terms, most)
    }

    async fn slots(&self) -> cyberchess_dbus::Result<Vec<(u32, Entry)>> {
        self.0.slots()
    }

    async fn on_the_board(&self) -> cyberchess_dbus::Result<u32> {
        self.0.on_the_board()
    }
}

/// The main function of `cess`.
pub fn cess() -> ExitCode {
    let arguments = std::env::args_os().skip(1).map(|argument| argument.to_string_lossy().into_owned()).collect();
    process::run(cyberchess_cli::run(arguments, &InProcess))
}
