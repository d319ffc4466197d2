//! What an utterance may have meant, and what speaks for each meaning.

use cyberchess_game::rules::{MoveRequest, Resolution};
use cyberchess_game::words::{self, Command};
use itertools::Itertools;
use serde::{Deserialize, Serialize};
use shakmaty::{Chess, Move};

use super::Evidence;
use crate::recogniser::{Guess, Reading};

// In nats. Beyond these the search has pruned, so the figures say nothing more.
const FAR_BEHIND: f32 = 12.0;
const FAR_FROM_FREE: f32 = 24.0;
const MOST_CANDIDATES: usize = 12;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Meaning {
    /// One legal move, or the few that the words leave open.
    Moves(Vec<Move>),
    /// Legal moves that the words only hint at, which are never played unasked.
    Guessed(Vec<Move>),
    Illegal(MoveRequest),
    Command(Command),
    /// A move that neither recogniser came up with.
    Missed,
    Talk,
}

impl Meaning {
    fn of(words: &str, position: &Chess) -> Option<Self> {
        Some(match words::parse(words)? {
            Command::Move(request) => match request.resolve(position) {
                Resolution::Legal(chosen) => Self::Moves(vec![chosen]),
                Resolution::Ambiguous(moves) | Resolution::NeedsPromotion(moves) => Self::Moves(moves),
                Resolution::Illegal(_) if let captures @ [_, ..] = &request.unsaid_captures(position)[..] => {
                    Self::Guessed(captures.to_vec())
                }
                Resolution::Illegal(_) => Self::Illegal(request),
            },
            command => Self::Command(command),
        })
    }

    pub fn moves(&self) -> &[Move] {
        if let Self::Moves(moves) | Self::Guessed(moves) = self { moves } else { &[] }
    }

    fn is_number(&self) -> bool {
        matches!(self, Self::Command(Command::Number(..)))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Feature {
    // The kinds of meaning other than a legal move.
    Illegal,
    Command,
    Missed,
    Talk,
    /// How far Moonshine puts this meaning behind its best, and the root of that.
    Behind,
    BehindRoot,
    /// The same by the phones.
    PhonesBehind,
    PhonesBehindRoot,
    /// PocketSphinx chose it among the expected phrases.
    SphinxExpected,
    /// The same, times how much better something else fitted among all phrases.
    SphinxExpectedOutdone,
    /// PocketSphinx chose it among all phrases.
    SphinxWider,
    SphinxWiderIllegal,
    SphinxWiderIllegalLead,
    /// How many words it differs by from that choice.
    SphinxWordsApart,
    /// It is a single word, which any noise fits more easily.
    OneWord,
    /// How far the best phrase is behind Moonshine's free reading, and the root of that.
    TalkGap,
    TalkGapRoot,
    MissedGapRoot,
    /// The same by the phones.
    TalkPhoneGap,
    TalkPhoneGapRoot,
    MissedPhoneGapRoot,
    /// How unsure that free reading is of itself, per second. Mumbled moves are; plain talk is not.
    TalkFreeDoubt,
    TalkSeconds,
    /// How badly PocketSphinx's best phrase fits.
    TalkMisfit,
    MissedMisfit,
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub meaning: Meaning,
    pub words: String,
    pub features: Vec<(Feature, f32)>,
}

/// Each of a reading's meanings with its best words and the summed probability of all its spellings, the best first.
fn meanings(reading: &Reading, position: &Chess) -> Vec<(Meaning, Guess)> {
    // A phrase that is in both grammars was found twice.
    let guesses =
        reading.expected.iter().chain(&reading.wider).unique_by(|guess| (&guess.words, guess.score.to_bits()));
    let mut meanings: Vec<(Meaning, Guess)> = Vec::new();
    for guess in guesses.sorted_by(|a, b| b.score.total_cmp(&a.score)).take(60) {
        let Some(meaning) = Meaning::of(&guess.words, position) else { continue };
        match meanings.iter_mut().find(|(known, _)| *known == meaning) {
            Some((_, best)) => best.score += (guess.score - best.score).exp().ln_1p(),
            None => meanings.push((meaning, guess.clone())),
        }
    }
    meanings.sort_by(|a, b| b.1.score.total_cmp(&a.1.score));
    meanings
}

pub fn candidates(evidence: &Evidence, position: &Chess) -> Vec<Candidate> {
    let Evidence { seconds, sphinx, moonshine } = evidence;
    let text = moonshine.as_ref().and_then(|readings| readings.text.as_ref());
    let neural = text.map(|text| meanings(text, position)).unwrap_or_default();
    let phonetic = moonshine.as_ref().map(|readings| meanings(&readings.phones, position)).unwrap_or_default();
    let best = neural.first().map(|(_, guess)| guess.score);
    let chosen = |guesses: &[Guess]| {
        guesses.first().and_then(|guess| Some((Meaning::of(&guess.words, position)?, guess.clone())))
    };
    let (expected, wider) = (chosen(&sphinx.expected), chosen(&sphinx.wider));
    // In hundreds of nats a second.
    let misfit = |choice: &Option<(Meaning, Guess)>| {
        choice.as_ref().map_or(7.0, |(_, guess)| (-guess.score / seconds / 100.0).min(7.0))
    };
    let (outdone, least_misfit) =
        ((misfit(&expected) - misfit(&wider)).clamp(-0.5, 1.5), misfit(&expected).min(misfit(&wider)));

    let phrase = |(meaning, guess): &(Meaning, Guess)| {
        let is = |choice: &Option<(Meaning, Guess)>| choice.as_ref().is_some_and(|(chosen, _)| chosen == meaning);
        let illegal = matches!(meaning, Meaning::Illegal(_));
        let apart = wider
            .as_ref()
            .filter(|_| !is(&wider))
            .map_or(0, |(_, other)| words_apart(&guess.words, &other.words).min(3));
        let mut features = vec![
            (Feature::Illegal, f32::from(illegal)),
            (Feature::Command, f32::from(matches!(meaning, Meaning::Command(_)))),
            (Feature::SphinxExpected, f32::from(is(&expected))),
            (Feature::SphinxExpectedOutdone, f32::from(is(&expected) && !is(&wider)) * outdone),
            (if illegal { Feature::SphinxWiderIllegal } else { Feature::SphinxWider }, f32::from(is(&wider))),
            (Feature::SphinxWiderIllegalLead, f32::from(illegal && is(&wider)) * outdone),
            (Feature::SphinxWordsApart, apart as f32),
            (Feature::OneWord, f32::from(!guess.words.contains(' '))),
        ];
        if text.is_some() {
            let by_text = behind(meaning, &neural);
            features.extend([(Feature::Behind, by_text / 3.0), (Feature::BehindRoot, by_text.sqrt())]);
        }
        if moonshine.is_some() {
            // The phones were trained on no number above eight. They can tell that one was said, but not which.
            let any_number = phonetic.iter().map(|(known, _)| known).find(|known| known.is_number());
            let by_phones = behind(any_number.filter(|_| meaning.is_number()).unwrap_or(meaning), &phonetic);
            features.extend([(Feature::PhonesBehind, by_phones / 3.0), (Feature::PhonesBehindRoot, by_phones.sqrt())]);
        }
        Candidate { meaning: meaning.clone(), words: guess.words.clone(), features }
    };
    let mut candidates = phonetic
        .iter()
        .take(MOST_CANDIDATES)
        .chain(&neural)
        .chain(&expected)
        .chain(&wider)
        .unique_by(|(meaning, _)| meaning)
        .map(phrase)
        .collect_vec();

    let mut talk = vec![
        (Feature::Talk, 1.0),
        (Feature::TalkSeconds, seconds.min(4.0) - 2.0),
        (Feature::TalkMisfit, least_misfit - 4.0),
    ];
    let mut missed = vec![(Feature::Missed, 1.0), (Feature::MissedMisfit, least_misfit - 4.0)];
    let free = text.and_then(|text| text.free.as_ref());
    if let Some(free) = free {
        let gap = best.map_or(FAR_FROM_FREE, |best| (free.score - best).clamp(0.0, FAR_FROM_FREE));
        let doubt = (-free.score / seconds).min(6.0) / 2.0;
        talk.extend([
            (Feature::TalkGap, gap / 6.0),
            (Feature::TalkGapRoot, gap.sqrt()),
            (Feature::TalkFreeDoubt, doubt),
        ]);
        missed.push((Feature::MissedGapRoot, gap.sqrt()));
    }
    if moonshine.is_some() {
        let phone_gap =
            phonetic.first().map_or(FAR_FROM_FREE, |(_, guess)| (-guess.score).clamp(0.0, 2.0 * FAR_FROM_FREE));
        talk.extend([(Feature::TalkPhoneGap, phone_gap / 12.0), (Feature::TalkPhoneGapRoot, phone_gap.sqrt() / 2.0)]);
        missed.push((Feature::MissedPhoneGapRoot, phone_gap.sqrt() / 2.0));
    }
    let words = free.map(|free| free.words.clone()).unwrap_or_default();
    candidates.push(Candidate { meaning: Meaning::Missed, words: words.clone(), features: missed });
    candidates.push(Candidate { meaning: Meaning::Talk, words, features: talk });
    candidates
}

/// How far a meaning is behind the first of some that are ranked.
fn behind(meaning: &Meaning, ranked: &[(Meaning, Guess)]) -> f32 {
    let found = ranked.iter().find(|(known, _)| known == meaning);
    found.map_or(FAR_BEHIND, |(_, guess)| (ranked[0].1.score - guess.score).min(FAR_BEHIND))
}

/// The words of the longer phrase that the other lacks.
fn words_apart(one: &str, other: &str) -> usize {
    let lacking = |from: &str, within: &str| {
        let mut spare = within.split(' ').counts();
        from.split(' ')
            .filter(|word| spare.get_mut(word).filter(|left| **left > 0).map(|left| *left -= 1).is_none())
            .count()
    };
    lacking(one, other).max(lacking(other, one))
}
