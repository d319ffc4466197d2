//! Sorts the words of a sentence by what they could say about a move.

use shakmaty::{File, Rank, Role, Square};

use super::normal::BREAK;
use super::sentence::{Sentence, number};
use super::tokens;
use super::vocabulary::{Manner, Term, VOCABULARY};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Token {
    Square(Square),
    Piece(Role),
    File(File),
    /// A file or an article.
    A,
    /// A file or a bishop.
    B,
    Number(u32),
    Ordinal(Rank),
    Term(Term),
    Break,
    /// It makes the sentence a remark or a question.
    Talk,
    /// It is not known, or has no place in a move.
    Stray,
}

impl Token {
    /// Whether it tells something about a move, if it is in one.
    pub fn is_telling(self) -> bool {
        match self {
            Self::Term(term) => !matches!(term, Term::Verb | Term::The | Term::Own | Term::It | Term::To | Term::On),
            Self::A | Self::Break | Self::Talk | Self::Stray => false,
            _ => true,
        }
    }
}

/// Courtesies are left out.
pub fn tokenise(sentence: &Sentence) -> Vec<Token> {
    let mut found = Vec::new();
    let mut rest = &sentence.words[..];
    while !rest.is_empty() {
        let (token, length) = first_token(rest);
        // "Sorry" corrects nothing at the end.
        let is_apology = length == rest.len() && sentence.manners.last() == Some(&Some(Manner::Courtesy));
        found.extend(token.filter(|token| !(is_apology && *token == Token::Term(Term::Correction))));
        rest = &rest[length..];
    }
    found
}

/// The longest reading wins. Of two that are as long, it is the one that says more about a move.
fn first_token(words: &[String]) -> (Option<Token>, usize) {
    let by_manner = VOCABULARY.manner.longest(words).map(|(manner, length)| match manner {
        Manner::Courtesy => (None, length),
        Manner::Small => (Some(Token::Stray), length),
        _ => (Some(Token::Talk), length),
    });
    let as_term = VOCABULARY.moves.longest(words).map(|(term, length)| match term {
        Term::Comment => (Some(Token::Talk), length),
        term => (Some(Token::Term(*term)), length),
    });
    let as_name = name(&words[0]).map(|token| (Some(token), 1));
    [by_manner, as_term, as_name]
        .into_iter()
        .flatten()
        .max_by_key(|(_, length)| *length)
        .unwrap_or((Some(Token::Stray), 1))
}

fn name(word: &str) -> Option<Token> {
    match word {
        BREAK => Some(Token::Break),
        "a" => Some(Token::A),
        "b" => Some(Token::B),
        // These are terms, as they mostly name a wing.
        "kings" | "queens" => None,
        _ => tokens::square(word)
            .map(Token::Square)
            .or(tokens::file(word).map(Token::File))
            .or(tokens::piece(word).or(tokens::plural(word)).or(tokens::initial(word)).map(Token::Piece))
            .or(number(word).map(Token::Number))
            .or(tokens::ordinal(word).map(Token::Ordinal)),
    }
}
