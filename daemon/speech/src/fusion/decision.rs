//! Play, ask, have it restated, suggest, or let it pass. A wrong move costs far more than a question.

use cyberchess_game::command::{Command, SideAct};
use cyberchess_game::io::Heard;
use cyberchess_game::words::Expectation;
use cyberchess_game::words::{Beginning, Doubt, Missing, Understanding, suggestion, understand};
use itertools::Itertools;
use shakmaty::{Chess, Move};

use super::Evidence;
use super::candidates::Candidate;
use super::habits::{HABITS, MOST_FAVOUR};
use super::meaning::Meaning;
use super::rhymes;
use crate::Verdict;

// The probability that each outcome needs.
const TO_PLAY: f32 = 0.9;
/// With a signal that is known to be poor, or a letter that Moonshine takes for one that rhymes.
const TO_PLAY_WARILY: f32 = 0.97;
/// Nearly every wrong move has the right one behind it, so one that is played leaves no more than this to other moves.
const MOST_FOR_OTHER_MOVES: f32 = 0.03;
/// Any command that does harm is confirmed.
const TO_OBEY: f32 = 0.7;
/// With so little for talk the board would speak up anyway, and the likeliest command serves better than "say it again".
const HARDLY_TALK: f32 = 0.25;
const TO_OBEY_IF_HARDLY_TALK: f32 = 0.6;
/// A needless stop costs a word, and a missed one may cost a finger.
const TO_STOP: f32 = 0.35;
/// A clock is read back, and can be chosen again.
const TO_TAKE_A_TIME: f32 = 0.5;
/// An answer to the wrong question does no harm. Nor does the wrong stored game, which is named and can be left.
const TO_ANSWER: f32 = 0.45;
/// Unless a move is lost by it, as between "king g8" and "can g8". With this much for a move, that is asked about.
const TO_SUSPECT_A_MOVE: f32 = 0.05;
/// That plays nothing, so it need only be likelier than not.
const TO_CALL_ILLEGAL: f32 = 0.5;
/// A beginning is so short that talk is always a close rival. If it were let pass, its square could move a pawn.
const TO_ASK_FOR_THE_REST: f32 = 0.35;
/// A single letter is heard in any scrap of talk.
const TO_ASK_AFTER_ONE_WORD: f32 = 0.6;
const TO_IGNORE: f32 = 0.6;
/// A command is suggested where neither talk nor a move has this much.
const TO_SUGGEST: f32 = 0.4;
const TO_OFFER: f32 = 0.005;

/// The candidates with their probabilities, the likeliest first.
pub struct Odds(pub Vec<(f32, Candidate)>);

impl Odds {
    pub fn total(&self, is: impl Fn(&Meaning) -> bool) -> f32 {
        self.0.iter().filter(|(_, candidate)| is(&candidate.meaning)).map(|(probability, _)| probability).sum()
    }

    /// The same with the moves weighed by how often people make them. Together they keep their share.
    fn by_habit(&self, position: &Chess, most_favour: f32) -> Self {
        let favour = |meaning: &Meaning| {
            let each = meaning.moves().iter().map(|chosen| HABITS.favour(*chosen, position));
            each.reduce(f32::max).map(|favour| favour.clamp(1.0 / most_favour, most_favour))
        };
        let weighed: f32 = self.0.iter().filter_map(|(odds, candidate)| Some(odds * favour(&candidate.meaning)?)).sum();
        let scale = self.total(|meaning| !meaning.moves().is_empty()) / weighed.max(f32::MIN_POSITIVE);
        let all = self.0.iter().map(|(odds, candidate)| {
            (favour(&candidate.meaning).map_or(*odds, |favour| odds * favour * scale), candidate.clone())
        });
        Self(all.sorted_by(|a, b| b.0.total_cmp(&a.0)).collect())
    }

    /// The moves that are likely enough to offer, each with its probability. The likeliest is first.
    pub fn moves(&self) -> impl Iterator<Item = (Move, f32)> {
        let likely = self.0.iter().filter(|(probability, _)| *probability >= TO_OFFER);
        likely.flat_map(|(probability, Candidate { meaning, .. })| {
            meaning.moves().iter().map(move |chosen| (*chosen, probability / meaning.moves().len() as f32))
        })
    }

    /// The one or two moves to ask about. The one that sounds likeliest is always among them.
    pub fn offers(&self, position: &Chess) -> Vec<Move> {
        let by_habit = self.by_habit(position, MOST_FAVOUR);
        let likeliest = self.moves().take(1).chain(by_habit.moves());
        let mut offers = likeliest.map(|(chosen, _)| chosen).unique().take(2).collect_vec();
        // Both are named, so habit may have its full weight in which comes first.
        let order = self.by_habit(position, f32::INFINITY).0;
        offers.sort_by_key(|offer| order.iter().position(|(_, candidate)| candidate.meaning.moves().contains(offer)));
        offers
    }
}

fn is_illegal(meaning: &Meaning) -> bool {
    matches!(meaning, Meaning::Illegal(_))
}

fn sure(candidate: &Candidate, confidence: f32, expectation: &Expectation) -> Verdict {
    Verdict { confidence, ..Verdict::on_words(&candidate.words, expectation) }
}

pub fn decide(odds: &Odds, evidence: &Evidence, expectation: &Expectation) -> Verdict {
    let begun = odds.total(Meaning::is_begun);
    let some_move =
        begun + odds.total(|meaning| !meaning.moves().is_empty() || is_illegal(meaning) || *meaning == Meaning::Missed);
    let verdict = as_beginning(odds, expectation).or_else(|| as_command(odds, some_move, expectation));
    Verdict { begun, ..verdict.unwrap_or_else(|| as_move(odds, evidence, expectation)) }
}

/// Words that a square must follow are never taken for the one move that they leave, as that rests on a single letter.
fn as_beginning(odds: &Odds, expectation: &Expectation) -> Option<Verdict> {
    let (confidence, best) = odds.0.iter().find(|(_, each)| !each.meaning.is_talk())?;
    let needed = if best.words.contains(' ') { TO_ASK_FOR_THE_REST } else { TO_ASK_AFTER_ONE_WORD };
    if odds.total(Meaning::is_begun) < needed {
        return None;
    }
    let words = best.words.clone();
    let beginning = match (&best.meaning, understand(&words, expectation)) {
        (Meaning::Begun(Some(_)), _) if *confidence >= TO_PLAY => return Some(sure(best, *confidence, expectation)),
        (Meaning::Begun(None), Understanding::Begun(beginning)) => beginning,
        (Meaning::Begun(None), _) => Beginning { words: words.clone(), missing: Missing::Rest },
        _ => return None,
    };
    let heard = Heard::of(Understanding::Begun(beginning));
    Some(Verdict { heard, words, confidence: *confidence, ..Verdict::default() })
}

/// `None` if it is more likely to be a move than a command or talk.
fn as_command(odds: &Odds, some_move: f32, expectation: &Expectation) -> Option<Verdict> {
    let (confidence, ref best) = odds.0[0];
    let verdict = |heard, confidence| Verdict { heard, words: best.words.clone(), confidence, ..Verdict::default() };
    let talk = odds.total(Meaning::is_talk);
    let is_addressed = talk < TO_SUGGEST && some_move < TO_SUGGEST;
    let may_be_a_move = odds.total(|meaning| !meaning.moves().is_empty()) >= TO_SUSPECT_A_MOVE;
    Some(match best.meaning {
        Meaning::Command(Command::Games(..)) if confidence >= TO_OBEY => sure(best, confidence, expectation),
        Meaning::Command(command) if command.is_query() && may_be_a_move => return None,
        Meaning::Command(command) if command.is_query() && confidence >= TO_ANSWER => {
            sure(best, confidence, expectation)
        }
        Meaning::Command(Command::Stop) if confidence >= TO_STOP => sure(best, confidence, expectation),
        Meaning::Command(_) if confidence >= TO_OBEY => sure(best, confidence, expectation),
        Meaning::Command(command)
            if !command.is_answer() && talk < HARDLY_TALK && confidence >= TO_OBEY_IF_HARDLY_TALK =>
        {
            sure(best, confidence, expectation)
        }
        // One of them may be a move.
        Meaning::Several(_) if confidence >= TO_PLAY => sure(best, confidence, expectation),
        Meaning::Several(_) if is_addressed => verdict(Some(Heard::Unclear), confidence),
        // A name is said back, so it is enough to be sure that one was given.
        Meaning::Command(Command::Name(..)) if odds.total(Meaning::is_name) >= TO_OBEY => {
            sure(best, confidence, expectation)
        }
        Meaning::Command(Command::Games(..) | Command::Name(..) | Command::By(_, SideAct::Draw))
            if is_addressed && confidence >= TO_ANSWER =>
        {
            sure(best, confidence, expectation)
        }
        Meaning::Command(Command::Number(_, Some(_))) if confidence >= TO_TAKE_A_TIME => {
            sure(best, confidence, expectation)
        }
        // As between "thirty seconds" and "thirteen seconds".
        Meaning::Command(command) if command.is_answer() && 1.0 - talk - some_move >= TO_PLAY => {
            verdict(Some(Heard::Unclear), confidence)
        }
        Meaning::Command(command) if is_addressed && !command.is_answer() => {
            let doubt = Doubt { unknown: Vec::new(), guess: None, suggestion: suggestion(&best.words, expectation) };
            verdict(Heard::of(Understanding::Partly(doubt)), confidence)
        }
        Meaning::Near if is_addressed => sure(best, confidence, expectation),
        _ if 1.0 - some_move >= TO_IGNORE => verdict(None, talk),
        _ => return None,
    })
}

fn as_move(odds: &Odds, evidence: &Evidence, expectation: &Expectation) -> Verdict {
    let position = &expectation.position;
    let (by_sound, ref best) = odds.0[0];
    let by_habit = odds.by_habit(position, MOST_FAVOUR);
    // What people play can raise a doubt, and never settles one.
    let confidence = by_sound.min(by_habit.total(|meaning| *meaning == best.meaning));
    let is_shaky = || best.is_nobodys_first_choice() && !rhymes::rivals(&best.words, expectation).is_empty();
    let to_play = if evidence.signal.fault().is_some() || is_shaky() { TO_PLAY_WARILY } else { TO_PLAY };
    // PocketSphinx alone is as sure of a wrong one of these letters as of the right one.
    let may_rhyme = evidence.moonshine.is_none() && rhymes::has_a_rhyming_letter(&best.words);
    let is_another_move = |meaning: &Meaning| meaning.moves().iter().any(|it| !best.meaning.moves().contains(it));
    let has_a_rival =
        may_rhyme || odds.total(is_another_move).max(by_habit.total(is_another_move)) > MOST_FOR_OTHER_MOVES;
    if matches!(best.meaning, Meaning::Moves(_)) && confidence >= to_play && !has_a_rival {
        return sure(best, confidence, expectation);
    }
    let illegal = odds.0.iter().find(|(_, each)| is_illegal(&each.meaning));
    if let Some((_, illegal)) = illegal.filter(|_| odds.total(is_illegal) >= TO_CALL_ILLEGAL) {
        return sure(illegal, odds.total(is_illegal), expectation);
    }
    let moves = odds.offers(position);
    let heard = if moves.is_empty() { Heard::Unclear } else { Heard::Unsure(moves.clone()) };
    Verdict { heard: Some(heard), words: best.words.clone(), confidence, moves, ..Verdict::default() }
}
