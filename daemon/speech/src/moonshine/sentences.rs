//! Finds the sentences that fit the phones, among any that the board's words can make.

use cyberchess_game::english::pronunciations::ARTICLE;
use cyberchess_game::words::Words;
use cyberchess_game::words::usage::{NAME, NAMES_OWN};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::phones::{BLANK, Frames, Lexicon};
use super::transcript::{self, Transcript};
use crate::language::{Context, Language};

/// How many paths are kept after each frame, and how many sentences at the end.
const BEAM: usize = 250;
const KEPT: usize = 40;
/// How far a path may fall behind the best, in nats.
const BEAM_DEPTH: f64 = 15.0;
/// What the language counts for, against the sound.
const LANGUAGE_WEIGHT: f64 = 0.7;
/// That of a set phrase, in nats.
const USUAL_SURPRISE: f32 = 4.0;
/// How likely a hint is taken to be, until its word has ended and its place is known.
const HINT_PROMISE: f32 = 0.1;
const SURPRISE_WEIGHT: f32 = 0.6;

/// Something that an utterance may be, in everyday words.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Sentence {
    pub words: String,
    /// How well its phones fit, in nats. 0 is as good as any could.
    pub score: f32,
    /// How unusual its wording is, in nats, whichever squares and pieces it names.
    pub surprise: f32,
}

impl Sentence {
    /// Its score, set back by part of the surprise that it has beyond that of a set phrase.
    pub fn merit(&self) -> f32 {
        self.score - SURPRISE_WEIGHT * (self.surprise - USUAL_SURPRISE).max(0.0)
    }

    /// What the search makes of its sound and its wording together, in nats.
    pub fn weight(&self) -> f32 {
        self.score - LANGUAGE_WEIGHT as f32 * self.surprise
    }
}

/// A node of the tree of all pronunciations.
#[derive(Clone, Default)]
struct Twig {
    /// Each phone that can follow, and its twig.
    next: Vec<(usize, usize)>,
    /// The entries that end here. After the language's come the hints of a transcript.
    entries: Vec<usize>,
    /// The weight of the most frequent entry that ends here or further on.
    promise: f64,
}

const ROOT: usize = 0;

/// The first words of a sentence.
struct Opening {
    /// The opening that is shorter by an entry, and that entry.
    from: Option<(usize, usize)>,
    context: Context,
    /// How many hints have been said or passed over.
    hints_done: usize,
    /// What the language makes of it.
    weight: f64,
    surprise: f32,
    /// Those that are longer by an entry, as far as they have been needed.
    longer: Vec<(usize, Option<usize>)>,
}

/// An opening and part of a word, with the likelihood that they fill the frames so far.
#[derive(Clone, Copy)]
struct Path {
    opening: usize,
    twig: usize,
    last: usize,
    in_phone: f64,
    in_blank: f64,
}

impl Path {
    fn likelihood(&self) -> f64 {
        self.in_phone + self.in_blank
    }
}

pub struct Sentences {
    language: Language,
    tree: Vec<Twig>,
}

fn weight(chance: f32) -> f64 {
    f64::from(chance).powf(LANGUAGE_WEIGHT)
}

impl Sentences {
    pub fn new(language: Language, lexicon: &Lexicon) -> Self {
        Self { tree: Self::tree(&language, lexicon), language }
    }

    /// Lets these names stand in sentences, and no others: as in "Kim", and as in "Kim's".
    pub fn set_names(&mut self, plain: Vec<Words>, possessive: Vec<Words>, lexicon: &Lexicon) {
        self.language.set_members(NAME, plain);
        self.language.set_members(NAMES_OWN, possessive);
        self.tree = Self::tree(&self.language, lexicon);
    }

    fn tree(language: &Language, lexicon: &Lexicon) -> Vec<Twig> {
        let mut tree = vec![Twig { promise: 1.0, ..Twig::default() }];
        for (index, entry) in language.entries.iter().enumerate() {
            let ways = ways_to_say(lexicon, &entry.words, entry.share() == 1.0);
            grow(&mut tree, ways, index, language.frequency(entry));
        }
        tree
    }

    /// The best first.
    pub fn search(&self, frames: &Frames) -> Vec<Sentence> {
        self.search_along(frames, &self.tree, &Transcript::default())
    }

    /// What fits the phones if the words of a transcript are expected, in their order. The best is first.
    pub fn retell(&self, frames: &Frames, transcript: &Transcript, lexicon: &Lexicon) -> Vec<Sentence> {
        if transcript.hints.is_empty() {
            return Vec::new();
        }
        let mut tree = self.tree.clone();
        for (index, hint) in (self.language.entries.len()..).zip(&transcript.hints) {
            grow(&mut tree, ways_to_say(lexicon, &[hint.word], true), index, HINT_PROMISE);
        }
        self.search_along(frames, &tree, transcript)
    }

    fn search_along(&self, frames: &Frames, tree: &[Twig], transcript: &Transcript) -> Vec<Sentence> {
        let empty = Opening {
            from: None,
            context: Context::START,
            hints_done: 0,
            weight: 1.0,
            surprise: 0.0,
            longer: Vec::new(),
        };
        let mut search = Search { language: &self.language, transcript, tree, openings: vec![empty] };
        let mut paths = vec![Path { opening: 0, twig: ROOT, last: BLANK, in_phone: 0.0, in_blank: 1.0 }];
        for frame in 0..frames.len() {
            let longer = search.extend(&paths, |phone| frames.likelihood(phone, frame));
            paths = search.prune(longer);
        }
        search.finish(&paths)
    }
}

/// As a word by itself, "a" is the article, which sounds unlike the file.
fn ways_to_say(lexicon: &Lexicon, words: &[&str], is_of_no_class: bool) -> Vec<Vec<usize>> {
    let as_article = Some(ARTICLE).filter(|(article, _)| is_of_no_class && words == [*article]);
    lexicon
        .ways_to_say(words)
        .into_iter()
        .chain(as_article.into_iter().flat_map(|(_, like)| lexicon.ways_to_say(&[like])))
        .collect()
}

/// Adds the ways to say an entry.
fn grow(tree: &mut Vec<Twig>, ways: Vec<Vec<usize>>, entry: usize, chance: f32) {
    for phones in ways {
        let mut at = ROOT;
        for phone in phones {
            let known = tree[at].next.iter().find(|(known, _)| *known == phone).map(|(_, twig)| *twig);
            at = known.unwrap_or_else(|| {
                let new = tree.len();
                tree[at].next.push((phone, new));
                tree.push(Twig::default());
                new
            });
            tree[at].promise = tree[at].promise.max(weight(chance));
        }
        tree[at].entries.push(entry);
    }
}

struct Search<'a> {
    language: &'a Language,
    transcript: &'a Transcript,
    tree: &'a [Twig],
    openings: Vec<Opening>,
}

impl Search<'_> {
    fn promise(&self, path: &Path) -> f64 {
        path.likelihood() * self.openings[path.opening].weight * self.tree[path.twig].promise
    }

    fn extend(&mut self, paths: &[Path], likelihood: impl Fn(usize) -> f64) -> Vec<Path> {
        let stay = |path: &Path| Path {
            in_phone: path.in_phone * likelihood(path.last),
            in_blank: path.likelihood() * likelihood(BLANK),
            ..*path
        };
        let mut longer = paths.iter().map(stay).collect_vec();
        let mut bar = longer.iter().map(|path| self.promise(path)).fold(0.0, f64::max) * (-BEAM_DEPTH).exp();
        for path in paths {
            for &(phone, twig) in &self.tree[path.twig].next {
                // The same phone twice needs a blank between, except where two words share it.
                let is_double = phone == path.last && path.twig != ROOT;
                let entering = if is_double { path.in_blank } else { path.likelihood() };
                let entered =
                    Path { twig, last: phone, in_phone: entering * likelihood(phone), in_blank: 0.0, ..*path };
                if self.promise(&entered) < bar {
                    continue;
                }
                bar = bar.max(self.promise(&entered) * (-BEAM_DEPTH).exp());
                longer.extend((!self.tree[twig].next.is_empty()).then_some(entered));
                for &entry in &self.tree[twig].entries {
                    longer.extend(self.lengthen(path.opening, entry).map(|opening| Path {
                        opening,
                        twig: ROOT,
                        ..entered
                    }));
                }
            }
        }
        longer.retain(|path| self.promise(path) >= bar);
        longer
    }

    /// `None` if the entry is a hint that cannot come next.
    fn lengthen(&mut self, shorter: usize, entry: usize) -> Option<usize> {
        if let Some((_, known)) = self.openings[shorter].longer.iter().find(|(known, _)| *known == entry) {
            return *known;
        }
        let longer = self.longer(shorter, entry);
        let new = longer.is_some().then_some(self.openings.len());
        self.openings[shorter].longer.push((entry, new));
        self.openings.extend(longer);
        new
    }

    fn longer(&self, shorter: usize, entry: usize) -> Option<Opening> {
        let Opening { context, hints_done, .. } = self.openings[shorter];
        let (chance, share, context, hints_done) = match entry.checked_sub(self.language.entries.len()) {
            Some(place) => {
                let hint = &self.transcript.hints[place];
                let context =
                    if hint.precedes_a_mark { Context::START } else { self.language.after(context, hint.word) };
                (self.transcript.chance(place, hints_done)?, 1.0, context, place + 1)
            }
            None => {
                let said = &self.language.entries[entry];
                let (chance, context) = self.language.next(context, said);
                let left = if self.transcript.hints.is_empty() { 1.0 } else { transcript::OTHERWISE };
                (chance * left, said.share(), context, hints_done)
            }
        };
        let before = &self.openings[shorter];
        let (weight, surprise) = (before.weight * weight(chance), before.surprise - (chance / share).ln());
        Some(Opening { from: Some((shorter, entry)), context, hints_done, weight, surprise, longer: Vec::new() })
    }

    /// Paths that have come to the same place become one.
    fn prune(&self, mut paths: Vec<Path>) -> Vec<Path> {
        let place = |path: &Path| (path.opening, path.twig, path.last);
        paths.sort_by_key(place);
        paths.dedup_by(|later, earlier| {
            let is_same = place(later) == place(earlier);
            if is_same {
                earlier.in_phone += later.in_phone;
                earlier.in_blank += later.in_blank;
            }
            is_same
        });
        paths.into_iter().k_largest_by(BEAM, |a, b| self.promise(a).total_cmp(&self.promise(b))).collect()
    }

    fn finish(&self, paths: &[Path]) -> Vec<Sentence> {
        let whole = paths.iter().filter(|path| path.twig == ROOT && path.opening != 0);
        let whole = whole.filter(|path| self.transcript.may_end(self.openings[path.opening].hints_done)).map(|path| {
            let opening = &self.openings[path.opening];
            let has_said_all = opening.hints_done > 0 && opening.hints_done == self.transcript.hints.len();
            let end = self.language.end(opening.context).max(if has_said_all { transcript::OTHERWISE } else { 0.0 });
            let (score, surprise) = (path.likelihood().ln() as f32, opening.surprise - end.ln());
            (self.promise(path) * weight(end), Sentence { words: self.words(opening), score, surprise })
        });
        let ranked = whole.sorted_by(|a, b| b.0.total_cmp(&a.0)).map(|(_, sentence)| sentence);
        ranked
            .filter(|sentence| sentence.score.is_finite())
            .unique_by(|sentence| sentence.words.clone())
            .take(KEPT)
            .collect()
    }

    fn words(&self, opening: &Opening) -> String {
        let steps = std::iter::successors(opening.from, |(shorter, _)| self.openings[*shorter].from).collect_vec();
        let text = |(_, entry): &(usize, usize)| match entry.checked_sub(self.language.entries.len()) {
            Some(place) => self.transcript.hints[place].written(),
            None => self.language.entries[*entry].words.join(" "),
        };
        let words = steps.iter().rev().map(text).join(" ").replace(" ,", ",").replace(",,", ",");
        words.trim_matches([',', ' ']).to_owned() + if self.transcript.is_asking { "?" } else { "" }
    }
}
