//! What an utterance may have meant, and what speaks for each meaning.

use cyberchess_game::command::Command;
use cyberchess_game::words::Expectation;
use cyberchess_game::words::listening::{Spoken, spoken};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::meaning::Meaning;
use super::ranking::Ranking;
use super::{Evidence, addressee};
use crate::recogniser::Guess;

/// In nats. Beyond this the search has pruned, so the figure says nothing more.
const FAR_FROM_FREE: f32 = 24.0;
/// In nats. With a sentence so far ahead of every set phrase, PocketSphinx had nothing right to choose from.
const FAR_FROM_SET_PHRASES: f32 = 6.0;
const MOST_CANDIDATES: usize = 12;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, strum::VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Feature {
    // The kinds of meaning other than a legal move.
    Illegal,
    Guessed,
    Begun,
    Command,
    Stop,
    Query,
    /// A "yes" or a "no" to no question.
    IdleAnswer,
    Near,
    Remark,
    Missed,
    Talk,
    /// A kind of talk, when the words are no set phrase.
    EverydayTalk,
    EverydayRemark,
    EverydayMissed,
    EverydayIllegal,
    /// How far Moonshine puts a meaning behind its best, when the words are no set phrase.
    EverydayBehind,
    EverydayPhonesBehind,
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
    /// How many of its words name a piece or a square, and how many do not.
    Names,
    OtherWords,
    /// How many of the latter the transcript lacks, and how many of the transcript's it lacks.
    Unwritten,
    Unexplained,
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
    /// The gaps for each second, as a long sentence has more room for small misfits.
    TalkGapRate,
    TalkPhoneGapRate,
    /// How badly PocketSphinx's best phrase fits.
    TalkMisfit,
    MissedMisfit,
    /// What speaks for any kind of talk: how much there has just been, and how short this is.
    Company,
    Brevity,
    BrevityInCompany,
    /// The transcript is empty, ends with a piece or a square, has none at all, or is one that the decoder is sure of.
    NoWords,
    EndsWithName,
    NoName,
    SureWithoutName,
    /// How many words of the transcript name nothing.
    PlainWords,
    /// Some of those, times how much else is in the sound. Others' words spoil the fit of even the right phrase.
    DinIllegal,
    DinBegun,
    DinCommand,
    DinQuery,
    DinRemark,
    DinMissed,
    DinTalk,
    DinPlainWords,
    DinBehind,
    DinPhonesBehind,
    DinTalkGap,
    DinTalkPhoneGap,
}

impl Feature {
    fn in_din(self) -> Option<Self> {
        Some(match self {
            Self::Illegal => Self::DinIllegal,
            Self::Begun => Self::DinBegun,
            Self::Command => Self::DinCommand,
            Self::Query => Self::DinQuery,
            Self::Remark => Self::DinRemark,
            Self::Missed => Self::DinMissed,
            Self::Talk => Self::DinTalk,
            Self::PlainWords => Self::DinPlainWords,
            Self::BehindRoot => Self::DinBehind,
            Self::PhonesBehindRoot => Self::DinPhonesBehind,
            Self::TalkGapRoot => Self::DinTalkGap,
            Self::TalkPhoneGapRoot => Self::DinTalkPhoneGap,
            _ => return None,
        })
    }
}

#[derive(Clone, Debug)]
pub struct Candidate {
    pub meaning: Meaning,
    pub words: String,
    pub features: Vec<(Feature, f32)>,
}

impl Candidate {
    /// Whether both the phones and the decoder put something else first.
    pub fn is_nobodys_first_choice(&self) -> bool {
        let is_behind = |by| self.features.iter().any(|(feature, value)| *feature == by && *value > 0.0);
        is_behind(Feature::Behind) && is_behind(Feature::PhonesBehind)
    }
}

pub fn candidates(evidence: &Evidence, expectation: &Expectation) -> Vec<Candidate> {
    let Evidence { seconds, signal, sphinx, moonshine, .. } = evidence;
    let text = moonshine.as_ref().and_then(|readings| readings.text.as_ref());
    let free = text.and_then(|text| text.free.as_ref());
    let guided = text.map(|text| Ranking::of(text, expectation)).unwrap_or_default();
    let best = guided.best_request();
    // Moonshine's own words are mostly no command even where one was said, so they count only if they are one.
    let own_request = Ranking::default().with_everyday(free.cloned(), expectation);
    let neural = if own_request.best_request().is_some() { guided.merged(&own_request) } else { guided };
    let best = own_request.best_request().or(best);
    let set_phrases = moonshine.as_ref().map(|readings| Ranking::of(&readings.phones, expectation)).unwrap_or_default();
    let sentences = moonshine.as_ref().map_or(&[][..], |readings| &readings.sentences);
    let phonetic = set_phrases.with_sentences(sentences, expectation);
    let lead = phonetic.0.first().map_or(0.0, |(_, best)| best.score - set_phrases.best_request().unwrap_or(f32::MIN));
    let everyday = (lead / FAR_FROM_SET_PHRASES).clamp(0.0, 1.0);
    let chosen =
        |guesses: &[Guess]| guesses.first().map(|guess| (Meaning::of(&guess.words, expectation), guess.clone()));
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
        let by_sphinx = [
            (Feature::SphinxExpected, f32::from(is(&expected))),
            (Feature::SphinxExpectedOutdone, f32::from(is(&expected) && !is(&wider)) * outdone),
            (if illegal { Feature::SphinxWiderIllegal } else { Feature::SphinxWider }, f32::from(is(&wider))),
            (Feature::SphinxWiderIllegalLead, f32::from(illegal && is(&wider)) * outdone),
            (Feature::SphinxWordsApart, apart as f32),
        ];
        let mut features = by_sphinx.map(|(feature, value)| (feature, value * (1.0 - everyday))).to_vec();
        features.push((Feature::OneWord, f32::from(!guess.words.contains(' '))));
        // The decoder cannot write a new name, least of all one that is spelt.
        features.extend(wording(&guess.words, free.filter(|_| !is_a_new_name(meaning, expectation))));
        match meaning {
            Meaning::Illegal(_) => features.extend([(Feature::Illegal, 1.0), (Feature::EverydayIllegal, everyday)]),
            Meaning::Remark => features.extend([(Feature::Remark, 1.0), (Feature::EverydayRemark, everyday)]),
            // That is as likely as a move is at other times.
            Meaning::Command(command) if expectation.calls_for(*command) => {}
            Meaning::Command(command) if command.is_answer() && !expectation.allows(*command) => {
                features.push((Feature::IdleAnswer, 1.0));
            }
            Meaning::Command(Command::Stop) if !guess.words.contains(' ') => features.push((Feature::Stop, 1.0)),
            Meaning::Command(command) if command.is_query() => features.push((Feature::Query, 1.0)),
            Meaning::Command(_) | Meaning::Several(_) => features.push((Feature::Command, 1.0)),
            Meaning::Guessed(_) => features.push((Feature::Guessed, 1.0)),
            Meaning::Begun(_) => features.push((Feature::Begun, 1.0)),
            Meaning::Near => features.push((Feature::Near, 1.0)),
            Meaning::Moves(_) | Meaning::Missed | Meaning::Talk => {}
        }
        if text.is_some() {
            let by_text = neural.behind(meaning);
            features.extend([(Feature::Behind, by_text / 3.0), (Feature::BehindRoot, by_text.sqrt())]);
            features.push((Feature::EverydayBehind, everyday * by_text / 3.0));
        }
        if moonshine.is_some() {
            // The phones were trained on few numbers above eight. They can tell that one was said, and the text which.
            let any_number = phonetic.0.iter().map(|(known, _)| known).find(|known| known.is_number());
            let by_phones = match any_number.filter(|_| meaning.is_number()) {
                Some(number) if text.is_some() => phonetic.behind(number) + neural.behind(meaning),
                number => phonetic.behind(number.unwrap_or(meaning)),
            };
            features.extend([(Feature::PhonesBehind, by_phones / 3.0), (Feature::PhonesBehindRoot, by_phones.sqrt())]);
            features.push((Feature::EverydayPhonesBehind, everyday * by_phones / 3.0));
        }
        Candidate { meaning: meaning.clone(), words: guess.words.clone(), features }
    };
    let mut candidates = phonetic
        .0
        .iter()
        .take(MOST_CANDIDATES)
        .chain(&neural.0)
        .chain(&expected)
        .chain(&wider)
        .unique_by(|(meaning, _)| meaning)
        .filter(|(meaning, guess)| {
            !is_a_bare_new_name(meaning, guess, expectation) || own_request.find(meaning).is_some()
        })
        .map(phrase)
        .collect_vec();

    let mut talk = vec![
        (Feature::Talk, 1.0),
        (Feature::EverydayTalk, everyday),
        (Feature::TalkSeconds, seconds.min(4.0) - 2.0),
        (Feature::TalkMisfit, least_misfit - 4.0),
    ];
    let mut missed =
        vec![(Feature::Missed, 1.0), (Feature::EverydayMissed, everyday), (Feature::MissedMisfit, least_misfit - 4.0)];
    if let Some(free) = free {
        let gap = best.map_or(FAR_FROM_FREE, |best| (free.score - best).clamp(0.0, FAR_FROM_FREE));
        let doubt = (-free.score / seconds).min(6.0) / 2.0;
        talk.extend([
            (Feature::TalkGap, gap / 6.0),
            (Feature::TalkGapRoot, gap.sqrt()),
            (Feature::TalkFreeDoubt, doubt),
            (Feature::TalkGapRate, gap / seconds / 4.0),
        ]);
        missed.push((Feature::MissedGapRoot, gap.sqrt()));
    }
    if moonshine.is_some() {
        let phone_gap = phonetic.best_request().map_or(FAR_FROM_FREE, |score| (-score).clamp(0.0, 2.0 * FAR_FROM_FREE));
        talk.push((Feature::TalkPhoneGapRate, phone_gap / seconds / 8.0));
        talk.extend([(Feature::TalkPhoneGap, phone_gap / 12.0), (Feature::TalkPhoneGapRoot, phone_gap.sqrt() / 2.0)]);
        missed.push((Feature::MissedPhoneGapRoot, phone_gap.sqrt() / 2.0));
    }
    let words = free.map(|free| free.words.clone()).unwrap_or_default();
    candidates.push(Candidate { meaning: Meaning::Missed, words: words.clone(), features: missed });
    candidates.push(Candidate { meaning: Meaning::Talk, words, features: talk });
    let of_talk = addressee::signs_of_talk(evidence);
    for Candidate { meaning, features, .. } in &mut candidates {
        features.extend(of_talk.iter().filter(|_| meaning.is_talk()));
        let in_din = features.iter().filter_map(|(feature, value)| Some((feature.in_din()?, value * signal.din())));
        features.extend(in_din.collect_vec());
    }
    candidates
}

/// What a phrase is made of, and how that differs from the transcript.
fn wording(words: &str, transcript: Option<&Guess>) -> Vec<(Feature, f32)> {
    let is_a_name = |word: &Spoken| *word == Spoken::Name;
    let split = |text: &str| spoken(text).into_iter().filter(|word| *word != Spoken::Mark).partition(is_a_name);
    let size = |count: usize| (count.min(9) as f32).sqrt();
    let (names, others): (Vec<_>, Vec<_>) = split(words);
    let mut features = vec![(Feature::Names, size(names.len())), (Feature::OtherWords, size(others.len()))];
    if let Some((_, written)) = transcript.map(|transcript| split(&transcript.words)) {
        let lacking = |from: &[Spoken], within: &[Spoken]| size(from.iter().filter(|it| !within.contains(it)).count());
        features.push((Feature::Unwritten, lacking(&others, &written)));
        features.push((Feature::Unexplained, lacking(&written, &others)));
    }
    features
}

fn is_a_new_name(meaning: &Meaning, expectation: &Expectation) -> bool {
    matches!(meaning, Meaning::Command(Command::Name(_, name)) if !expectation.names.contains(name))
}

/// "This is Greg" or "this is o d l", of a player who is not known. Talk such as "this is great" sounds too much like
/// these, so they count only where Moonshine's free reading agrees.
fn is_a_bare_new_name(meaning: &Meaning, guess: &Guess, expectation: &Expectation) -> bool {
    is_a_new_name(meaning, expectation)
        && guess
            .words
            .strip_prefix("this is ")
            .is_some_and(|name| !name.contains(' ') || name.split(' ').all(|word| word.len() == 1))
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
