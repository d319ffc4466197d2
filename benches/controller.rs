//! How soon a controller stops, and how long it takes over its sensors.
//!
//! The simulator runs by the wall's clock. Each preset has its own line and adapter.

mod spread;

use std::time::Duration;

use cyberchess_board::{BoardService, Config, Launch};
use cyberchess_dbus::board::{self, BoardSignal, Event};
use cyberchess_dbus::{Inbox, builder, peer_to_peer, sim};
use spread::report;
use tokio::time::sleep;

const STOPS: usize = 40;
const BUILDS: [(&str, &str); 5] = [
    ("64 reeds on one signal, behind an FTDI adapter", include_str!("../etc/boards/nano-and-bin.toml")),
    ("a matrix of 64, and LEDs", include_str!("../etc/boards/mega-matrix.toml")),
    ("64 reeds on four signals", include_str!("../etc/boards/creality-427.toml")),
    ("96 reeds, LEDs and TMC2209s", include_str!("../etc/boards/printer-controller.toml")),
    ("64 analogue sensors, behind an FTDI adapter", include_str!("../etc/boards/analog-hall.toml")),
];

async fn measure(name: &str, description: &str) -> anyhow::Result<()> {
    let config = Config::parse(description, true).map_err(anyhow::Error::msg)?;
    let speed = config.travel().speed;
    let service = BoardService::start(Launch { config, state: None, virtual_time: false })?;
    let [near, far] = peer_to_peer();
    drop(service.serve(far).await?);
    let bus = near.build().await?;
    let (board, tools, sim) = (board::connect(&bus).await?, builder::connect(&bus).await?, sim::connect(&bus).await?);
    let mut signals: Inbox<BoardSignal> = Inbox::open(&bus).await?;
    board.set_lights(&[("e4".into(), "blue".into(), "pulse".into())]).await?;

    let (mut stops, mut scans, mut random) = (Vec::new(), Vec::new(), fastrand::Rng::with_seed(1));
    for _ in 0..STOPS {
        sim.hurry().await?;
        let homing = board.home().await?;
        while signals
            .next()
            .await
            .is_some_and(|signal| !matches!(signal.event, Event::JobEnded { job, .. } if job == homing))
        {}
        sleep(Duration::from_millis(600)).await;
        tools.jog(300.0, 0.0).await?;
        sleep(Duration::from_millis(random.u64(500..1_000))).await;
        scans.push(Duration::from_secs_f64(tools.scan_time().await?));
        // It is at full speed, so the way that it goes on for tells the time.
        let before = sim.carriage().await?.0;
        board.stop().await?;
        sleep(Duration::from_millis(300)).await;
        stops.push(Duration::from_secs_f64((sim.carriage().await?.0 - before) / speed));
    }
    report(&format!("stops, from the call to the last step, with {name}"), stops);
    report(&format!("scans during a motion, with {name}"), scans);
    Ok(())
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> anyhow::Result<()> {
    for (name, description) in BUILDS {
        measure(name, description).await?;
    }
    Ok(())
}
