//! Writes a game with what a review has found: each move's evaluation, and for a bad one its mark, why, and a better line.

use itertools::Itertools;
use shakmaty::san::SanPlus;

use super::PgnGame;
use super::write::{assembled, number_of};
use crate::coach::{Judged, Report, Score, Verdict};
use crate::english::says::{accuracy_of, reason_for};
use crate::settings::Spelling;

const PLIES_OF_A_BETTER_LINE: usize = 6;
const RESULTS: [&str; 3] = ["1-0", "0-1", "1/2-1/2"];

/// The game that `report` is about, with the tags that it came with.
pub fn annotated(source: &PgnGame, report: &Report) -> String {
    let own_tags = source.tags.iter().filter(|(name, _)| name != "Annotator");
    let tags = own_tags.map(|(name, value)| (name.as_str(), value.clone())).chain([("Annotator", "CyberChess".into())]);
    let accuracy = [shakmaty::Color::White, shakmaty::Color::Black].map(|side| accuracy_of(side, report));
    let moves = report.moves.iter().flat_map(notes_on);
    let result = source.result.as_deref().filter(|result| RESULTS.contains(result)).unwrap_or("*");
    assembled(tags.collect(), comment(&accuracy.join(" ")).into_iter().chain(moves).chain([result.to_owned()]))
}

fn notes_on(judged: &Judged) -> Vec<String> {
    let san = SanPlus::from_move(judged.position.clone(), judged.played);
    let mut notes = vec![format!("{}{san}", number_of(&judged.position))];
    let evaluation = match judged.for_white() {
        Score::Mates(0) | Score::IsMated(0) => None,
        Score::Mates(moves) => Some(format!("#{moves}")),
        Score::IsMated(moves) => Some(format!("#-{moves}")),
        Score::Lead(lead) => Some(format!("{:.2}", f64::from(lead) / 100.0)),
    };
    notes.extend(judged.verdict.map(|verdict| mark(verdict).to_owned()));
    notes.extend(evaluation.map(|evaluation| format!("{{[%eval {evaluation}]}}")));
    notes.extend(reason_for(judged, Spelling::Letters).iter().flat_map(|reason| comment(reason)));
    if judged.verdict.is_some() {
        notes.extend(format!("({})", better_line(judged)).split(' ').map(String::from));
    }
    notes
}

/// The standard's glyphs for ?!, ? and ??.
fn mark(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Inaccuracy => "$6",
        Verdict::Mistake => "$2",
        Verdict::Blunder => "$4",
    }
}

fn better_line(judged: &Judged) -> String {
    let mut position = judged.position.clone();
    let written = judged.before.line.iter().take(PLIES_OF_A_BETTER_LINE).enumerate().map(|(ply, chosen)| {
        let number = Some(number_of(&position)).filter(|number| ply == 0 || !number.contains("..."));
        format!("{}{}", number.unwrap_or_default(), SanPlus::from_move_and_play_unchecked(&mut position, *chosen))
    });
    written.collect_vec().join(" ")
}

fn comment(text: &str) -> Vec<String> {
    format!("{{{text}}}").split(' ').map(String::from).collect()
}
