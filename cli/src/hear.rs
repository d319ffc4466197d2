use std::path::PathBuf;
use std::process::ExitCode;

use anyhow::{Context, Result, ensure};
use argh::{ArgsInfo, FromArgs};
use cyberchess_game::io::Source;
use cyberchess_game::rules::parse_fen;
use cyberchess_game::words::Expectation;
use cyberchess_speech::clips::Clips;
use cyberchess_speech::{Ears, Floor, Listener, News, SignalFault, SpeechConfig, audio};
use shakmaty::Chess;
use shakmaty::Color;

use crate::input::{self, LONGEST_LINE};
use crate::{Host, practice, print};

/// Read lines of AUDIO_FILE<TAB>FEN, and print what the board would make of each clip. A third column may name a file
/// with what the board's speaker played meanwhile.
#[derive(ArgsInfo, FromArgs)]
#[argh(subcommand, name = "hear", example = "printf 'e4.wav\\t%s\\n' \"$FEN\" | cess hear")]
pub struct Hear {
    /// the game's settings
    #[argh(option, arg_name = "FILE")]
    config: Option<PathBuf>,
    /// listen to the microphone instead, and show what is heard and how surely
    #[argh(switch)]
    live: bool,
    /// the position for --live (default the standard one)
    #[argh(option)]
    fen: Option<String>,
    /// prompt twenty moves instead, and report how well they are heard and what to change
    #[argh(switch)]
    practice: bool,
    /// with --practice, keep the clips and their labels in this folder
    #[argh(option, arg_name = "FOLDER")]
    save: Option<PathBuf>,
}

impl Hear {
    pub fn run(self, host: &impl Host) -> Result<ExitCode> {
        let config = host.speech_config(self.config.as_deref())?;
        ensure!(self.practice || self.save.is_none(), "--save goes with --practice");
        if self.practice {
            ensure!(!self.live && self.fen.is_none(), "--practice has its own moves, so leave out --live and --fen");
            return practice::run(&config, self.save.as_deref()).map(|()| ExitCode::SUCCESS);
        }
        if self.live {
            return listen(&config, self.fen.as_deref().map(parse_fen).transpose()?.unwrap_or_default());
        }
        let mut ears = Ears::load(&config)?;
        ears.handicap().iter().for_each(|handicap| eprintln!("cess: {handicap}"));
        let mut status = ExitCode::SUCCESS;
        for (index, line) in std::iter::from_fn(|| input::next_line().transpose()).enumerate() {
            let line = line?;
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
    ensure!(line.len() <= LONGEST_LINE, "it is over {LONGEST_LINE} bytes: write an audio file, a tab and a FEN");
    let (file, fen) = line.split_once('\t').context("write an audio file, a tab and a FEN")?;
    let (fen, played) = fen.split_once('\t').unwrap_or((fen, ""));
    let expectation = Expectation { position: parse_fen(fen)?, ..Expectation::default() };
    let (clip, mut microphone) = (audio::read_clip(file.as_ref())?, Clips::default());
    let verdict = match played.trim() {
        "" => microphone.hear(ears, &clip, &expectation),
        played => microphone.hear_over(ears, &clip, &audio::read_clip(played.as_ref())?, &expectation),
    };
    Ok(verdict.label(&expectation.position))
}

fn listen(config: &SpeechConfig, position: Chess) -> Result<ExitCode> {
    let (tell, news) = std::sync::mpsc::channel();
    let listener = Listener::start(config, true, Floor::default(), move |news| _ = tell.send(news));
    listener.expect(Expectation { position: position.clone(), ..Expectation::default() });
    for news in news {
        match news {
            News::Listening(device) => print(format_args!("Listening to \"{device}\". Say some moves; Ctrl-C quits."))?,
            News::Deaf(_, reason) => anyhow::bail!("{reason}. If cessd has it, stop that first"),
            News::Handicapped(sentence) => print(sentence)?,
            News::HardToHear(SignalFault::Noise) => print("The room is nearly as loud as the voice.")?,
            News::HardToHear(SignalFault::Clipping) => print("The voice is too loud for the microphone.")?,
            News::Heard(origin, verdict) => {
                let wearer = Color::ALL.into_iter().find(|side| Source::worn(*side) == origin.source);
                let speaker = wearer.map(|side| format!("{side}: ")).unwrap_or_default();
                print(format_args!(
                    "{:3.0}%  {:14} {speaker}\"{}\"",
                    100.0 * verdict.confidence,
                    verdict.label(&position),
                    verdict.words
                ))?;
            }
        }
    }
    Ok(ExitCode::FAILURE)
}
