//! A private bus, with the services on it as processes.

use std::ffi::OsStr;
use std::fs::File;
use std::io::{BufRead, BufReader};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

use futures_util::StreamExt;
use tempfile::TempDir;
use zbus::Connection;

use crate::support::{self, Run};

/// Only a hang gets this far. No test's result depends on how long something takes.
pub const PATIENCE: Duration = Duration::from_secs(60);
/// These tests run in real time, so the board is a fast one.
const FAST_BOARD: &str = "
    gantry = { steps_per_mm = 10, drag_speed = 2000, drag_acceleration = 50000, travel_speed = 3000, \
               travel_acceleration = 50000, homing_speed = 1000 }
    magnet.swing_s = 0.03
    reeds = { scan_hz = 500, mask_after_s = 0.01 }
    simulator.seed = 7
";

pub async fn patiently<T>(future: impl Future<Output = T>) -> T {
    tokio::time::timeout(PATIENCE, future).await.expect("it hangs")
}

/// A process that ends with the test.
pub struct Process(pub Child);

impl Process {
    /// Starts a command, and returns the lines that it prints too. They end if it hangs.
    pub fn printing(command: &mut Command) -> (Self, impl Iterator<Item = String> + use<>) {
        let child = command.stdout(Stdio::piped()).spawn();
        let mut process = Self(child.unwrap_or_else(|error| panic!("{command:?}: {error}. Run make test")));
        let (output, (sender, lines)) = (BufReader::new(process.0.stdout.take().unwrap()), std::sync::mpsc::channel());
        std::thread::spawn(move || output.lines().map_while(Result::ok).try_for_each(|line| sender.send(line)));
        (process, std::iter::from_fn(move || lines.recv_timeout(PATIENCE).ok()))
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

pub struct PrivateBus {
    pub connection: Connection,
    address: String,
    _daemon: Process,
    folder: TempDir,
}

impl PrivateBus {
    pub async fn start() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let address = format!("unix:path={}", folder.path().join("bus").display());
        let mut daemon = Command::new("dbus-daemon");
        daemon
            .args(["--session", "--nofork", "--nosyslog", "--print-address", "--address", &address])
            .stderr(Stdio::null());
        let (daemon, mut lines) = Process::printing(&mut daemon);
        lines.next().unwrap();
        let connection = zbus::connection::Builder::address(address.as_str()).build().await.unwrap();
        std::fs::write(folder.path().join("asound.conf"), "").unwrap();
        Self { connection, address, _daemon: daemon, folder }
    }

    /// Another client.
    pub async fn connect(&self) -> Connection {
        zbus::connection::Builder::address(self.address.as_str()).build().await.unwrap()
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    pub fn command(&self, program: impl AsRef<OsStr>) -> Command {
        let mut command = support::isolated(program);
        command.env("DBUS_SESSION_BUS_ADDRESS", &self.address).env("ALSA_CONFIG_PATH", self.path("asound.conf"));
        command.current_dir(self.folder.path());
        command
    }

    pub fn log_of(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    async fn serve(&self, command: &mut Command, name: &str) -> Process {
        let bus = zbus::fdo::DBusProxy::new(&self.connection).await.unwrap();
        let mut arrivals = bus.receive_name_owner_changed_with_args(&[(0, name), (1, "")]).await.unwrap();
        let process = Process(command.stderr(File::create(self.path(name)).unwrap()).spawn().unwrap());
        let arrival = tokio::time::timeout(PATIENCE, arrivals.next()).await;
        assert!(arrival.is_ok(), "{name} does not start: {}", self.log_of(name));
        process
    }

    pub async fn start_board(&self) -> Process {
        self.start_board_with("").await
    }

    pub async fn start_board_with(&self, settings: &str) -> Process {
        self.start_described(&format!("{FAST_BOARD}{settings}")).await
    }

    /// One whose magnet takes seconds to swing.
    pub async fn start_slow_board(&self) -> Process {
        self.start_described(&FAST_BOARD.replace("swing_s = 0.03", "swing_s = 3")).await
    }

    async fn start_described(&self, description: &str) -> Process {
        std::fs::write(self.path("board.toml"), description).unwrap();
        let arguments = ["--sim", "--session", "--config", "board.toml", "--state", "board"];
        self.serve(self.command(env!("CARGO_BIN_EXE_cess-hwd")).args(arguments), cyberchess_dbus::board::NAME).await
    }

    pub async fn start_game(&self) -> Process {
        self.start_game_with("").await
    }

    pub async fn start_game_with(&self, settings: &str) -> Process {
        // Tests run side by side, so each takes whichever port is free.
        std::fs::write(self.path("game.toml"), format!("web.listen = '127.0.0.1:0'\n{settings}")).unwrap();
        let arguments = ["--session", "--state", "game", "--config", "game.toml"];
        let mut cessd = self.command("sh");
        cessd.args(support::CRAMPABLE).arg(env!("CARGO_BIN_EXE_cessd")).args(arguments);
        self.serve(&mut cessd, cyberchess_dbus::game::NAME).await
    }

    /// Also returns the link to its web page, which has the token.
    pub async fn start_game_with_page(&self, settings: &str) -> (Process, String) {
        let cessd = self.start_game_with(settings).await;
        (cessd, cyberchess_dbus::game::connect(&self.connection).await.unwrap().web_link().await.unwrap())
    }

    pub fn cess(&self, arguments: &[&str]) -> Run {
        self.cess_answering(arguments, "")
    }

    pub fn cess_answering(&self, arguments: &[&str], answers: &str) -> Run {
        support::run(self.command(env!("CARGO_BIN_EXE_cess")).args(arguments), answers)
    }

    /// Where the simulator's pieces physically stand: the squares as in FEN, and the captured pieces' letters.
    pub async fn true_position(&self) -> (String, String) {
        let sim = cyberchess_dbus::sim::connect(&self.connection).await.unwrap();
        let (mut board, mut captured) = (shakmaty::Board::empty(), Vec::new());
        for (letter, cell, x, y) in sim.pieces().await.unwrap() {
            assert!([x, y].iter().all(|place| (place % 63.5 - 31.75).abs() < 0.5), "{letter} is off centre in {cell}");
            match cell.parse() {
                Ok(square) => board.set_piece_at(square, shakmaty::Piece::from_char(letter.parse().unwrap()).unwrap()),
                Err(_) => captured.push(letter),
            }
        }
        assert_eq!(sim.collisions().await.unwrap(), 0);
        captured.sort();
        (board.to_string(), captured.concat())
    }
}
