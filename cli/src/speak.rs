use std::path::PathBuf;

use anyhow::{Result, ensure};
use argh::{ArgsInfo, FromArgs};
use cyberchess_game::settings::{Delivery, SPEECH_RATES};
use cyberchess_speech::Synthesiser;
use cyberchess_speech::audio::{self, Speaker};

use crate::Host;

/// Say some text in the board's voice. It needs no service.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "speak", example = "cess speak \"Knight to f3.\" --out knight.wav")]
pub struct Speak {
    /// what to say
    #[argh(positional)]
    text: Vec<String>,
    /// write a WAV file, and play nothing
    #[argh(option, arg_name = "FILE.wav")]
    out: Option<PathBuf>,
    /// words a minute (default 175)
    #[argh(option, default = "Delivery::default().rate")]
    rate: u16,
    /// the game's settings
    #[argh(option, arg_name = "FILE")]
    config: Option<PathBuf>,
}

impl Speak {
    pub fn run(self, host: &impl Host) -> Result<()> {
        let (text, most) = (self.text.join(" "), Synthesiser::LONGEST_TEXT);
        ensure!(text.contains(char::is_alphanumeric), "there are no words to say: try cess speak \"Knight to f3.\"");
        ensure!(text.chars().count() <= most, "the text has over {most} letters: say it in parts");
        let (slowest, fastest) = SPEECH_RATES.into_inner();
        ensure!(SPEECH_RATES.contains(&self.rate), "--rate is {}: give one from {slowest} to {fastest}", self.rate);
        let config = host.speech_config(self.config.as_deref())?;
        let synthesiser = Synthesiser::new(&config);
        synthesiser.handicap().iter().for_each(|handicap| eprintln!("cess: {handicap}"));
        let sound = synthesiser.say(&text, Delivery { rate: self.rate, ..Delivery::default() })?;
        Ok(match self.out {
            Some(file) => audio::write_clip(&file, &sound),
            None => Speaker::open(&config.speaker).and_then(|mut speaker| speaker.play(&sound)),
        }?)
    }
}
