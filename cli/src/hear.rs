use std::io::BufRead;
use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result};
use argh::{ArgsInfo, FromArgs};
use cyberchess_game::rules::parse_fen;
use cyberchess_game::words::grammar::Expectation;
use cyberchess_speech::{Ears, audio};

use crate::{Host, print, text_of};

/// Read lines of AUDIO_FILE<TAB>FEN, and print what the board would make of each clip.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "hear", example = "printf 'e4.wav\\t%s\\n' \"$FEN\" | cess hear")]
pub struct Hear {
    /// the game's settings
    #[argh(option, arg_name = "FILE")]
    config: Option<PathBuf>,
}

impl Hear {
    pub fn run(self, host: &impl Host) -> Result<ExitCode> {
        let mut ears = Ears::load(&host.speech_config(self.config.as_deref())?)?;
        let mut status = ExitCode::SUCCESS;
        for (index, line) in std::io::stdin().lock().split(b'\n').enumerate() {
            let line = text_of(&line?);
            if line.trim().is_empty() {
                continue;
            }
            print(verdict(&mut ears, &line).unwrap_or_else(|error| {
                eprintln!("cess: line {}: {error:#}", index + 1);
                status = ExitCode::FAILURE;
                "error".into()
            }))?;
        }
        Ok(status)
    }
}

fn verdict(ears: &mut Ears, line: &str) -> Result<String> {
    let (file, fen) = line.split_once('\t').context("write an audio file, a tab and a FEN")?;
    let expectation = Expectation { position: parse_fen(fen)?, ..Expectation::default() };
    Ok(ears.hear_clip(&audio::read_clip(file.as_ref())?, &expectation).label(&expectation.position))
}
