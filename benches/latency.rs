//! The time from the end of a spoken move to the first step pulse or magnet command, in real time.
//!
//! flite's voice goes through ALSA at the pace of a microphone, to both services on the simulated reference machine.
//! Speech ends with its last sample above a fiftieth of the peak. A move that is asked about is typed, and not counted.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use cyberchess::InProcess;
use cyberchess_cli::{Host, Simulation};
use cyberchess_dbus::{game, sim};
use cyberchess_game::clock::TimeControl;
use cyberchess_speech::audio::{RATE, read_clip};
use tokio::sync::oneshot;
use tokio::time::sleep;

const MOVES: &str = "pawn to E four, pawn to E five, knight to F three, knight to C six, bishop to C four, \
    bishop to C five, pawn to C three, knight to F six, pawn to D four, pawn takes D four, pawn takes D four, \
    bishop C five to B four, bishop to D two, bishop takes D two, knight B one takes D two, pawn to D five, \
    pawn takes D five, knight takes D five, queen to B three, knight C six to E seven, castle kingside";
const PERIOD: usize = RATE / 50;
const DEVICES: &str = r#"pcm.default { type asym
    capture.pcm { type file; slave.pcm { type null }; file "/dev/null"; infile "microphone"; format raw }
    playback.pcm { type null } }"#;

/// A clip, and where to tell the instant at which its speech will end.
type Speech = (Vec<i16>, oneshot::Sender<Instant>);

/// Hands over each period once its last sample has sounded, with silence between the clips.
fn be_microphone(mut pipe: File, clips: &Receiver<Speech>) -> Result<()> {
    let (mut clock, span) = (Instant::now(), |samples| Duration::from_secs_f64(samples as f64 / RATE as f64));
    loop {
        let mut samples = clips.try_recv().map_or(vec![0], |(clip, tell)| {
            let peak = clip.iter().map(|sample| sample.unsigned_abs()).max().unwrap_or(0);
            let end = clip.iter().rposition(|sample| sample.unsigned_abs() > peak / 50).unwrap_or(0);
            let _ = tell.send(clock + span(end));
            clip
        });
        samples.resize(samples.len().next_multiple_of(PERIOD), 0);
        for period in samples.chunks(PERIOD) {
            clock += span(PERIOD);
            std::thread::sleep(clock.saturating_duration_since(Instant::now()));
            pipe.write_all(&period.iter().flat_map(|sample| sample.to_le_bytes()).collect::<Vec<_>>())?;
        }
    }
}

async fn measure() -> Result<()> {
    nix::unistd::mkfifo("microphone", nix::sys::stat::Mode::S_IRWXU)?;
    let (pipe, (speak, clips)) = (File::options().read(true).write(true).open("microphone")?, mpsc::channel());
    std::thread::spawn(move || be_microphone(pipe, &clips));
    let (state, clock) = (Some("state".into()), Some(TimeControl::None));
    let services = InProcess.simulate(Simulation { audio: true, state, clock, ..Simulation::default() }).await?;
    let (game, sim) = (game::connect(&services.game).await?, sim::connect(&services.board).await?);
    drop(services.signals);

    let mut latencies = Vec::new();
    for words in MOVES.split(", ") {
        ensure!(Command::new("flite").args(["-voice", "rms", "-t", words, "-o", "move.wav"]).status()?.success());
        game.wait_until("at-rest").await?;
        // The carriage parks, and now and then visits the end stops first.
        let mut parked = Default::default();
        while std::mem::replace(&mut parked, sim.carriage().await?) != parked {
            sleep(Duration::from_secs(1)).await;
        }
        let (before, (tell, told)) = (game.fen().await?, oneshot::channel());
        speak.send((read_clip(Path::new("move.wav"))?, tell))?;
        let end = told.await?;
        while sim.carriage().await? == parked && end.elapsed() < Duration::from_secs(3) {
            sleep(Duration::from_millis(4)).await;
        }
        let latency = end.elapsed();
        if game.fen().await? == before { game.play(words).await? } else { latencies.push(latency) }
    }
    latencies.sort();
    ensure!(!latencies.is_empty(), "no move was played at once");
    let (count, all) = (latencies.len(), MOVES.split(", ").count());
    println!("{count} of {all} moves: median {:.0?}, max {:.0?}", latencies[count / 2], latencies[count - 1]);
    game.notices().await?.iter().for_each(|notice| println!("{notice}"));
    Ok(())
}

fn main() -> Result<()> {
    let folder = tempfile::tempdir()?;
    std::env::set_current_dir(&folder)?;
    fs::write("asound.conf", DEVICES)?;
    // SAFETY: no other thread has been started.
    unsafe { std::env::set_var("ALSA_CONFIG_PATH", folder.path().join("asound.conf")) };
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(measure())
}
