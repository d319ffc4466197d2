//! `cess hear --practice`: twenty moves that show how well the board hears one voice in one room.

use std::fs;
use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, bail, ensure};
use cyberchess_game::command::Command;
use cyberchess_game::io::{Heard, Line};
use cyberchess_game::message::Importance;
use cyberchess_game::rules::{self, Resolution};
use cyberchess_game::settings::Delivery;
use cyberchess_game::words;
use cyberchess_game::words::Expectation;
use cyberchess_speech::{
    Floor, Listener, News, Signal, SignalFault, SpeechConfig, Synthesiser, Utterance, Verdict, Voice, audio,
};
use itertools::Itertools;
use shakmaty::{Chess, Position};

use crate::print;

/// One opening, with every file's letter in it.
const MOVES: &str = "e4, c5, knight to f3, d6, d4, pawn takes d4, knight takes d4, knight to f6, knight to c3, a6, \
    bishop to e3, g6, h3, bishop to g7, queen to d2, b5, bishop to d3, bishop to b7, castle kingside, rook to a7";
/// How long each move is waited for.
const PATIENCE: Duration = Duration::from_secs(10);
/// After so many silences in a row, the microphone is the matter.
const MOST_SILENCES: usize = 3;
/// A fault counts if it spoils so many utterances, and so does asking about so many.
const SEVERAL: usize = 3;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Outcome {
    Right,
    Offered,
    Wrong,
    Missed,
}

struct Attempt {
    outcome: Outcome,
    /// `None` if there was no sound.
    signal: Option<Signal>,
}

fn outcome(verdict: &str, meant: &str) -> Outcome {
    match verdict {
        _ if verdict == meant => Outcome::Right,
        _ if verdict.contains(meant) => Outcome::Offered,
        _ if verdict.parse::<shakmaty::uci::UciMove>().is_ok() => Outcome::Wrong,
        _ => Outcome::Missed,
    }
}

/// Prompts each move, and reports. The clips go into `folder`, if there is one.
pub fn run(config: &SpeechConfig, folder: Option<&Path>) -> Result<()> {
    let mut manifest = String::from("file\tfen\tsaid\texpect\n");
    if let Some(folder) = folder {
        fs::create_dir_all(folder).with_context(|| format!("cannot make {}", folder.display()))?;
        ensure!(fs::read_dir(folder)?.next().is_none(), "{} is not empty. Name a new folder", folder.display());
    }
    let room = Room::open(config)?;
    room.say("Say each move after me, as you would in a game. Ctrl-C quits.")?;
    let (mut position, mut attempts) = (Chess::default(), Vec::new());
    for (number, said) in (1..).zip(MOVES.split(", ")) {
        let Some(Command::Move(request)) = words::parse(said) else { bail!("\"{said}\" is no move") };
        let Resolution::Legal(meant) = request.resolve(&position) else { bail!("\"{said}\" is not legal") };
        let verdict = room.prompt(number, said, &position)?;
        let outcome = outcome(&verdict.label(&position), &rules::uci(meant));
        print(format_args!("    {}", comment(outcome, &verdict)))?;
        let has_sound = !verdict.utterance.is_empty();
        if let Some(folder) = folder.filter(|_| has_sound) {
            audio::write_clip(&folder.join(format!("{number}.wav")), &verdict.utterance)?;
            manifest += &format!("{number}.wav\t{}\t{said}\t{}\n", rules::fen(&position), rules::uci(meant));
            fs::write(folder.join("manifest.tsv"), &manifest)?;
        }
        attempts.push(Attempt { outcome, signal: has_sound.then(|| Signal::of(&verdict.utterance)) });
        let silences = attempts.iter().rev().take_while(|attempt| attempt.signal.is_none()).count();
        ensure!(
            silences < MOST_SILENCES,
            "no voice reaches the microphone. Check speech.microphone, and its level in alsamixer"
        );
        position.play_unchecked(meant);
    }
    room.say(&report(&attempts))?;
    folder.map_or(Ok(()), |folder| print(format_args!("The clips and their labels are in {}.", folder.display())))
}

fn comment(outcome: Outcome, verdict: &Verdict) -> String {
    match outcome {
        Outcome::Right => "Heard.".into(),
        Outcome::Offered => "I would have asked, and offered that move.".into(),
        Outcome::Wrong => format!("Wrong: I would have played \"{}\".", verdict.words),
        Outcome::Missed if verdict.utterance.is_empty() => "I heard nothing.".into(),
        Outcome::Missed => format!("Missed: I heard \"{}\".", verdict.words),
    }
}

fn report(attempts: &[Attempt]) -> String {
    let [right, offered, wrong, missed] = [Outcome::Right, Outcome::Offered, Outcome::Wrong, Outcome::Missed]
        .map(|outcome| attempts.iter().filter(|attempt| attempt.outcome == outcome).count());
    let is_often = |is: fn(Signal) -> bool| {
        attempts.iter().filter_map(|attempt| attempt.signal).filter(|signal| is(*signal)).count() >= SEVERAL
    };
    let advice = [
        (
            is_often(|signal| signal.fault() == Some(SignalFault::Clipping)),
            "You are too loud for the microphone: move back, or turn its gain down in alsamixer.",
        ),
        (
            is_often(|signal| signal.fault() == Some(SignalFault::Noise)),
            "The room is nearly as loud as you are: bring the microphone closer, or wear a headset.",
        ),
        (is_often(Signal::is_faint), "Your voice is faint: come closer, or turn the gain up in alsamixer."),
        (
            wrong > 0 || offered + missed >= SEVERAL,
            "Words are heard better than letters: say \"delta four\" or \"David four\" for d4.",
        ),
        (wrong > 0, "Say \"always confirm\" in a game to have every move read back first."),
    ];
    let advice = advice.into_iter().filter(|(applies, _)| *applies).map(|(_, advice)| advice).join("\n");
    format!(
        "Of {} moves, I heard {right} at once and {offered} after a question. I missed {missed}, and got {wrong} wrong.\n{}",
        attempts.len(),
        if advice.is_empty() { "Nothing needs changing." } else { &advice }
    )
}

/// The microphone, and the speaker for those who cannot see the prompts.
struct Room {
    listener: Listener,
    news: Receiver<News>,
    voice: Voice,
    spoken: Receiver<()>,
}

impl Room {
    fn open(config: &SpeechConfig) -> Result<Self> {
        let (floor, (tell, news), (tell_spoken, spoken)) = (Floor::default(), mpsc::channel(), mpsc::channel());
        let listener = Listener::start(config, true, floor.clone(), move |news| _ = tell.send(news));
        // Without a speaker, the prompts are still printed.
        let voice =
            Voice::start(&config.speaker, Synthesiser::new(config).into(), floor, move |_| _ = tell_spoken.send(()));
        let room = Self { listener, news, voice, spoken };
        match room.news.recv()? {
            News::Deaf(_, reason) => bail!("{reason}. If cessd has it, stop that first"),
            _ => Ok(room),
        }
    }

    fn speak(&self, text: &str) -> Result<()> {
        let line = Line { text: text.to_owned(), importance: Importance::Essential };
        self.voice.say(vec![Utterance::Line(line)], Delivery::default());
        Ok(self.spoken.recv()?)
    }

    fn say(&self, text: &str) -> Result<()> {
        print(text)?;
        self.speak(text)
    }

    /// The first thing that seems meant for the board, or else the last that was heard at all.
    fn prompt(&self, number: usize, words: &str, position: &Chess) -> Result<Verdict> {
        self.listener.expect(Expectation { position: position.clone(), ..Expectation::default() });
        self.speak(words)?;
        print(format_args!("{number:2}. Say \"{words}\""))?;
        let (end, mut last) = (Instant::now() + PATIENCE, Verdict::default());
        while let Ok(news) = self.news.recv_timeout(end.saturating_duration_since(Instant::now())) {
            match news {
                News::Heard(_, verdict) if matches!(verdict.heard, None | Some(Heard::Whistle)) => last = *verdict,
                News::Heard(_, verdict) => return Ok(*verdict),
                News::Deaf(_, reason) => bail!(reason),
                News::Handicapped(sentence) => print(sentence)?,
                News::Listening(_) | News::HardToHear(_) => {}
            }
        }
        Ok(last)
    }
}
