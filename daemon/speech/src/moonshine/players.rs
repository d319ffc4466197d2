//! Listens for players' names: those that are known, common first names, and any that is spelt out.
//!
//! New names have a search of their own. Among the moves or the sentences, a row of any letters would fit too much.

use std::path::{Path, PathBuf};

use cyberchess_game::command::Command;
use cyberchess_game::english::pronunciations::possessive;
use cyberchess_game::settings::Name;
use cyberchess_game::words::Slot;
use cyberchess_game::words::Words;
use cyberchess_game::words::listening::{first_names, letters, nato_words};
use cyberchess_game::words::{Expectation, Understanding, understand};
use itertools::Itertools;

use super::Sentence;
use super::phones::{Frames, Lexicon};
use super::speller::Speller;
use crate::pronouncing::pronounce;
use crate::recogniser::after_wake_word;

/// So many of the known players are listened for. Any other can spell their name.
const MOST_KNOWN: usize = 16;
const MOST_LETTERS: usize = 12;
/// A new name is looked for only where one of these fits with this score, in nats.
const CUES: [&str; 3] = ["name is", "this is", "plays"];
const CUE_SCORE: f32 = -7.0;
const KEPT: usize = 8;

// How unusual a phrase is, in nats, by its name. NATO words are as unmistakable as a known name.
const KNOWN_SURPRISE: f32 = 4.0;
const COMMON_SURPRISE: f32 = 7.0;
const NEW_SURPRISE: f32 = 9.0;
/// For each letter of a new name, so that a stray sound adds none.
const LETTER_SURPRISE: f32 = 1.0;

/// A known player's name as words, plain and as in "Kim's".
pub struct Called {
    pub plain: Words,
    pub possessive: Words,
}

/// Each kind of name has a search of its own, as a search favours short words.
#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Known,
    Common,
    InLetters,
    InNato,
}

pub struct Players {
    cmudict: PathBuf,
    wake_word: Option<&'static str>,
    known: Vec<Name>,
    grammars: Vec<(Kind, Speller)>,
}

impl Players {
    pub fn new(cmudict: &Path, lexicon: &Lexicon, wake_word: Option<&'static str>) -> Self {
        Self { cmudict: cmudict.into(), wake_word, known: Vec::new(), grammars: grammars(&[], lexicon, wake_word) }
    }

    /// What some words come to, as far as that depends only on who is known.
    pub fn understand(&self, words: &str) -> Understanding {
        understand(words, &Expectation { names: self.known.clone(), ..Expectation::default() })
    }

    /// Listens for these from now on, and teaches the lexicon their words. `None` if nothing has changed.
    pub fn listen_for(&mut self, names: &[Name], lexicon: &mut Lexicon) -> Option<Vec<Called>> {
        if self.known == names {
            return None;
        }
        self.known = names.to_vec();
        let texts = names.iter().take(MOST_KNOWN).map(|name| name.as_str().to_lowercase()).collect_vec();
        let words = texts.iter().flat_map(|text| text.split_whitespace());
        let new = words.filter(|word| lexicon.word(&format!("{word}'s")).is_none()).unique().collect_vec();
        if !new.is_empty() {
            for (word, ways) in pronounce(&self.cmudict, &new) {
                lexicon.learn(&format!("{word}'s"), &ways.iter().map(|way| possessive(way)).collect_vec());
                lexicon.learn(word, &ways);
            }
        }
        let words = |text: &str| text.split_whitespace().map(|word| lexicon.word(word)).collect::<Option<Words>>();
        let called =
            |text: &String| Some(Called { plain: words(text)?, possessive: words(&format!("{}'s", text.trim_end()))? });
        let called = texts.iter().filter_map(called).collect_vec();
        self.grammars = grammars(&called, lexicon, self.wake_word);
        Some(called)
    }

    /// The phrases with a name that fit, the best first.
    pub fn search(&self, frames: &Frames, lexicon: &Lexicon) -> Vec<Sentence> {
        let may_introduce = CUES.iter().any(|cue| lexicon.spot(cue, frames) >= CUE_SCORE);
        let grammars = self.grammars.iter().filter(|(kind, _)| may_introduce || *kind == Kind::Known);
        let sentences = grammars.flat_map(|(kind, grammar)| {
            lexicon.search(frames, grammar).into_iter().take(2 * KEPT).filter_map(|(words, score)| {
                let words = words.join(" ");
                Some(Sentence { surprise: self.surprise(*kind, self.command(&words)?), words, score })
            })
        });
        sentences.k_largest_by(KEPT, |a, b| a.merit().total_cmp(&b.merit())).collect()
    }

    /// Whether some words give a name that is not known.
    pub fn is_new_name(&self, words: &str) -> bool {
        matches!(self.command(words), Some(Command::Name(_, name)) if !self.known.contains(&name))
    }

    fn command(&self, words: &str) -> Option<Command> {
        let request = self.wake_word.and_then(|word| words.strip_prefix(word)).unwrap_or(words);
        if let Understanding::Sure(command) = self.understand(request) { Some(command) } else { None }
    }

    fn surprise(&self, kind: Kind, command: Command) -> f32 {
        match command {
            Command::Name(_, name) if !self.known.contains(&name) && kind != Kind::InNato => {
                let is_common = first_names().into_iter().any(|common| common.eq_ignore_ascii_case(name.as_str()));
                if is_common { COMMON_SURPRISE } else { NEW_SURPRISE + LETTER_SURPRISE * name.as_str().len() as f32 }
            }
            _ => KNOWN_SURPRISE,
        }
    }
}

fn grammars(known: &[Called], lexicon: &Lexicon, wake_word: Option<&'static str>) -> Vec<(Kind, Speller)> {
    let plays = [vec!["plays"], vec!["white", "black"]];
    let introducing = |name: &[Slot]| [[&[vec!["my name is", "this is"]], name].concat(), [name, &plays].concat()];
    let spelling = |alphabet: Slot| {
        let marked = [vec!["my name is"], vec!["spelt", "spelled"]];
        let names = (2..=MOST_LETTERS).map(|length| vec![alphabet.clone(); length]);
        names.flat_map(|name| introducing(&name).into_iter().chain([[&marked[..], &name].concat()])).collect_vec()
    };
    let of_known = known.iter().flat_map(|Called { plain, possessive }| {
        let [plain, possessive] = [plain, possessive].map(|words| words.iter().map(|word| vec![*word]).collect_vec());
        let acts = vec!["here", "resigns", "offers a draw", "takes back", "accepts", "declines"];
        introducing(&plain)
            .into_iter()
            .chain([[plain, vec![acts]].concat(), [possessive, vec![vec!["games"]]].concat()])
    });
    // Where Jon is known, nobody is taken for John.
    let taken = known.iter().flat_map(|name| lexicon.ways_to_say(&name.plain)).collect_vec();
    let common =
        first_names().into_iter().filter(|name| !lexicon.ways_to_say(&[name]).iter().any(|way| taken.contains(way)));
    let all = [
        (Kind::Known, of_known.collect()),
        (Kind::Common, introducing(&[common.collect()]).to_vec()),
        (Kind::InLetters, spelling(letters())),
        (Kind::InNato, spelling(nato_words())),
    ];
    all.map(|(kind, patterns)| (kind, Speller::new(&after_wake_word(patterns, wake_word)))).into()
}
