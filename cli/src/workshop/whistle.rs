//! Learns the pitch at which a player whistles.

use anyhow::{Context, Result, ensure};
use cyberchess_dbus::Bus;
use cyberchess_game::settings::Band;
use cyberchess_speech::audio::RATE;
use cyberchess_speech::{SpeechConfig, WhistleDetector, band_around};

use super::test_sound::{borrow_microphone, open_microphone};
use crate::print;

const WHISTLES: usize = 3;
const LISTENING_SECONDS: usize = 30;

pub async fn learn(buses: &[Bus], config: &SpeechConfig) -> Result<()> {
    let game = borrow_microphone(buses).await?;
    let (_, input) = config.inputs().into_iter().next().context("no microphone is configured")?;
    let mut microphone = open_microphone(&input)?;
    print(format_args!("Whistle {WHISTLES} times, at a pitch that comes easily, for half a second each."))?;
    let mut detector = WhistleDetector::default();
    let mut pitches = Vec::new();
    let mut samples = 0;
    while pitches.len() < WHISTLES {
        let sound = microphone.read()?.unwrap_or_default().concat();
        samples += sound.len();
        ensure!(
            samples < LISTENING_SECONDS * RATE,
            "too few whistles were heard: hold one steady note above {} Hz, and check the level with \"cess test mic\"",
            Band::WIDEST.hertz().start()
        );
        for pitch in detector.feed(&sound, Band::WIDEST) {
            print(format_args!("{pitch:.0} Hz"))?;
            pitches.push(pitch);
        }
    }
    let fits_all = |band: &Band| pitches.iter().all(|pitch| band.hertz().contains(&(pitch.round() as u16)));
    let band =
        band_around(&pitches).filter(fits_all).context("those were too far apart: whistle the same note each time")?;
    let (low, high) = band.hertz().into_inner();
    let Some(game) = game else {
        return print(format_args!("Set this under [game] in game.toml:\n\nwhistle_hz = [{low}, {high}]"));
    };
    game.set_whistle(low, high).await?;
    print(format_args!("The board now listens for whistles from {low} to {high} Hz."))
}
