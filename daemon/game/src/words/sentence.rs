//! A line as the parser takes it: its words, and the ways past a hesitation.

use std::sync::LazyLock;

use itertools::Itertools;

use super::Expectation;
use crate::english::GRAMMAR;
use crate::english::tokens::{self, PAUSE, Token};
use crate::grammar::{Chart, Input, Skip, Value, Word};

/// A speaker who starts again repeats no more words than this.
const LONGEST_REPEAT: usize = 4;

// What it costs to pass over something, as the grammar counts.
const HESITATION: u16 = 1;
const REPEAT: u16 = 2;

/// What is done about words that no rule has.
#[derive(Clone, Copy, PartialEq)]
pub enum Strangers {
    /// They rule a reading out.
    Count,
    /// To make a guess, they are taken for small talk where that may stand.
    AreSmallTalk,
    /// To make a wilder guess, they are passed over.
    AreLeftOut,
}

pub struct Sentence<'a> {
    pub expectation: &'a Expectation,
    pub strangers: Strangers,
    pub is_asking: bool,
    pub written: Vec<&'a str>,
    pub tokens: Vec<Token>,
    words: Vec<Option<Word>>,
    skips: Vec<Vec<Skip>>,
}

impl<'a> Sentence<'a> {
    pub fn read(line: &'a str, expectation: &'a Expectation, strangers: Strangers) -> Self {
        let written = tokens::written_words(line);
        let tokens = without_fillers(tokens::tokens(&written, |word| GRAMMAR.word(word).is_some()));
        let words = tokens.iter().map(|token| GRAMMAR.word(&token.text)).collect();
        let is_asking = line.contains('?');
        let mut sentence = Self { expectation, strangers, is_asking, written, tokens, words, skips: Vec::new() };
        let places = 0..sentence.tokens.len();

        let is_left_out = |place: &usize| {
            sentence.is_pause(*place) || (strangers == Strangers::AreLeftOut && sentence.is_unknown(*place))
        };
        let mut steps =
            places.clone().filter(is_left_out).map(|place| (place, Skip { to: place + 1, cost: 0 })).collect_vec();
        sentence.skips = joined_up(&steps, places.end);

        let mut chart = Chart::new(&GRAMMAR, &sentence);
        for place in places.clone() {
            let hesitations = chart.from("hesitation", place).into_iter().filter(|reading| !reading.is_unfinished);
            steps.extend(hesitations.map(|reading| (place, Skip { to: reading.end, cost: HESITATION })));
            steps.extend(sentence.repeats(place, &mut chart).into_iter().map(|to| (place, Skip { to, cost: REPEAT })));
        }
        sentence.skips = joined_up(&steps, places.end);
        sentence
    }

    pub fn is_pause(&self, place: usize) -> bool {
        self.tokens.get(place).is_some_and(|token| token.text == PAUSE)
    }

    pub fn is_unknown(&self, place: usize) -> bool {
        self.words.get(place) == Some(&None) && tokens::number(&self.tokens[place].text).is_none()
    }

    /// The words that no rule has, as they were written.
    pub fn unknown(&self) -> Vec<String> {
        let is_a_name = |place: &usize| !self.open("player", *place).is_empty();
        let places = (0..self.tokens.len()).filter(|place| self.is_unknown(*place) && !is_a_name(place));
        places.map(|place| self.written[self.tokens[place].written].to_owned()).unique().collect()
    }

    /// Where the words from `place` on are said again. "Two two" is no repeat, as it may be a number.
    fn repeats(&self, place: usize, chart: &mut Chart<'_, Self>) -> Vec<usize> {
        let mut again = |length: usize| {
            let is_paused = self.is_pause(place + length);
            let start = place + length + usize::from(is_paused);
            let (first, second) = (self.words.get(place..place + length)?, self.words.get(start..start + length)?);
            let is_same = first == second && first.iter().all(Option::is_some) && !self.is_pause(place);
            (is_same && (is_paused || chart.from("number", place).is_empty())).then_some(start)
        };
        (1..=LONGEST_REPEAT).filter_map(&mut again).collect()
    }
}

/// The marks round an "um" go with it, as they end no clause. So do the marks at the ends, and all but one in a row.
fn without_fillers(tokens: Vec<Token>) -> Vec<Token> {
    static FILLERS: LazyLock<Vec<&str>> = LazyLock::new(|| GRAMMAR.rule("filler").runs());
    let is_gap = |token: &Token| token.text == PAUSE || FILLERS.contains(&token.text.as_str());
    let stretches = tokens.chunk_by(|one, next| is_gap(one) && is_gap(next));
    let is_kept = |stretch: &&[Token]| !is_gap(&stretch[0]) || stretch.iter().all(|token| token.text == PAUSE);
    let mut kept = stretches.filter(is_kept).map(|stretch| stretch[0].clone()).skip_while(is_gap).collect_vec();
    kept.pop_if(|last| is_gap(last));
    kept
}

/// For each place, the cheapest way to each place that some steps lead to.
fn joined_up(steps: &[(usize, Skip)], end: usize) -> Vec<Vec<Skip>> {
    let mut skips = vec![Vec::new(); end + 1];
    for place in (0..=end).rev() {
        let mut ways = vec![Skip { to: place, cost: 0 }];
        for (_, step) in steps.iter().filter(|(from, _)| *from == place) {
            ways.extend(skips[step.to].iter().map(|next: &Skip| Skip { cost: next.cost + step.cost, ..*next }));
        }
        ways.sort_by_key(|way| (way.to, way.cost));
        ways.dedup_by_key(|way| way.to);
        skips[place] = ways;
    }
    skips
}

impl Input for Sentence<'_> {
    fn words(&self) -> &[Option<Word>] {
        &self.words
    }

    fn skips(&self, place: usize) -> &[Skip] {
        &self.skips[place]
    }

    fn open(&self, name: &str, place: usize) -> Vec<(usize, Option<Value>)> {
        self.fill(name, place)
    }

    fn holds(&self, name: &str) -> bool {
        self.is_so(name)
    }

    fn text(&self, from: usize, to: usize) -> Option<Value> {
        let tokens = self.tokens[from..to].iter().filter(|token| token.text != PAUSE);
        Value::text(&tokens.map(|token| token.written).dedup().map(|place| self.written[place]).join(" "))
    }
}
