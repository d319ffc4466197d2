//! How long it takes to understand a line: everyday ones, ones of 30 words, and the longest that are allowed.
//!
//! The long ones are drawn from the grammar with a seed. The longest repeat words that many rules can take.

mod spread;

use std::time::{Duration, Instant};

use cyberchess_game::words::{Expectation, LONGEST_LINE, understand, usage};
use fastrand::Rng;
use itertools::Itertools;
use spread::report;

const LINES: usize = 1_000;

fn drawn(rule: &'static str) -> impl Iterator<Item = String> {
    let mut random = Rng::with_seed(0);
    let named = |line: String| line.replace(usage::NAMES_OWN, "Kim's").replace(usage::NAME, "Kim");
    usage::sentences(rule, 0).map(move |words| named(usage::filled(&words, &mut random)))
}

fn words(line: &str) -> usize {
    line.split(' ').filter(|word| *word != ",").count()
}

/// Commands joined by "and", to make exactly 30 words.
fn of_thirty_words() -> impl Iterator<Item = String> {
    let commands = drawn("move-step").interleave(drawn("step"));
    let long_enough = commands.batching(|commands| {
        let mut line = commands.next()?;
        while words(&line) < 30 {
            line = format!("{line} and {}", commands.next()?);
        }
        Some(line)
    });
    long_enough.filter(|line| words(line) == 30 && line.len() <= LONGEST_LINE)
}

fn longest(part: &str) -> String {
    format!("{part} ").repeat(LONGEST_LINE).chars().take(LONGEST_LINE).collect()
}

fn timed(line: String) -> Duration {
    let (expectation, start) = (Expectation::default(), Instant::now());
    std::hint::black_box(understand(&line, &expectation));
    start.elapsed()
}

fn main() {
    report("first line, which reads the grammar", vec![timed("knight to f3".into())]);
    report("everyday sentences", drawn("sentence").take(LINES).map(timed).collect());
    report("sentences of 30 words", of_thirty_words().take(LINES).map(timed).collect());
    let parts = usage::parts().map(|part| part.join(" ")).filter(|part| !part.is_empty() && part.len() < 5);
    let chess = ["e4,", "e4 no", "a1 b1", "knight takes", "pause and", "1", "okay,", "zorp,"].map(String::from);
    let repeated = parts.chain(chess).chain(drawn("sentence").take(LINES));
    report("longest lines", repeated.map(|part| timed(longest(&part))).collect());
}
