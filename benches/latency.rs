//! The time from the end of a spoken move to the first step pulse or magnet command, and from the move's
//! acceptance to the first sound of the board's voice, in real time.
//!
//! flite's voice goes through ALSA at the pace of a microphone, to both services on the simulated reference machine.
//! Speech ends with its last sample above a fiftieth of the peak. A move that is asked about is typed, and not counted.

mod rig;
mod spread;

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use cyberchess::InProcess;
use cyberchess_cli::{Host, Simulation};
use cyberchess_dbus::{game, sim};
use cyberchess_game::clock::TimeControl;
use tokio::time::sleep;

const MOVES: &str = "pawn to E four, pawn to E five, knight to F three, knight to C six, bishop to C four, \
    bishop to C five, pawn to C three, knight to F six, pawn to D four, pawn takes D four, pawn takes D four, \
    bishop C five to B four, bishop to D two, bishop takes D two, knight B one takes D two, pawn to D five, \
    pawn takes D five, knight takes D five, queen to B three, knight C six to E seven, castle kingside";

async fn measure(player: rig::Player) -> Result<()> {
    let (state, clock) = (Some("state".into()), Some(TimeControl::None));
    let services = InProcess.simulate(Simulation { audio: true, state, clock, ..Simulation::default() }).await?;
    let (game, sim) = (game::connect(&services.game).await?, sim::connect(&services.board).await?);
    drop(services.signals);

    let (mut latencies, mut announcements) = (Vec::new(), Vec::new());
    // The welcome is heard out.
    sleep(Duration::from_secs(10)).await;
    for words in MOVES.split(", ") {
        game.wait_until("at-rest").await?;
        // The carriage parks, and now and then visits the end stops first.
        let mut parked = Default::default();
        while std::mem::replace(&mut parked, sim.carriage().await?) != parked {
            sleep(Duration::from_secs(1)).await;
        }
        let before = game.fen().await?;
        let end = player.say(words).await?;
        let mut accepted = Instant::now();
        while sim.carriage().await? == parked && end.elapsed() < Duration::from_secs(4) {
            if game.fen().await? == before {
                accepted = Instant::now();
            }
            sleep(Duration::from_millis(4)).await;
        }
        if game.fen().await? == before {
            game.play(words).await?;
            continue;
        }
        latencies.push(end.elapsed());
        sleep(Duration::from_secs(1)).await;
        announcements.extend(player.first_sound_after(accepted).map(|sound| sound - accepted));
    }
    ensure!(!latencies.is_empty(), "no move was played at once");
    spread::report(&format!("of {} spoken moves", MOVES.split(", ").count()), latencies);
    spread::report("announcements", announcements);
    game.notices().await?.iter().for_each(|notice| println!("{notice}"));
    Ok(())
}

fn main() -> Result<()> {
    rig::run(measure)
}
