//! The phrases that a recogniser should listen for word by word.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use itertools::Itertools;
use shakmaty::{Move, Position, Role, Square};

use super::sentence::{Sentence, Strangers};
use super::sequels::sequels;
use super::{Awaited, Expectation};
use crate::english::pronunciations::ARTICLE;
use crate::english::{GRAMMAR, tokens};
use crate::grammar::{Chart, Fact, Pattern, Rule, Value};
use crate::rules::ends;

/// The set phrases that do not depend on the position, by when they are listened for.
static FIXED_PHRASES: LazyLock<Vec<(&str, Vec<Pattern>)>> = LazyLock::new(|| {
    let times = GRAMMAR.rules().iter().flat_map(Rule::times).unique();
    times.map(|time| (time, set_phrases(|when| when == time, &[]))).collect()
});

impl Expectation {
    /// The legal moves and the set phrases that make sense now.
    pub fn patterns(&self) -> Vec<Pattern> {
        let pieces =
            self.position.board().iter().map(|(at, piece)| [square("at", at), vec![role("role", piece.role)]].concat());
        let of_pieces = pieces.flat_map(|facts| set_phrases(|when| when == "placed", &facts));
        let others = FIXED_PHRASES.iter().filter(|(when, _)| self.is_time_for(when)).flat_map(|(_, patterns)| patterns);
        let whole = self.moves().chain(of_pieces).chain(others.cloned()).collect_vec();
        let rests = self.beginning.iter().flat_map(|words| sequels(&words.to_lowercase(), &whole)).collect_vec();
        [whole, rests].concat()
    }

    fn moves(&self) -> impl Iterator<Item = Pattern> {
        let moves = self.position.legal_moves().into_iter().filter(|_| !self.dictating);
        moves.flat_map(|legal| GRAMMAR.patterns(GRAMMAR.rule("legal-move"), |_| true, &facts_of(legal)))
    }

    /// The first words of the legal moves, up to any place at which a speaker may take a breath.
    pub fn beginnings(&self) -> Vec<Pattern> {
        let starts = |whole: Pattern| (1..whole.len()).map(move |length| whole[..length].to_vec());
        self.moves().flat_map(starts).filter(|start| start.iter().any(|slot| !slot.contains(&""))).unique().collect()
    }

    /// `when` is what follows the "!" of a set phrase. One short word is easily heard in talk, so some have their time.
    fn is_time_for(&self, when: &str) -> bool {
        match when {
            "" => true,
            "mending" => self.mending,
            "reviewing" => self.reviewing || self.solving,
            "solving" => self.solving,
            "aside" => self.is_aside,
            "dictating" => self.dictating,
            answer => answer.parse().is_ok_and(|answer: Awaited| self.answers.contains(&answer)),
        }
    }
}

fn set_phrases(is_wanted: impl Fn(&str) -> bool + Copy, given: &[Fact]) -> Vec<Pattern> {
    let rules = GRAMMAR.commands().chain([GRAMMAR.rule("slot-square")]);
    rules.flat_map(|rule| GRAMMAR.patterns(rule, is_wanted, given)).collect()
}

fn fact(key: &str, value: impl ToString) -> Fact {
    Fact::new(key, Value::of(&value.to_string()).expect("these values are short"))
}

fn role(key: &str, role: Role) -> Fact {
    fact(key, format!("{role:?}").to_lowercase())
}

fn square(key: &str, square: Square) -> Vec<Fact> {
    vec![fact(&format!("{key}.file"), square.file()), fact(&format!("{key}.rank"), square.rank())]
}

fn facts_of(legal: Move) -> Vec<Fact> {
    let (from, to) = ends(legal);
    let mut facts = [square("from", from), square("to", to), vec![role("role", legal.role())]].concat();
    let kinds = [
        ("takes", legal.is_capture()),
        ("promotes", legal.is_promotion()),
        ("en-passant", legal.is_en_passant()),
        ("castles", legal.is_castle()),
    ];
    facts.extend(kinds.map(|(kind, holds)| fact(kind, holds)));
    facts.extend(legal.promotion().map(|promotion| role("promotion", promotion)));
    facts.extend(legal.castling_side().map(|wing| fact("wing", format!("{wing:?}").to_lowercase())));
    facts
}

/// Every move that is well formed, whether it is legal or not, and the commands that always make sense.
pub fn wider_patterns() -> Vec<Pattern> {
    let moves = GRAMMAR.patterns(GRAMMAR.rule("any-move"), |_| true, &[]);
    [moves, set_phrases(|when| ["", "placed"].contains(&when), &[])].concat()
}

/// Every word of every pattern. A recogniser's dictionary must have these.
pub fn vocabulary() -> &'static BTreeSet<&'static str> {
    static WORDS: LazyLock<BTreeSet<&str>> = LazyLock::new(|| {
        let moves = GRAMMAR.patterns(GRAMMAR.rule("legal-move"), |_| true, &[]);
        let patterns = [moves, wider_patterns(), set_phrases(|_| true, &[])].concat();
        patterns.into_iter().flatten().flatten().flat_map(str::split_whitespace).collect()
    });
    &WORDS
}

/// Every word that any rule has, as it may be spoken.
pub fn every_word() -> Vec<&'static str> {
    let written = GRAMMAR.rules().iter().flat_map(Rule::runs).flat_map(str::split_whitespace);
    written.chain(tokens::SHORT_FORMS.split_whitespace()).collect()
}

/// A word or a mark of a transcript.
#[derive(Debug, PartialEq)]
pub enum Spoken {
    /// It ends a clause.
    Mark,
    /// It names a piece, a square or a number, or a part of one.
    Name,
    /// It turns a command into talk.
    Hedge(String),
    /// Any other.
    Plain(String),
}

/// The words and marks of a transcript, in lower case.
pub fn spoken(text: &str) -> Vec<Spoken> {
    static NAMES: LazyLock<Vec<&str>> = LazyLock::new(|| ["letter", "plain-role", "digit"].map(list).concat());
    static HEDGES: LazyLock<Vec<&str>> = LazyLock::new(|| list("sure-hedge"));
    let sort = |written: &str| match (&tokens::as_compared(written)[..], written.to_lowercase().replace('’', "'")) {
        _ if written == tokens::PAUSE => Spoken::Mark,
        (_, word) if word == ARTICLE.0 => Spoken::Plain(word),
        (parts, _) if parts.iter().any(|part| NAMES.contains(&part.as_str())) => Spoken::Name,
        (parts, word) if parts.iter().any(|part| HEDGES.contains(&part.as_str())) => Spoken::Hedge(word),
        (_, word) => Spoken::Plain(word),
    };
    tokens::written_words(text).into_iter().map(sort).collect()
}

/// Whether some words may as well tell of what was done, as the ending that would show it is hardly heard.
pub fn sounds_like_a_report(text: &str) -> bool {
    text.split(tokens::PAUSE).any(|clause| starts_with("like-a-report", clause))
}

/// Whether a transcript starts by calling the board.
pub fn hails(text: &str) -> bool {
    starts_with("hail", text)
}

fn starts_with(rule: &str, text: &str) -> bool {
    let expectation = Expectation::default();
    let sentence = Sentence::read(text, &expectation, Strangers::Count);
    Chart::new(&GRAMMAR, &sentence).from(rule, 0).iter().any(|reading| !reading.is_unfinished)
}

/// The words that the board is called by.
pub fn own_names() -> Vec<&'static str> {
    list("own-name")
}

/// The common first names, which are listened for even if no player has them.
pub fn first_names() -> Vec<&'static str> {
    list("first-name")
}

/// The letters that a name is spelt with.
pub fn letters() -> Vec<&'static str> {
    list("plain-letter")
}

/// Their words in the NATO alphabet.
pub fn nato_words() -> Vec<&'static str> {
    [list("nato-file"), list("nato-letter")].concat()
}

/// The words of a rule that is a plain list. If it has set phrases, they are those.
pub(super) fn list(rule: &str) -> Vec<&'static str> {
    let rule = GRAMMAR.rule(rule);
    Some(rule.quotes().collect_vec()).filter(|quotes| !quotes.is_empty()).unwrap_or_else(|| rule.runs())
}
