//! The tests of the speaker and the microphone.

use anyhow::{Context, Result, ensure};
use cyberchess_dbus::Bus;
use cyberchess_dbus::game::{self, GameProxy};
use cyberchess_game::settings::Delivery;
use cyberchess_game::words::Expectation;
use cyberchess_speech::audio::{Microphone, RATE, Speaker};
use cyberchess_speech::clips::Clips;
use cyberchess_speech::{Ears, Input, SpeechConfig, Synthesiser};

use super::Builder;
use crate::{print, services};

const LISTENING_SECONDS: usize = 5;

pub async fn speaker(config: &SpeechConfig, builder: &mut Builder) -> Result<()> {
    let mut speaker = Speaker::open(&config.speaker).context("set speech.speaker to a name from \"aplay -L\"")?;
    speaker.play(&Synthesiser::new(config).say("White knight g1 to f3.", Delivery::default())?)?;
    let advice = "raise the volume with alsamixer, or set speech.speaker to another name from \"aplay -L\"";
    builder.confirm("Did you hear \"White knight g1 to f3\"?", advice).await
}

pub fn microphone(config: &SpeechConfig) -> Result<()> {
    let mut ears = Ears::load(&SpeechConfig { wake_word: None, ..config.clone() })?;
    config.inputs().into_iter().try_for_each(|(wearer, input)| {
        wearer.map_or(Ok(()), |side| print(format_args!("The {side} player's headset:")))?;
        one_microphone(&input, &mut ears)
    })
}

/// The game, if one is running. It does without its microphones for as long as this is kept.
pub async fn borrow_microphone(buses: &[Bus]) -> Result<Option<GameProxy<'static>>> {
    let Some(connection) = services::find(buses, game::NAME).await else { return Ok(None) };
    let game = game::connect(&connection).await?;
    game.lend_microphone().await?;
    Ok(Some(game))
}

pub fn open_microphone(input: &Input) -> Result<Microphone> {
    let open = || Microphone::open(&input.device, &[input.channel]);
    // The game has just been told to let go of it.
    let opened = open().or_else(|_| {
        std::thread::sleep(std::time::Duration::from_secs(1));
        open()
    });
    opened.context("set speech.microphone to a name from \"arecord -L\"")
}

fn one_microphone(input: &Input, ears: &mut Ears) -> Result<()> {
    let mut microphone = open_microphone(input)?;
    print(format_args!("Within {LISTENING_SECONDS} seconds, say \"knight golf one to foxtrot three\"."))?;
    let mut clip = Vec::new();
    while clip.len() < LISTENING_SECONDS * RATE {
        clip.extend(microphone.read()?.unwrap_or_default().concat());
    }
    let peak = clip.iter().map(|sample| sample.unsigned_abs()).max().unwrap_or(0);
    print(format_args!("The peak was at {:.0}% of full scale.", f64::from(peak) / 327.68))?;
    ensure!(
        peak > 300,
        "that is next to silence: unmute and raise the capture level with alsamixer, or check speech.microphone"
    );
    let clipped = clip.iter().filter(|sample| sample.unsigned_abs() > 32_000).count();
    ensure!(clipped < RATE / 100, "that is distorted: lower the capture level with alsamixer");
    let expectation = Expectation::default();
    let verdict = Clips::default().hear(ears, &clip, &expectation);
    let understood = verdict.label(&expectation.position).contains("g1f3");
    ensure!(
        understood,
        "that was heard as \"{}\": bring the microphone closer, and away from the motors",
        verdict.words
    );
    Ok(())
}
