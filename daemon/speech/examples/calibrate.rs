//! Fits the recognisers' weights to a folder of labelled clips, and prints a new `src/fusion/weights.json`.
//!
//!     cargo run --release -p cyberchess-speech --example calibrate -- FOLDER [FOLDER_TO_CHECK...]
//!
//! Recognising takes minutes, so its results are kept in each folder's `evidence.json`. Delete that after changing a
//! recogniser.

use std::convert::identity;
use std::error::Error;
use std::path::{Path, PathBuf};
use std::{fs, thread};

use cyberchess_game::rules::parse_fen;
use cyberchess_game::words::Expectation;
use cyberchess_speech::fusion::{Calibration, Evidence, fit};
use cyberchess_speech::{Ears, SpeechConfig, Verdict, audio, clips};
use itertools::Itertools;

type Result<T> = std::result::Result<T, Box<dyn Error + Send + Sync>>;

/// Most clips have one utterance alone. Of every 20 requests and scraps of talk, so many count as made in a conversation.
const REQUESTS_IN_COMPANY: usize = 3;
const TALK_IN_COMPANY: usize = 11;

#[derive(Clone)]
struct Clip {
    file: PathBuf,
    expectation: Expectation,
    /// `None` for talk.
    said: Option<String>,
}

fn main() -> Result<()> {
    let sets: Vec<_> = std::env::args_os().skip(1).map(|folder| read_set(folder.as_ref())).collect::<Result<_>>()?;
    let to_fit = sets.first().ok_or("name a folder with a manifest.tsv")?;
    let fitted = |view: fn(Evidence) -> Evidence| {
        fit(to_fit.iter().map(|(clip, evidence)| (view(evidence.clone()), &clip.expectation, clip.said.as_deref())))
    };
    let [all, phones_alone, sphinx_alone] = thread::scope(|scope| {
        let views = [identity, Evidence::phones_alone, Evidence::sphinx_alone];
        views.map(|view| scope.spawn(move || fitted(view))).map(|worker| worker.join().expect("no worker panics"))
    });
    let calibration = Calibration { all, phones_alone, sphinx_alone };
    for set in &sets {
        eprintln!("{}", tally(set, &calibration));
    }
    println!("{}", serde_json::to_string_pretty(&calibration)?);
    Ok(())
}

fn tally(set: &[(Clip, Evidence)], calibration: &Calibration) -> String {
    let judge = |(Clip { expectation, said, .. }, evidence): &(Clip, Evidence)| {
        let early = calibration.settle_early(&evidence.clone().phones_alone(), expectation);
        let verdict = early.unwrap_or_else(|| calibration.decide(evidence, expectation));
        let deserved = said.as_deref().map(|words| Verdict::on_words(words, expectation)).unwrap_or_default();
        outcome(&deserved.label(&expectation.position), &verdict.label(&expectation.position))
    };
    let counts = set.iter().map(judge).counts();
    counts.iter().sorted().map(|((kind, end), count)| format!("{kind} {end} {count}")).join(", ")
}

fn read_set(folder: &Path) -> Result<Vec<(Clip, Evidence)>> {
    let read = |row: &str| {
        let (file, fen, said, expect) = row.split('\t').next_tuple().ok_or("a row needs file, fen, said and expect")?;
        let expectation = Expectation { position: parse_fen(fen)?, ..Expectation::default() };
        Ok(Clip { file: folder.join(file), expectation, said: (expect != "none").then(|| said.to_owned()) })
    };
    let clips: Vec<Clip> =
        fs::read_to_string(folder.join("manifest.tsv"))?.lines().skip(1).map(read).collect::<Result<_>>()?;
    let evidence = gather(&clips, &folder.join("evidence.json"))?;
    let mut examples = Vec::new();
    for (number, (clip, mut utterances)) in clips.into_iter().zip(evidence).enumerate() {
        // Talk is full of "yeah" and "no", which would teach the weights to ignore answers.
        utterances.retain(|each| clip.said.is_some() || !each.reads_as_an_answer(&clip.expectation));
        let has_company = number % 20 < if clip.said.is_some() { REQUESTS_IN_COMPANY } else { TALK_IN_COMPANY };
        let placed = utterances.into_iter().map(|each| if has_company { each.in_company() } else { each });
        examples.extend(placed.map(|each| (clip.clone(), each)));
    }
    Ok(examples)
}

/// Each utterance in a clip of talk is an example. Of any other clip, only the loudest is.
fn gather(clips: &[Clip], kept: &Path) -> Result<Vec<Vec<Evidence>>> {
    if let Ok(bytes) = fs::read(kept) {
        return Ok(serde_json::from_slice(&bytes)?);
    }
    let cores = thread::available_parallelism()?.get();
    let mut shares = thread::scope(|scope| {
        let workers = (0..cores).map(|first| scope.spawn(move || examine(clips.iter().skip(first).step_by(cores))));
        let shares = workers.collect_vec().into_iter().map(|worker| worker.join().expect("no worker panics"));
        shares.map_ok(Vec::into_iter).collect::<Result<Vec<_>>>()
    })?;
    let evidence = (0..clips.len()).filter_map(|index| shares[index % cores].next()).collect_vec();
    fs::write(kept, serde_json::to_vec(&evidence)?)?;
    Ok(evidence)
}

fn examine<'a>(clips: impl Iterator<Item = &'a Clip>) -> Result<Vec<Vec<Evidence>>> {
    let mut ears = Ears::load(&SpeechConfig::default())?;
    ears.handicap().map_or(Ok(()), Err)?;
    let examine = |Clip { file, expectation, said }: &Clip| {
        Ok(clips::examine(&mut ears, &audio::read_clip(file)?, said.is_some(), expectation))
    };
    clips.map(examine).collect()
}

/// The kind of clip, and what became of it.
fn outcome(label: &str, verdict: &str) -> (&'static str, &'static str) {
    let is_move = label.as_bytes().get(1).is_some_and(u8::is_ascii_digit);
    let kind =
        ["illegal", "none"].into_iter().find(|kind| *kind == label).unwrap_or(if is_move { "move" } else { "command" });
    let idle = ["ask", "again", "illegal", "none"].into_iter().find(|idle| verdict.starts_with(idle));
    (
        kind,
        if verdict == label {
            "right"
        } else if verdict.contains(label) {
            "offered"
        } else {
            idle.unwrap_or("WRONG")
        },
    )
}
