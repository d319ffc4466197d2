//! Finds the sentences that fit the phones, among any that the board's words can make.

use cyberchess_game::words::usage::{NAME, NAMES_OWN, Words};
use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::phones::{BLANK, Frames, Lexicon};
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
}

/// A node of the tree of all pronunciations.
#[derive(Default)]
struct Twig {
    /// Each phone that can follow, and its twig.
    next: Vec<(usize, usize)>,
    /// The language's entries that end here.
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
    /// What the language makes of it.
    weight: f64,
    surprise: f32,
    /// Those that are longer by an entry, as far as they have been needed.
    longer: Vec<(usize, usize)>,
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
            let mut ways = lexicon.ways_to_say(&entry.words);
            if entry.is_article() {
                ways.extend(lexicon.ways_to_say(&["uh"]));
            }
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
                    tree[at].promise = tree[at].promise.max(weight(language.frequency(entry)));
                }
                tree[at].entries.push(index);
            }
        }
        tree
    }

    /// The best first.
    pub fn search(&self, frames: &Frames) -> Vec<Sentence> {
        let empty = Opening { from: None, context: Context::START, weight: 1.0, surprise: 0.0, longer: Vec::new() };
        let mut search = Search { language: &self.language, tree: &self.tree, openings: vec![empty] };
        let mut paths = vec![Path { opening: 0, twig: ROOT, last: BLANK, in_phone: 0.0, in_blank: 1.0 }];
        for frame in 0..frames.len() {
            let longer = search.extend(&paths, |phone| frames.likelihood(phone, frame));
            paths = search.prune(longer);
        }
        search.finish(&paths)
    }
}

struct Search<'a> {
    language: &'a Language,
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
                    longer.push(Path { opening: self.lengthen(path.opening, entry), twig: ROOT, ..entered });
                }
            }
        }
        longer.retain(|path| self.promise(path) >= bar);
        longer
    }

    fn lengthen(&mut self, shorter: usize, entry: usize) -> usize {
        let new = self.openings.len();
        let opening = &mut self.openings[shorter];
        if let Some((_, known)) = opening.longer.iter().find(|(known, _)| *known == entry) {
            return *known;
        }
        opening.longer.push((entry, new));
        let said = &self.language.entries[entry];
        let (chance, context) = self.language.next(opening.context, said);
        let (weight, surprise) = (opening.weight * weight(chance), opening.surprise - (chance / said.share()).ln());
        self.openings.push(Opening { from: Some((shorter, entry)), context, weight, surprise, longer: Vec::new() });
        new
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
        let whole = paths.iter().filter(|path| path.twig == ROOT && path.opening != 0).map(|path| {
            let opening = &self.openings[path.opening];
            let end = self.language.end(opening.context);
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
        steps.iter().rev().flat_map(|(_, entry)| &self.language.entries[*entry].words).join(" ")
    }
}
