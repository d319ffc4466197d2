//! The names of openings. They belong to positions, so the order of the moves does not matter.

use std::collections::HashMap;
use std::sync::OnceLock;

use itertools::Itertools;
use shakmaty::san::SanPlus;
use shakmaty::zobrist::Zobrist64;
use shakmaty::{Chess, EnPassantMode, Move, Position};

use super::naming::{Meant, meant};
use crate::english::openings::SHORT_FORMS;
use crate::rules::Game;

/// A named line of play from the standard position.
#[derive(Clone, Debug, PartialEq)]
pub struct Opening {
    /// Its code, such as B20.
    pub eco: String,
    /// Its name, with any variation after a colon.
    pub name: String,
    /// The moves.
    pub line: Vec<Move>,
}

/// A book of openings. Its text is read when it is first needed.
#[derive(Default)]
pub struct Openings {
    text: String,
    by_position: OnceLock<HashMap<Zobrist64, Opening>>,
}

impl Openings {
    /// From PGN with the tags ECO, Opening and Variation, or from rows of a code, a name and moves with tabs between.
    pub fn new(text: String) -> Self {
        Self { text, by_position: OnceLock::new() }
    }

    fn by_position(&self) -> &HashMap<Zobrist64, Opening> {
        self.by_position.get_or_init(|| {
            let entries = rows(&self.text).chain(games(&self.text)).collect_vec();
            // Of two names for one position, the first is kept.
            entries.into_iter().rev().flatten().collect()
        })
    }

    /// Whether it names no opening at all.
    pub fn is_empty(&self) -> bool {
        self.by_position().is_empty()
    }

    /// The opening of the last position in the game that has a name.
    pub fn of(&self, game: &Game) -> Option<&Opening> {
        game.played().iter().rev().find_map(|played| self.by_position().get(&key(&played.after)))
    }

    /// The opening that players mean by a name.
    pub fn called(&self, name: &str) -> Meant<'_> {
        meant(&self.by_position().values().collect_vec(), name)
    }
}

fn key(position: &Chess) -> Zobrist64 {
    position.zobrist_hash(EnPassantMode::Legal)
}

type Entry = Option<(Zobrist64, Opening)>;

fn rows(text: &str) -> impl Iterator<Item = Entry> {
    text.split(['\r', '\n']).map(|row| {
        let (eco, name, moves) = row.split('\t').map(|field| field.trim().trim_matches('"')).next_tuple()?;
        entry(eco, name, moves).filter(|_| !name.is_empty())
    })
}

fn games(text: &str) -> impl Iterator<Item = Entry> {
    text.split("[ECO \"").skip(1).map(|game| {
        let tag = |name: &str| game.split_once(&format!("[{name} \""))?.1.split('"').next();
        let name = tag("Opening").into_iter().chain(tag("Variation")).join(": ");
        entry(game.split('"').next()?, &name, game.rsplit(']').next()?)
    })
}

fn entry(eco: &str, name: &str, moves: &str) -> Entry {
    let mut position = Chess::default();
    let written = moves
        .split(|letter: char| letter == '.' || letter.is_whitespace())
        .filter(|word| word.starts_with(char::is_alphabetic));
    let play = |word: &str| {
        let chosen = word.parse::<SanPlus>().ok()?.san.to_move(&position).ok()?;
        position.play_unchecked(chosen);
        Some(chosen)
    };
    let line: Vec<Move> = written.map(play).collect::<Option<_>>().filter(|line: &Vec<Move>| !line.is_empty())?;
    let in_full = |word| SHORT_FORMS.iter().find(|(short, _)| *short == word).map_or(word, |(_, long)| *long);
    let name = name.split(": ").map(|part| part.split_whitespace().map(in_full).join(" ")).join(": ");
    Some((key(&position), Opening { eco: eco.to_owned(), name, line }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::parse_line;

    const ROWS: &str = "\u{feff}eco\tname\tpgn\r\nB20\tSicilian Defense\t1. e4 c5\r\nB22\tSicilian Defense: Alapin Variation\t1. e4 c5 2. c3\r\n\
        D30\tQueen's Gambit Declined\t1. d4 d5 2. c4 e6\r\nD06\tQueen's Gambit\t1. d4 d5 2. c4\r\nA00\tBroken\t1. e5\r\n";
    const GAMES: &str = "{ A note. }\n[ECO \"D30\"]\n[Opening \"QGD\"]\n\n1. d4 d5 2. c4\ne6 *\n\n\
        [ECO \"C50\"]\n[Opening \"Giuoco Piano\"]\n[Variation \"quiet\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bc4 Bc5 *\n";

    fn name_after(book: &str, moves: &str) -> Option<String> {
        let game = Game::of_moves(Chess::default(), &parse_line(moves.split(' '), &Chess::default()));
        Openings::new(book.into()).of(&game).map(|opening| format!("{} {}", opening.eco, opening.name))
    }

    fn eco(book: &str, name: &str) -> Option<String> {
        if let Meant::One(opening) = Openings::new(book.into()).called(name) { Some(opening.eco.clone()) } else { None }
    }

    #[test]
    fn a_position_has_its_name_by_any_order_of_moves_and_keeps_it() {
        assert_eq!(name_after(ROWS, "c2c4 e7e6 d2d4 d7d5 h2h4").unwrap(), "D30 Queen's Gambit Declined");
        assert_eq!(name_after(GAMES, "c2c4 e7e6 d2d4 d7d5").unwrap(), "D30 Queen's gambit declined");
        assert_eq!(name_after(ROWS, "h2h4"), None);
    }

    #[test]
    fn a_book_reads_alike_however_it_was_saved() {
        for book in [ROWS.replace("\r\n", "\r"), ROWS.replace(". ", ".\u{a0}"), ROWS.replace('\t', " \t ")] {
            assert_eq!(name_after(&book, "e2e4 c7c5").unwrap(), "B20 Sicilian Defense", "{book}");
        }
    }

    #[test]
    fn another_name_in_brackets_does_not_hide_the_main_line() {
        let book = "C60\tRuy Lopez (Spanish opening)\t1. e4 e5 2. Nf3 Nc6 3. Bb5\n\
            C70\tRuy Lopez\t1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4\n";
        assert_eq!(eco(book, "ruy lopez").unwrap(), "C60");
    }

    #[test]
    fn an_opening_is_found_by_what_people_call_it() {
        let found = ["the Sicilian", "alapin", "queens gambit", "broken", "the"]
            .map(|name| eco(ROWS, name).unwrap_or_default());
        assert_eq!(found, ["B20", "B22", "D06", "", ""]);
        assert_eq!(eco(GAMES, "Italian game").unwrap(), "C50");
    }
}
