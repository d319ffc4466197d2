//! A scratch folder to work in, whose default ALSA device is a microphone that a benchmark speaks into.

use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use cyberchess_speech::audio::{RATE, read_clip};
use tokio::sync::oneshot;

const PERIOD: usize = RATE / 50;
const DEVICES: &str = r#"pcm.default { type asym
    capture.pcm { type file; slave.pcm { type null }; file "/dev/null"; infile "microphone"; format raw }
    playback.pcm { type null } }"#;
/// The hiss of a quiet room, at about -60 dB.
const HISS: i16 = 50;

/// A clip, and where to tell the instant at which its speech will end.
type Speech = (Vec<i16>, oneshot::Sender<Instant>);

/// Someone in front of the microphone.
pub struct Player(Sender<Speech>);

impl Player {
    /// Begins to speak in flite's rms voice, and returns the instant at which the speech will end.
    pub async fn say(&self, words: &str) -> Result<Instant> {
        ensure!(Command::new("flite").args(["-voice", "rms", "-t", words, "-o", "words.wav"]).status()?.success());
        let (tell, told) = oneshot::channel();
        self.0.send((read_clip(Path::new("words.wav"))?, tell))?;
        Ok(told.await?)
    }
}

/// Runs a benchmark, and gives it a player. Call it first in `main`.
pub fn run(measure: impl AsyncFnOnce(Player) -> Result<()>) -> Result<()> {
    let folder = tempfile::tempdir()?;
    std::env::set_current_dir(&folder)?;
    fs::write("asound.conf", DEVICES)?;
    // SAFETY: no other thread has been started.
    unsafe { std::env::set_var("ALSA_CONFIG_PATH", folder.path().join("asound.conf")) };
    nix::unistd::mkfifo("microphone", nix::sys::stat::Mode::S_IRWXU)?;
    let (pipe, (speak, clips)) = (File::options().read(true).write(true).open("microphone")?, mpsc::channel());
    std::thread::spawn(move || be_microphone(pipe, &clips));
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(measure(Player(speak)))
}

/// Hands over each period once its last sample has sounded, with hiss between the clips.
fn be_microphone(mut pipe: File, clips: &Receiver<Speech>) -> Result<()> {
    let (mut clock, span) = (Instant::now(), |samples| Duration::from_secs_f64(samples as f64 / RATE as f64));
    let mut hiss = fastrand::Rng::with_seed(1);
    loop {
        let mut samples = clips.try_recv().map_or(vec![0], |(clip, tell)| {
            let peak = clip.iter().map(|sample| sample.unsigned_abs()).max().unwrap_or(0);
            let end = clip.iter().rposition(|sample| sample.unsigned_abs() > peak / 50).unwrap_or(0);
            let _ = tell.send(clock + span(end));
            clip
        });
        samples.resize_with(samples.len().next_multiple_of(PERIOD), || hiss.i16(-HISS..=HISS));
        for period in samples.chunks(PERIOD) {
            clock += span(PERIOD);
            std::thread::sleep(clock.saturating_duration_since(Instant::now()));
            pipe.write_all(&period.iter().flat_map(|sample| sample.to_le_bytes()).collect::<Vec<_>>())?;
        }
    }
}
