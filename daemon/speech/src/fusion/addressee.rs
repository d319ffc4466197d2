//! Is this meant for the board? The weights learn the signs of talk, and the board speaks up only where they are few.

use cyberchess_game::command::Command;
use cyberchess_game::io::Heard;
use cyberchess_game::words::listening::{Spoken, hails, spoken};
use cyberchess_game::words::{Doubt, Expectation, Understanding, suggestion};

use super::Evidence;
use super::candidates::Feature;
use super::decision::Odds;
use super::meaning::Meaning;
use crate::Verdict;

// The most probability of talk at which the board speaks up.
const TO_ASK: f32 = 0.25;
/// Talk seldom comes out as a whole illegal move.
const TO_REFUSE: f32 = 0.45;
const TO_ASK_ABOUT_A_SPEECH: f32 = 0.15;
const TO_STOP_WHILE_IDLE: f32 = 0.15;
const TO_OBEY_IN_CONVERSATION: f32 = 0.05;
/// With more company than this, a "yes" or a "no" to no question is said to someone else.
const LITTLE_COMPANY: f32 = 0.3;
/// In seconds. Few moves take longer.
const SPEECH: f32 = 3.0;
/// A request with this probability is what talk is taken for, if that turns out to be meant for the board.
const TO_REMEMBER: f32 = 0.03;
/// The decoder often miswrites "hey board", so any reading with this probability may have it.
const TO_BE_HAILED: f32 = 0.05;
/// A command of one word needs more, as any noise that comes twice sounds a little like one.
const TO_REMEMBER_ONE_WORD: f32 = 0.3;
/// In seconds, with the quiet at its ends. Anything shorter may be an "okay" or an "mhm".
const BRIEF: f32 = 1.6;

/// None of these tells a recorded voice from a synthesised one.
pub fn signs_of_talk(evidence: &Evidence) -> Vec<(Feature, f32)> {
    let brevity = (2.0 * (BRIEF - evidence.seconds)).clamp(0.0, 2.0);
    let mut signs = vec![
        (Feature::Company, 2.0 * evidence.company),
        (Feature::Brevity, brevity),
        (Feature::BrevityInCompany, brevity * evidence.company),
    ];
    if let Some(transcript) = evidence.transcript() {
        let mut words = spoken(&transcript.words);
        words.retain(|word| *word != Spoken::Mark);
        let has_no_name = !words.is_empty() && !words.contains(&Spoken::Name);
        signs.extend([
            (Feature::NoWords, f32::from(words.is_empty())),
            (Feature::EndsWithName, f32::from(words.last() == Some(&Spoken::Name))),
            (Feature::PlainWords, (words.iter().filter(|word| **word != Spoken::Name).count().min(16) as f32).sqrt()),
            (Feature::NoName, f32::from(has_no_name)),
            (Feature::SureWithoutName, 2.0 * f32::from(has_no_name) * (transcript.score / 2.0).exp()),
        ]);
    }
    signs
}

/// Lets a doubtful verdict pass as talk, unless the board is called by name.
pub fn keep_out_of_talk(verdict: Verdict, odds: &Odds, evidence: &Evidence, expectation: &Expectation) -> Verdict {
    let talk = odds.total(|meaning| meaning.is_talk() || *meaning == Meaning::Missed);
    if verdict.heard.is_some() && talk <= most_talk(&verdict, evidence, expectation) {
        return verdict;
    }
    let transcript = evidence.transcript().map(|transcript| transcript.words.clone());
    let likely = odds.0.iter().take_while(|(probability, _)| *probability >= TO_BE_HAILED);
    let is_hailed = likely.map(|(_, candidate)| &candidate.words).chain(&transcript).any(|words| hails(words));
    let by_phones = || Some(evidence.moonshine.as_ref()?.sentences.first()?.words.clone());
    let words = transcript.or_else(by_phones).unwrap_or_default();
    let if_meant = if_meant(odds, expectation);
    let ignored = Verdict { words, confidence: talk, begun: verdict.begun, if_meant, ..Verdict::default() };
    if is_hailed { ignored.taken_as_meant() } else { ignored }
}

/// The weights take most long sentences for talk, so one that is wholly a request needs no more, except in conversation.
fn most_talk(verdict: &Verdict, evidence: &Evidence, expectation: &Expectation) -> f32 {
    let in_company = |alone: f32| alone + (TO_OBEY_IN_CONVERSATION - alone) * evidence.company;
    let is_garbled = || verdict.words.contains(' ') && !evidence.has_written(&verdict.words);
    match verdict.command() {
        Some(Command::Move(_)) if verdict.moves.is_empty() => TO_REFUSE,
        _ if !verdict.is_a_request() && evidence.seconds > SPEECH => TO_ASK_ABOUT_A_SPEECH,
        _ if !verdict.is_a_request() => TO_ASK,
        Some(Command::Move(_)) => f32::INFINITY,
        // The phones make "stop kick king that able" of "stop kicking the table", and that would stop.
        Some(Command::Stop) if !expectation.awaits_a_stop() && is_garbled() => TO_OBEY_IN_CONVERSATION,
        Some(Command::Stop) if !expectation.awaits_a_stop() => in_company(TO_STOP_WHILE_IDLE),
        Some(command) if command == Command::Stop || expectation.calls_for(command) => f32::INFINITY,
        Some(command) if command.is_answer() && evidence.company > LITTLE_COMPANY => f32::NEG_INFINITY,
        _ => in_company(1.0),
    }
}

fn if_meant(odds: &Odds, expectation: &Expectation) -> Option<(String, Heard)> {
    let mut likely = odds.0.iter().filter(|(probability, _)| *probability >= TO_REMEMBER);
    likely.find_map(|(probability, candidate)| {
        let answer = match &candidate.meaning {
            Meaning::Moves(_) | Meaning::Guessed(_) => Heard::Unsure(odds.offers(&expectation.position)),
            Meaning::Illegal(_) => Heard::Unclear,
            Meaning::Command(_) if !candidate.words.contains(' ') && *probability < TO_REMEMBER_ONE_WORD => {
                return None;
            }
            Meaning::Command(command) if expectation.allows(*command) => {
                let suggestion = suggestion(&candidate.words, expectation);
                Heard::Said(Understanding::Partly(Doubt { unknown: Vec::new(), guess: None, suggestion }))
            }
            _ => return None,
        };
        Some((candidate.words.clone(), answer))
    })
}
