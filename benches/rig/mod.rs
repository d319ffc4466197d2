//! A scratch folder to work in, whose default ALSA device is a microphone and a speaker for a benchmark's player.

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Instant;

use anyhow::{Result, ensure};
use cyberchess_speech::audio::{RATE, duration, read_clip};
use tokio::sync::oneshot;

const PERIOD: usize = RATE / 50;
const DEVICES: &str = r#"pcm.default { type asym
    capture.pcm { type file; slave.pcm { type null }; file "/dev/null"; infile "microphone"; format raw }
    playback.pcm { type file; slave.pcm { type null }; file "speaker"; format raw } }"#;
/// The hiss of a quiet room, at about -60 dB.
const HISS: i16 = 50;
/// About -40 dB.
const AUDIBLE: u16 = 300;

/// A clip, and where to tell the instant at which its speech will end.
type Speech = (Vec<i16>, oneshot::Sender<Instant>);

/// Someone in front of the microphone.
pub struct Player {
    speech: Sender<Speech>,
    /// The instants at which the speaker was loud.
    sounds: Receiver<Instant>,
}

impl Player {
    /// Begins to speak in flite's rms voice, and returns the instant at which the speech will end.
    pub async fn say(&self, words: &str) -> Result<Instant> {
        ensure!(Command::new("flite").args(["-voice", "rms", "-t", words, "-o", "words.wav"]).status()?.success());
        let (tell, told) = oneshot::channel();
        self.speech.send((read_clip(Path::new("words.wav"))?, tell))?;
        Ok(told.await?)
    }

    /// The first instant after `start` at which the speaker has sounded, if it has.
    #[allow(dead_code, reason = "not every benchmark listens")]
    pub fn first_sound_after(&self, start: Instant) -> Option<Instant> {
        self.sounds.try_iter().find(|sound| *sound > start)
    }
}

/// Runs a benchmark, and gives it a player. Call it first in `main`.
pub fn run(measure: impl AsyncFnOnce(Player) -> Result<()>) -> Result<()> {
    let folder = tempfile::tempdir()?;
    std::env::set_current_dir(&folder)?;
    fs::write("asound.conf", DEVICES)?;
    // SAFETY: no other thread has been started.
    unsafe { std::env::set_var("ALSA_CONFIG_PATH", folder.path().join("asound.conf")) };
    let (microphone, (speech, clips)) = (pipe("microphone")?, mpsc::channel());
    std::thread::spawn(move || be_microphone(microphone, &clips));
    let (speaker, (tell, sounds)) = (pipe("speaker")?, mpsc::channel());
    std::thread::spawn(move || be_speaker(speaker, &tell));
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(measure(Player { speech, sounds }))
}

fn pipe(name: &str) -> Result<File> {
    nix::unistd::mkfifo(name, nix::sys::stat::Mode::S_IRWXU)?;
    Ok(File::options().read(true).write(true).open(name)?)
}

/// Plays each period as soon as it has come and the one before is over.
fn be_speaker(mut pipe: File, sounds: &Sender<Instant>) -> Result<()> {
    let (mut clock, mut period) = (Instant::now(), [0; 2 * PERIOD]);
    loop {
        let length = pipe.read(&mut period)?;
        clock = clock.max(Instant::now());
        let mut samples = period[..length].as_chunks().0.iter().map(|bytes| i16::from_le_bytes(*bytes));
        if let Some(loud) = samples.position(|sample| sample.unsigned_abs() > AUDIBLE) {
            sounds.send(clock + duration(loud))?;
        }
        clock += duration(length / 2);
    }
}

/// Hands over each period once its last sample has sounded, with hiss between the clips.
fn be_microphone(mut pipe: File, clips: &Receiver<Speech>) -> Result<()> {
    let (mut clock, mut hiss) = (Instant::now(), fastrand::Rng::with_seed(1));
    loop {
        let mut samples = clips.try_recv().map_or(vec![0], |(clip, tell)| {
            let peak = clip.iter().map(|sample| sample.unsigned_abs()).max().unwrap_or(0);
            let end = clip.iter().rposition(|sample| sample.unsigned_abs() > peak / 50).unwrap_or(0);
            let _ = tell.send(clock + duration(end));
            clip
        });
        samples.resize_with(samples.len().next_multiple_of(PERIOD), || hiss.i16(-HISS..=HISS));
        for period in samples.chunks(PERIOD) {
            clock += duration(PERIOD);
            std::thread::sleep(clock.saturating_duration_since(Instant::now()));
            pipe.write_all(&period.iter().flat_map(|sample| sample.to_le_bytes()).collect::<Vec<_>>())?;
        }
    }
}
