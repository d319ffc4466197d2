//! What the two services cost, as processes on a bus of their own, with a microphone and the simulator.

mod rig;
mod spread;

use std::io::{BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use cyberchess_dbus::game::{self, GameProxy};
use cyberchess_dbus::{board, sim};
use cyberchess_speech::audio::RATE;
use spread::report;
use tokio::time::{sleep, sleep_until};
use zbus::Connection;

const BUS: &str = "unix:path=bus";
const STARTS: usize = 10;
const IDLE: Duration = Duration::from_secs(30);
const MOVES: usize = 300;
const POLL: Duration = Duration::from_millis(1);
/// Memory peaks in hearing: where letters leave a doubt, and in talk that goes on and on.
const SPEECH: [&str; 6] = [
    "new game",
    "yes",
    "B three",
    "bishop to D seven",
    "what opening is this",
    "we went down to the harbour in the morning and looked at the boats for a while and then had lunch with my sister \
        who told us all about her new house and the garden and the trouble that she has had with the roof",
];

struct Process(Child);

impl Process {
    fn start(program: &str, arguments: &str) -> Result<Self> {
        let mut command = Command::new(program);
        command.args(arguments.split(' ')).env("DBUS_SESSION_BUS_ADDRESS", BUS);
        Ok(Self(command.stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?))
    }

    /// The time that all its threads have spent on a core.
    fn cpu_time(&self) -> Result<Duration> {
        let clock = nix::time::ClockId::pid_cpu_clock_id(nix::unistd::Pid::from_raw(self.0.id().try_into()?))?;
        Ok(clock.now()?.into())
    }

    fn peak_memory(&self) -> Result<String> {
        let status = std::fs::read_to_string(format!("/proc/{}/status", self.0.id()))?;
        Ok(status.lines().find_map(|line| line.strip_prefix("VmHWM:")).context("no VmHWM")?.trim().into())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

fn start_services() -> Result<[Process; 2]> {
    Ok([
        Process::start(env!("CARGO_BIN_EXE_cess-hwd"), "--sim --session --state state")?,
        Process::start(env!("CARGO_BIN_EXE_cessd"), "--session --state state --config game.toml")?,
    ])
}

async fn time_starts(game: &GameProxy<'_>) -> Result<()> {
    let (mut typed, mut spoken) = (Vec::new(), Vec::new());
    let whistle: Vec<i16> = (0..RATE / 4).map(|index| (8_000.0 * (0.65 * index as f64).sin()) as i16).collect();
    for _ in 0..STARTS {
        let (start, services) = (Instant::now(), start_services()?);
        while game.play("e4").await.is_err() {
            sleep(POLL).await;
        }
        typed.push(start.elapsed());
        // The listener answers once its models are loaded. Unlike words, a whistle waits for no closing silence.
        game.hear(&whistle).await?;
        spoken.push(start.elapsed());
        drop(services);
        std::fs::remove_dir_all("state")?;
    }
    report("starts until a typed move is accepted", typed);
    report("starts until it can hear", spoken);
    Ok(())
}

async fn time_typed_moves(bus: &Connection, game: &GameProxy<'_>) -> Result<()> {
    let (board, sim) = (board::connect(bus).await?, sim::connect(bus).await?);
    let (mut random, mut latencies) = (fastrand::Rng::with_seed(1), Vec::new());
    while latencies.len() < MOVES {
        // The rest of each move is skipped, and the next waits until time runs at its true pace again.
        sim.hurry().await?;
        game.wait_until("at-rest").await?;
        board.stop().await?;
        sleep(Duration::from_millis(600)).await;
        let Some(uci) = random.choice(game.legal_moves().await?) else {
            game.new_game().await?;
            continue;
        };
        let (parked, start) = (sim.carriage().await?, Instant::now());
        game.play(&uci).await?;
        while sim.carriage().await? == parked {
            // Reading the board's state brings the simulator up to the present.
            board.state().await?;
        }
        latencies.push(start.elapsed());
    }
    report("typed moves until a step or the magnet", latencies);
    Ok(())
}

async fn measure(player: rig::Player) -> Result<()> {
    let mut daemon = Process::start("dbus-daemon", &format!("--session --nofork --print-address --address {BUS}"))?;
    BufReader::new(daemon.0.stdout.as_mut().context("no output")?).read_line(&mut String::new())?;
    std::fs::write("game.toml", "game.clock = 'none'\nweb.listen = '127.0.0.1:0'")?;
    let bus = zbus::connection::Builder::address(BUS).build().await?;
    let game = game::connect(&bus).await?;
    time_starts(&game).await?;

    let [hwd, cessd] = start_services()?;
    while game.wait_until("at-rest").await.is_err() {
        sleep(POLL).await;
    }
    sleep(Duration::from_secs(10)).await;
    let before = [hwd.cpu_time()?, cessd.cpu_time()?];
    sleep(IDLE).await;
    let idle =
        [hwd.cpu_time()? - before[0], cessd.cpu_time()? - before[1]].map(|time| 100.0 * time.div_duration_f64(IDLE));
    println!("idle: cess-hwd {:.2}% and cessd {:.2}% of a core", idle[0], idle[1]);

    time_typed_moves(&bus, &game).await?;
    for words in SPEECH {
        sleep_until((player.say(words).await? + Duration::from_secs(4)).into()).await;
    }
    game.say("more help").await?;
    sleep(Duration::from_secs(10)).await;
    println!("peak memory: cess-hwd {}, cessd {}", hwd.peak_memory()?, cessd.peak_memory()?);
    game.notices().await?.iter().for_each(|notice| println!("{notice}"));
    Ok(())
}

fn main() -> Result<()> {
    rig::run(measure)
}
