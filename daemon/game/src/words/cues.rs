//! Holds a sentence against the phrasebook's cues.

use cyberchess_table::Colour;

use super::phrasebook::{Alternatives, Cue, Need, PHRASEBOOK};
use super::sentence::{Sentence, number};
use super::tokens;
use super::vocabulary::Manner;

/// However much of a sentence fits, no more words than this may be left unexplained.
const MOST_STRAYS: usize = 2;

/// Which words of a sentence a cue accounts for.
pub struct Fit {
    covered: Vec<bool>,
    /// How many of them the required parts do.
    pub weight: usize,
    /// How many required parts are not there.
    pub lacking: usize,
}

impl Fit {
    /// `None` if the sentence has what the cue forbids, or lacks more than so many of its parts.
    pub fn of(cue: &Cue, sentence: &Sentence, may_lack: usize) -> Option<Self> {
        let mut fit = Self { covered: vec![false; sentence.words.len()], weight: 0, lacking: 0 };
        for (need, part) in &cue.0 {
            let found = occurrences(part, &sentence.words);
            match need {
                Need::Forbidden if found.is_empty() => continue,
                Need::Forbidden => return None,
                Need::Optional => {}
                // Two parts may share a word, but each must bring one of its own.
                Need::Required => match found.iter().filter(|place| !fit.covered[**place]).count() {
                    0 if fit.lacking == may_lack => return None,
                    0 => fit.lacking += 1,
                    fresh => fit.weight += fresh,
                },
            }
            found.into_iter().for_each(|place| fit.covered[place] = true);
        }
        Some(fit)
    }

    /// The words that it does not account for.
    pub fn rest(&self, sentence: &Sentence) -> Sentence {
        let uncovered = sentence.words.iter().zip(&self.covered).filter(|(_, covered)| !**covered);
        Sentence::of(uncovered.map(|(word, _)| word.clone()).collect())
    }

    pub fn coverage(&self) -> usize {
        self.covered.iter().filter(|covered| **covered).count()
    }

    /// How many words it leaves unexplained, unless they are too many or turn the sentence into talk. A question
    /// changes nothing, so more is let pass in one.
    pub fn strays(&self, sentence: &Sentence, is_question: bool) -> Option<usize> {
        let mut strays = 0;
        for place in (0..self.covered.len()).filter(|place| !self.covered[*place]) {
            strays += match sentence.manners[place] {
                Some(Manner::Courtesy | Manner::Small) => 0,
                Some(Manner::Question | Manner::Being) if is_question => 0,
                Some(Manner::Remark) if is_question => 1,
                Some(Manner::Question | Manner::Negation | Manner::Remark) => return None,
                None if tokens::square(&sentence.words[place]).is_some() => return None,
                Some(Manner::Being) | None => 1,
            };
        }
        (strays < self.weight && strays <= MOST_STRAYS).then_some(strays)
    }
}

/// The places of all the words that belong to an occurrence of `part`.
fn occurrences(part: &Alternatives, words: &[String]) -> Vec<usize> {
    let mut places = Vec::new();
    for start in 0..words.len() {
        let unseen = places.last().map_or(start, |last| start.max(last + 1));
        places.extend(unseen..start + longest(part, &words[start..]).unwrap_or(0));
    }
    places
}

/// How many words the longest alternative takes that `words` start with.
fn longest(part: &Alternatives, words: &[String]) -> Option<usize> {
    let length_of =
        |row: &Vec<String>| row.iter().try_fold(0, |taken, atom| Some(taken + length(atom, &words[taken..])?));
    part.0.iter().filter_map(length_of).max()
}

fn length(atom: &str, words: &[String]) -> Option<usize> {
    if let Some(name) = atom.strip_prefix('@') {
        return longest(&PHRASEBOOK.parts[name], words);
    }
    let word = words.first()?.as_str();
    let fits = match atom {
        _ if !atom.starts_with('<') => atom == word,
        "<square>" => tokens::square(word).is_some(),
        "<piece>" => tokens::piece(word).is_some(),
        "<pieces>" => tokens::plural(word).is_some(),
        "<initial>" => tokens::initial(word).is_some(),
        "<file>" => tokens::file(word).is_some(),
        "<ordinal>" => tokens::ordinal(word).is_some(),
        "<side>" => tokens::side(word).is_some(),
        "<number>" => number(word).is_some(),
        "<colour>" => colour(word).is_some(),
        _ => unreachable!("the tests try every slot of phrasebook.toml, and {atom} is none"),
    };
    fits.then_some(1)
}

/// A colour that a team can have.
pub fn colour(word: &str) -> Option<Colour> {
    Colour::NAMED.into_iter().find(|(name, _)| *name == word && word != "off").map(|(_, colour)| colour)
}
