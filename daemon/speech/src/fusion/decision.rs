//! Play, ask, have it restated, or let it pass. A wrong move costs far more than a question.

use cyberchess_game::io::Heard;
use cyberchess_game::words;
use itertools::Itertools;
use shakmaty::Chess;

use super::candidates::{Candidate, Meaning, candidates};
use super::{Evidence, Weights};
use crate::Verdict;

// The probability that each outcome needs.
const TO_PLAY: f32 = 0.9;
/// Any command that does harm is confirmed.
const TO_OBEY: f32 = 0.7;
const TO_CALL_ILLEGAL: f32 = 0.9;
const TO_IGNORE: f32 = 0.6;
const TO_OFFER: f32 = 0.005;

const RHYMING: [&str; 5] = ["b", "c", "d", "e", "g"];

pub fn decide(evidence: &Evidence, position: &Chess, weights: &Weights) -> Verdict {
    let candidates = candidates(evidence, position);
    let ranked = weights
        .probabilities(&candidates)
        .into_iter()
        .zip(candidates)
        .sorted_by(|a, b| b.0.total_cmp(&a.0))
        .collect_vec();
    let all = |is: fn(&Meaning) -> bool| ranked.iter().filter(move |(_, candidate)| is(&candidate.meaning));
    let total = |is| all(is).map(|(probability, _)| probability).sum::<f32>();
    let is_illegal = |meaning: &Meaning| matches!(meaning, Meaning::Illegal(_));
    let talk = total(|meaning| *meaning == Meaning::Talk);
    let some_command = total(|meaning| matches!(meaning, Meaning::Command(_)));
    let sure = |words: &String, confidence| Verdict {
        heard: words::parse(words).map(Heard::Sure),
        words: words.clone(),
        confidence,
    };

    let (confidence, best) = ranked[0].clone();
    // PocketSphinx alone is as sure of a wrong one of these letters as of the right one.
    let may_rhyme = evidence.moonshine.is_none() && best.words.split(' ').any(|word| RHYMING.contains(&word));
    match best.meaning {
        Meaning::Moves(_) if confidence >= TO_PLAY && !may_rhyme => return sure(&best.words, confidence),
        Meaning::Command(_) if confidence >= TO_OBEY => return sure(&best.words, confidence),
        // As between "thirty seconds" and "thirteen seconds".
        _ if some_command >= TO_PLAY => return Verdict { heard: Some(Heard::Unclear), words: best.words, confidence },
        _ if talk + some_command >= TO_IGNORE => return Verdict { heard: None, words: best.words, confidence: talk },
        _ => {}
    }
    // "Pawn a2" asks for that pawn's moves, which takes the certainty of a move.
    let is_sure_enough = |(probability, candidate): &&(f32, Candidate)| match candidate.meaning {
        Meaning::Illegal(request) if request.names_a_piece(position).is_some() => *probability >= TO_PLAY,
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
