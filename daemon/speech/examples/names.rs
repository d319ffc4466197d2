//! Says the phrases for players and the library in four synthesised voices, and counts how many are heard as they read.
//!
//! It needs flite and espeak-ng. Each miss is printed with the words that were heard.

use std::collections::BTreeMap;
use std::error::Error;
use std::path::Path;
use std::process;

use cyberchess_game::command::Command;
use cyberchess_game::settings::Delivery;
use cyberchess_game::settings::Name;
use cyberchess_game::words::{Awaited, Expectation};
use cyberchess_game::words::{Understanding, understand};
use cyberchess_speech::audio::RATE;
use cyberchess_speech::clips::Clips;
use cyberchess_speech::{Ears, SpeechConfig, Synthesiser, audio};

const VOICES: [&str; 4] = ["slt", "rms", "awb", "espeak"];
const KNOWN: [&str; 8] = ["Sam", "Kim", "Priya", "Oliver", "Mary Ann", "Zoë", "Tariq", "Kate"];
const TALK: &str = "talk";
const PHRASES: [(&str, &str); 9] = [
    (
        "sides",
        "white resigns|black resigns|black offers a draw|white takes back|black accepts|resign for black|Kim resigns|\
        Sam declines|Priya offers a draw|Oliver accepts|I resign",
    ),
    (
        "leaving",
        "cancel|cancel that|no|back to the game|back to my game|leave the puzzle|stop the puzzles|I am done with puzzles|\
        close the replay|leave my seat|give up my seat|I am a guest|a guest plays black",
    ),
    (
        "known names",
        "this is Sam|this is Kim|Kim plays black|Sam plays white|Sam here|my name is Priya|this is Oliver|\
        Mary Ann plays black|this is Zoë|Tariq plays white",
    ),
    (
        "new first names",
        "this is Peter|my name is Alice|Robert plays black|this is Lucy|my name is Daniel|Helen plays white",
    ),
    (
        "NATO words",
        "this is kilo india mike|sierra alpha mike plays white|my name is spelt juliet oscar|this is romeo alpha victor india|\
        my name is yankee uniform kilo india|this is bravo echo november tango echo|lima india zulu plays black|\
        my name is spelt whiskey oscar lima foxtrot golf alpha november golf",
    ),
    (
        "letters",
        "my name is spelt K. I. M.|my name is spelt T. O. M.|my name is R. O. S. S.|this is L. U. C. Y.|\
        my name is spelt Y. U. K. I.|B. O. B. plays white|my name is spelt H. E. I. D. I.",
    ),
    (
        "finding",
        "my last game against Kim|the games I lost as black|yesterday's game|my score against Kim|Sam's games|\
        my games against the computer|list my games|my score against Priya|my last game against Sam|Oliver's games",
    ),
    (
        "stored games",
        "replay game twelve|replay my last game against Kim|show me yesterday's game|resume game three|resume my last game|\
        resume my game against Kim|replay it|resume that game|review my last game against Kim|delete game twelve|\
        delete slot two|replay game forty seven",
    ),
    (
        TALK,
        "this is great|this is hard|this is check|this is easy|this is ridiculous|this is a shame|this is the same|\
        this is grim|this is so dull|come here|the band plays tonight|this is heavy|did white resign|white should resign|\
        this is lovely|what is the name of that film",
    ),
];

fn say(text: &str, voice: &str, file: &Path) -> Result<Vec<i16>, Box<dyn Error>> {
    if voice == "espeak" {
        let espeak = Synthesiser::new(&SpeechConfig { voice: "en-us".into(), ..SpeechConfig::default() });
        return Ok(espeak.say(text, Delivery { rate: 150, volume: 100 })?);
    }
    process::Command::new("flite").args(["-voice", voice, "-t", &text.replace('ë', "ey"), "-o"]).arg(file).status()?;
    Ok(audio::read_clip(file)?)
}

fn main() -> Result<(), Box<dyn Error>> {
    let (mut ears, scratch) = (Ears::load(&SpeechConfig::default())?, tempfile::NamedTempFile::new()?);
    let names: Vec<Name> = KNOWN.into_iter().filter_map(Name::new).collect();
    let mut counts: BTreeMap<(&str, &str), (u32, u32)> = BTreeMap::new();
    for (kind, line) in PHRASES.into_iter().flat_map(|(kind, lines)| lines.split('|').map(move |line| (kind, line))) {
        let among_players = Expectation { names: names.clone(), ..Expectation::default() };
        let meant = if let Understanding::Sure(meant) = understand(line, &among_players) { Some(meant) } else { None };
        let answers = Vec::from_iter(meant.is_some_and(Command::is_answer).then_some(Awaited::Consent));
        let expectation = Expectation { names: names.clone(), answers, is_aside: true, ..Expectation::default() };
        for voice in VOICES {
            let clip = [vec![0; RATE / 3], say(line, voice, scratch.path())?].concat();
            let verdict = Clips::default().hear(&mut ears, &clip, &expectation);
            let is_right = match verdict.command() {
                Some(heard) if kind == TALK => heard.is_query(),
                _ if kind == TALK => true,
                Some(heard) => Some(heard) == meant,
                _ => false,
            };
            if !is_right {
                println!("{voice}, \"{line}\": \"{}\", {:.2}, {:?}", verdict.words, verdict.confidence, verdict.heard);
            }
            let (right, all) = counts.entry((kind, voice)).or_default();
            (*right, *all) = (*right + u32::from(is_right), *all + 1);
        }
    }
    for (kind, _) in PHRASES {
        let of = |voice| format!("{voice} {}/{}", counts[&(kind, voice)].0, counts[&(kind, voice)].1);
        println!("{kind}: {}", VOICES.map(of).join(", "));
    }
    Ok(())
}
