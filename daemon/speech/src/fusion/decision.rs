//! Play, ask, have it restated, or let it pass. A wrong move costs far more than a question.

use cyberchess_game::io::Heard;
use cyberchess_game::words::grammar::Expectation;
use cyberchess_game::words::suggestion;
use itertools::Itertools;

use super::candidates::{Candidate, candidates};
use super::meaning::Meaning;
use super::{Evidence, Weights};
use crate::Verdict;

// The probability that each outcome needs.
const TO_PLAY: f32 = 0.9;
/// Any command that does harm is confirmed.
const TO_OBEY: f32 = 0.7;
/// An answer to the wrong question does no harm.
const TO_ANSWER: f32 = 0.45;
const TO_CALL_ILLEGAL: f32 = 0.9;
const TO_IGNORE: f32 = 0.6;
/// A command is suggested where neither talk nor a move has this much.
const TO_SUGGEST: f32 = 0.4;
const TO_OFFER: f32 = 0.005;

const RHYMING: [&str; 5] = ["b", "c", "d", "e", "g"];

pub fn decide(evidence: &Evidence, expectation: &Expectation, weights: &Weights) -> Verdict {
    let candidates = candidates(evidence, expectation);
    let ranked = weights
        .probabilities(&candidates)
        .into_iter()
        .zip(candidates)
        .sorted_by(|a, b| b.0.total_cmp(&a.0))
        .collect_vec();
    let all = |is: fn(&Meaning) -> bool| ranked.iter().filter(move |(_, candidate)| is(&candidate.meaning));
    let total = |is| all(is).map(|(probability, _)| probability).sum::<f32>();
    let is_illegal = |meaning: &Meaning| matches!(meaning, Meaning::Illegal(_));
    let talk = total(Meaning::is_talk);
    let some_command = total(|meaning| matches!(meaning, Meaning::Command(_)));
    let some_move =
        total(|meaning| !meaning.moves().is_empty() || matches!(meaning, Meaning::Illegal(_) | Meaning::Missed));
    let sure = |words: &String, confidence| Verdict { confidence, ..Verdict::on_words(words) };

    let (confidence, best) = ranked[0].clone();
    // PocketSphinx alone is as sure of a wrong one of these letters as of the right one.
    let may_rhyme = evidence.moonshine.is_none() && best.words.split(' ').any(|word| RHYMING.contains(&word));
    match best.meaning {
        Meaning::Moves(_) if confidence >= TO_PLAY && !may_rhyme => return sure(&best.words, confidence),
        Meaning::Command(command) if confidence >= if command.is_query() { TO_ANSWER } else { TO_OBEY } => {
            return sure(&best.words, confidence);
        }
        // As between "thirty seconds" and "thirteen seconds".
        Meaning::Command(command) if command.is_answer() && some_command >= TO_PLAY => {
            return Verdict { heard: Some(Heard::Unclear), words: best.words, confidence };
        }
        Meaning::Near if talk < TO_SUGGEST && some_move < TO_SUGGEST => return sure(&best.words, confidence),
        Meaning::Command(command) if !command.is_answer() && talk < TO_SUGGEST && some_move < TO_SUGGEST => {
            return Verdict { heard: Some(Heard::Near(suggestion(&best.words))), words: best.words, confidence };
        }
        _ if 1.0 - some_move >= TO_IGNORE => return Verdict { heard: None, words: best.words, confidence: talk },
        _ => {}
    }
    // "Pawn a2" asks for that pawn's moves, which takes the certainty of a move.
    let is_sure_enough = |(probability, candidate): &&(f32, Candidate)| match candidate.meaning {
        Meaning::Illegal(request) if request.names_a_piece(&expectation.position).is_some() => *probability >= TO_PLAY,
        _ => total(is_illegal) >= TO_CALL_ILLEGAL,
    };
    if let Some((_, illegal)) = all(is_illegal).next().filter(is_sure_enough) {
        return sure(&illegal.words, total(is_illegal));
    }
    let likely = ranked.iter().filter(|(probability, _)| *probability >= TO_OFFER);
    let offers = likely.flat_map(|(_, candidate)| candidate.meaning.moves()).copied().unique().take(2).collect_vec();
    Verdict {
        heard: Some(if offers.is_empty() { Heard::Unclear } else { Heard::Unsure(offers) }),
        words: best.words,
        confidence,
    }
}
