//! A second opinion on a long sentence, from the search that follows Moonshine's transcript.
//!
//! The fitted weights take a long sentence for talk, as most are. It counts after all if the transcript and the phones
//! together make a command of it, with every word accounted for.

use cyberchess_game::io::Heard;
use cyberchess_game::words::Expectation;
use itertools::Itertools;

use super::Evidence;
use super::meaning::Meaning;
use crate::Verdict;
use crate::moonshine::Sentence;

const FEWEST_WORDS: usize = 4;
// In nats.
/// How badly the phones may fit, for each second.
const MOST_MISFIT: f32 = 5.0;
/// How far the command may be behind words that make none, such as "to" for "two".
const MOST_BEHIND: f32 = 1.5;
/// How far a move must be ahead of any other to be played, and a command to be obeyed.
const LEAD_TO_PLAY: f32 = 3.0;
const LEAD_TO_OBEY: f32 = 1.0;

/// `first` is the verdict by the weights.
pub fn reconsider(first: Verdict, evidence: &Evidence, expectation: &Expectation) -> Verdict {
    let sentences = evidence.moonshine.as_ref().map_or(&[][..], |readings| &readings.retold);
    let is_worth_it = |best: &&Sentence| {
        best.words.split(' ').count() >= FEWEST_WORDS && -best.score <= MOST_MISFIT * evidence.seconds
    };
    let Some(best) = sentences.first().filter(is_worth_it) else { return first };
    let is_a_request = |(meaning, _): &(Meaning, &Sentence)| match meaning {
        Meaning::Command(command) => expectation.allows(*command) && !meaning.is_name(),
        other => matches!(other, Meaning::Moves(_) | Meaning::Several(_)),
    };
    let near = sentences.iter().take_while(|sentence| sentence.weight() > best.weight() - MOST_BEHIND - LEAD_TO_PLAY);
    let meanings = near.map(|sentence| (Meaning::of(&sentence.words, expectation), sentence));
    let requests = meanings.filter(is_a_request).unique_by(|(meaning, _)| meaning.clone()).collect_vec();
    let Some((meaning, sentence)) = requests.first().filter(|(_, own)| own.weight() > best.weight() - MOST_BEHIND)
    else {
        return first;
    };
    let lead = requests.get(1).map_or(f32::INFINITY, |(_, rival)| sentence.weight() - rival.weight());
    let is_settled =
        first.command().is_some() && !matches!(Meaning::of(&first.words, expectation), Meaning::Illegal(_));
    let is_disputed = first.rivals.first().is_some_and(|rival| !meaning.moves().contains(&rival.chosen));
    let needed = if matches!(meaning, Meaning::Command(_)) { LEAD_TO_OBEY } else { LEAD_TO_PLAY };
    let words = sentence.words.clone();
    match meaning {
        _ if is_settled => first,
        Meaning::Moves(_) if lead < needed || (is_disputed && first.heard.is_some()) => {
            let offers = requests.iter().flat_map(|(meaning, _)| meaning.moves()).copied();
            let offers = offers.chain(first.rivals.iter().map(|rival| rival.chosen)).unique().take(2).collect();
            Verdict { heard: Some(Heard::Unsure(offers)), words, ..first }
        }
        _ if lead < needed => first,
        _ => Verdict { heard: Verdict::on_words(&words, expectation).heard, words, ..first },
    }
}
