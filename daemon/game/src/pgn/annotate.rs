//! Adds to a game what a review has found: each move's evaluation, and for a bad one its mark, why, and a better line.

use itertools::Itertools;
use shakmaty::Color;
use shakmaty::san::SanPlus;

use super::PgnGame;
use super::write::number_of;
use crate::coach::{Judged, Report, Score, Verdict};
use crate::english::says::{accuracy_of, reason_for};
use crate::settings::Spelling;

const PLIES_OF_A_BETTER_LINE: usize = 6;
const ANNOTATOR: &str = "CyberChess";
/// The standard's glyphs from ! to ?!, of which a move has one at most.
const MARKS: [&str; 6] = ["$1", "$2", "$3", "$4", "$5", "$6"];

/// The game that `report` is about, with all its own tags and notes.
pub fn annotated(source: &PgnGame, report: &Report) -> String {
    let mut game = PgnGame { tags: source.whole_tags(), ..source.clone() };
    let annotators = source.tag("Annotator").into_iter().flat_map(|names| names.split(", ")).chain([ANNOTATOR]);
    game.tags.retain(|(name, _)| name != "Annotator");
    game.tags.push(("Annotator".into(), annotators.unique().join(", ")));
    let accuracy = Color::ALL.map(|side| accuracy_of(side, report)).join(" ");
    add(game.notes.entry(0).or_default(), format!("{{{accuracy}}}"));
    for judged in &report.moves {
        add_findings(game.notes.entry(judged.ply + 1).or_default(), judged);
    }
    game.pgn()
}

/// Where the file has a mark or an evaluation of its own, that stands.
fn add_findings(notes: &mut Vec<String>, judged: &Judged) {
    if let Some(verdict) = judged.verdict.filter(|_| !notes.iter().any(|note| MARKS.contains(&note.as_str()))) {
        notes.insert(0, mark(verdict).into());
    }
    let has_evaluation = notes.iter().any(|note| note.starts_with('{') && note.contains("[%eval"));
    let evaluation = judged.for_white().and_then(evaluation).filter(|_| !has_evaluation);
    for comment in evaluation.into_iter().chain(reason_for(judged, Spelling::Letters)) {
        add(notes, format!("{{{comment}}}"));
    }
    if judged.verdict.is_some() {
        add(notes, format!("({})", better_line(judged)));
    }
}

/// A comment goes before the variations, where it is about the move itself. What a file has already is not repeated.
fn add(notes: &mut Vec<String>, note: String) {
    if !notes.iter().any(|own| own.split_whitespace().eq(note.split_whitespace())) {
        let first_variation = notes.iter().position(|own| own.starts_with('(') && !note.starts_with('('));
        notes.insert(first_variation.unwrap_or(notes.len()), note);
    }
}

fn evaluation(for_white: Score) -> Option<String> {
    match for_white {
        Score::Mates(0) | Score::IsMated(0) => None,
        Score::Mates(moves) => Some(format!("[%eval #{moves}]")),
        Score::IsMated(moves) => Some(format!("[%eval #-{moves}]")),
        Score::Lead(lead) => Some(format!("[%eval {:.2}]", f64::from(lead) / 100.0)),
    }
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
