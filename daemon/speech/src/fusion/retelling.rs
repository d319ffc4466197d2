//! A second opinion on a long sentence, from the search that follows Moonshine's transcript.
//!
//! The fitted weights take a long sentence for talk, as most are. It counts after all if the transcript and the phones
//! together make a command of it, with every word accounted for. And a sentence that the weights take for a move or a
//! command is doubted if both have a word such as "maybe" in it.

use cyberchess_game::command::Command;
use cyberchess_game::io::Heard;
use cyberchess_game::words::listening::{Spoken, sounds_like_a_report, spoken};
use cyberchess_game::words::{Doubt, Expectation, Understanding};
use itertools::Itertools;

use super::Evidence;
use super::decision::Odds;
use super::meaning::Meaning;
use super::rhymes;
use crate::Verdict;
use crate::moonshine::{Readings, Sentence};

const FEWEST_WORDS: usize = 4;
/// So many words are a sentence, and no mumble.
const MANY_WORDS: usize = 6;
// In nats.
/// How badly the phones may fit, for each second.
const MOST_MISFIT: f32 = 5.0;
/// How unsure of a transcript the decoder may be, for each second, for it to count against the phones.
const MOST_DOUBT: f32 = 1.0;
/// How far the command may be behind words that make none, such as "goes up to" for "goes up two": in all, and by sound.
const MOST_BEHIND: f32 = 4.5;
const MOST_BEHIND_BY_SOUND: f32 = 1.5;
/// How far a move must be ahead of any other to be played, and a command to be obeyed.
const LEAD_TO_PLAY: f32 = 3.0;
const LEAD_TO_OBEY: f32 = 1.0;
// Probabilities by the weights.
/// With this much, their words need not follow the transcript.
const TO_STAND_ALONE: f32 = 0.65;
/// With less, a long command must be in the transcript.
const TO_NEED_NO_TRANSCRIPT: f32 = 0.8;
/// With this much, another move is a rival.
const TO_DISPUTE: f32 = 0.03;
/// With less for talk, a hedge that the phones do not need leaves the offer standing.
const HARDLY_TALK: f32 = 0.1;
/// With this much for talk, a command may have no word that the transcript lacks.
const SURELY_TALK: f32 = 0.8;
/// With this much, a last "two" may be the "to" of a beginning.
const TO_WAIT: f32 = 0.2;

/// `first` is the verdict by the weights.
pub fn reconsider(first: Verdict, odds: &Odds, evidence: &Evidence, expectation: &Expectation) -> Verdict {
    let verdict = retold(first, odds, evidence, expectation);
    if verdict.command().is_some() && sounds_like_a_report(&verdict.words) { withheld(verdict) } else { verdict }
}

fn retold(first: Verdict, odds: &Odds, evidence: &Evidence, expectation: &Expectation) -> Verdict {
    let Some(readings) = &evidence.moonshine else { return first };
    let is_worth_it = |best: &&Sentence| {
        best.words.split(' ').count() >= FEWEST_WORDS && -best.score <= MOST_MISFIT * evidence.seconds
    };
    let Some(best) = readings.retold.first().filter(is_worth_it) else { return first };
    if first.command().is_some() && !matches!(Meaning::of(&first.words, expectation), Meaning::Illegal(_)) {
        let is_a_guess = first.moves.is_empty()
            && first.confidence < TO_NEED_NO_TRANSCRIPT
            && first.words.split(' ').count() >= MANY_WORDS
            && !Meaning::of(&first.words, expectation).is_name()
            && !evidence.has_written(&first.words);
        return if is_a_guess { withheld(first) } else { doubted(first, odds, evidence, best) };
    }
    let requests = requests(readings, best, expectation);
    let is_close = |own: &Sentence| own.weight() > best.weight() - MOST_BEHIND && sounds_as_good(own.score, best.score);
    let Some((meaning, sentence)) = requests.first().filter(|(_, own)| is_close(own)) else {
        return without_a_request(first, odds, evidence, best, expectation);
    };
    let says_little_more = sentence.words.split(' ').count() <= first.words.split(' ').count() + 1;
    if is_a_set_phrase(&sentence.words, readings) || (says_little_more && is_a_set_phrase(&first.words, readings)) {
        return first;
    }
    let lead = requests.get(1).map_or(f32::INFINITY, |(_, rival)| sentence.weight() - rival.weight());
    let needed = if matches!(meaning, Meaning::Command(_)) { LEAD_TO_OBEY } else { LEAD_TO_PLAY };
    let words = sentence.words.clone();
    match meaning {
        Meaning::Guessed(_) if first.heard.is_none() => first,
        Meaning::Command(_) if odds.total(Meaning::is_talk) > SURELY_TALK && !evidence.has_written(&words) => first,
        Meaning::Moves(_) | Meaning::Guessed(_)
            if lead < needed
                || is_disputed(meaning, &first, odds)
                || rhymes::has_a_commoner_rival(&words, expectation) =>
        {
            let offers = requests.iter().flat_map(|(meaning, _)| meaning.moves()).copied();
            let moves = offers.interleave(odds.moves().map(|(chosen, _)| chosen)).unique().take(2).collect_vec();
            Verdict { heard: Some(Heard::Unsure(moves.clone())), words, moves, ..first }
        }
        _ if lead < needed => first,
        _ => reworded(first, &words, expectation),
    }
}

fn reworded(Verdict { confidence, begun, .. }: Verdict, words: &str, expectation: &Expectation) -> Verdict {
    Verdict { confidence, begun, ..Verdict::on_words(words, expectation) }
}

/// The retellings that ask for something, and could matter. Each meaning comes once, the best first.
fn requests<'a>(readings: &'a Readings, best: &Sentence, expectation: &Expectation) -> Vec<(Meaning, &'a Sentence)> {
    let is_a_request = |(meaning, _): &(Meaning, &Sentence)| match meaning {
        Meaning::Command(command) => expectation.allows(*command) && !meaning.is_name(),
        other => matches!(other, Meaning::Moves(_) | Meaning::Guessed(_) | Meaning::Several(_)),
    };
    let near = readings.retold.iter().take_while(|own| own.weight() > best.weight() - MOST_BEHIND - LEAD_TO_PLAY);
    let meanings = near.map(|sentence| (Meaning::of(&sentence.words, expectation), sentence));
    meanings.filter(is_a_request).unique_by(|(meaning, _)| meaning.clone()).collect()
}

/// The weights were fitted to those, so their doubts about one stand.
fn is_a_set_phrase(words: &str, readings: &Readings) -> bool {
    readings.phones.expected.iter().chain(&readings.phones.wider).any(|phrase| phrase.words == words)
}

fn sounds_as_good(fit: f32, other: f32) -> bool {
    fit > other - MOST_BEHIND_BY_SOUND
}

/// Whether the weights leave room for a beginning or another move, or would offer another first as people play it more.
fn is_disputed(meaning: &Meaning, first: &Verdict, odds: &Odds) -> bool {
    let is_another = |chosen: &_| !meaning.moves().contains(chosen);
    odds.total(Meaning::is_begun) >= TO_WAIT
        || odds.moves().any(|(chosen, probability)| is_another(&chosen) && probability >= TO_DISPUTE)
        || matches!(&first.heard, Some(Heard::Unsure(offers)) if offers.first().is_some_and(is_another))
}

/// The transcript may be what is wrong, as with "once square". Or it may have an offer in it that is worth a question.
fn without_a_request(
    first: Verdict,
    odds: &Odds,
    evidence: &Evidence,
    best: &Sentence,
    expectation: &Expectation,
) -> Verdict {
    let meaning = Meaning::of(&first.words, expectation);
    let fits = evidence.fit_of(&first.words).is_some_and(|own| sounds_as_good(own, best.score));
    let stands_alone = matches!(meaning, Meaning::Moves(_))
        && fits
        && !evidence.moonshine.as_ref().is_some_and(|readings| is_a_set_phrase(&first.words, readings))
        && first.confidence >= TO_STAND_ALONE
        && !is_disputed(&meaning, &first, odds);
    let retold = Verdict::on_words(&best.words, expectation);
    match &retold.heard {
        _ if stands_alone && hedges(&best.words).is_empty() => reworded(first.clone(), &first.words, expectation),
        Some(Heard::Said(Understanding::Partly(Doubt { guess: Some(guess), .. }))) if guess.is_an_offer() => {
            reworded(first, &best.words, expectation)
        }
        _ => doubted(first, odds, evidence, best),
    }
}

/// If the retelling has a hedge that the verdict's words lack, it is not acted on. After a clear hedge, no offer is made.
fn doubted(verdict: Verdict, odds: &Odds, evidence: &Evidence, retold: &Sentence) -> Verdict {
    // A mumbled move can be transcribed as anything, such as "see if three" for "c3".
    let fits = evidence.fit_of(&verdict.words).is_none_or(|own| sounds_as_good(retold.score, own));
    let is_a_long_command = verdict.moves.is_empty() && verdict.words.split(' ').count() >= MANY_WORDS;
    if !fits && !is_a_long_command && evidence.transcripts_doubt() > MOST_DOUBT {
        return verdict;
    }
    let (all, accounted_for) = (hedges(&retold.words), hedges(&verdict.words));
    let has_another = all.iter().any(|hedge| !accounted_for.contains(hedge));
    // The decoder writes "moved the knight" for "move the knight", which sound the same.
    let may_be_miswritten = has_another
        && odds.total(Meaning::is_talk) < HARDLY_TALK
        && evidence.fit_of(&verdict.words).is_some_and(|own| sounds_as_good(own, retold.score));
    match &verdict.heard {
        Some(Heard::Unsure(_)) if !all.is_empty() && !may_be_miswritten => Verdict { heard: None, ..verdict },
        _ if has_another => withheld(verdict),
        _ => verdict,
    }
}

/// A move is only offered, and a command is taken for talk. "Stop" counts among any words.
fn withheld(verdict: Verdict) -> Verdict {
    let heard = match verdict.command() {
        None | Some(Command::Stop) => return verdict,
        Some(Command::Move(_)) => verdict.moves.first().map(|likeliest| Heard::Unsure(vec![*likeliest])),
        Some(_) => None,
    };
    Verdict { heard, ..verdict }
}

fn hedges(words: &str) -> Vec<Spoken> {
    spoken(words).into_iter().filter(|word| matches!(word, Spoken::Hedge(_))).collect()
}
