//! Reads games from PGN, one at a time, so that a database of any size needs the memory of one game.

use std::collections::BTreeMap;
use std::io::{self, Read};

use shakmaty::san::SanPlus;
use shakmaty::{Chess, Move, Position, Role, Square};

use super::notes::glyph;
use super::tokens::{RESULTS, Token, Tokens};
use crate::command::Command;
use crate::rules::{self, Game, MoveRequest, PieceMove, Resolution};
use crate::settings::Spelling;
use crate::words;

/// The longest game that the 75-move rule allows has fewer plies.
pub const MOST_PLIES: usize = 18_000;
/// Any more are passed over.
const MOST_TAGS: usize = 100;
const STANDARD: [&str; 5] = ["", "standard", "chess", "normal", "fromposition"];
const CHESS960: [&str; 5] = ["chess960", "960", "fischerandom", "fischerrandom", "fischerrandomchess"];

/// A game's main line, as far as it can be played.
#[derive(Clone, Debug, Default)]
pub struct PgnGame {
    /// The players, as "White - Black".
    pub title: String,
    /// Its tags, with their values.
    pub tags: Vec<(String, String)>,
    /// The first position.
    pub start: Chess,
    /// The moves.
    pub moves: Vec<Move>,
    /// The Result tag.
    pub result: Option<String>,
    /// The result that follows its moves, as it is written.
    pub closing: Option<String>,
    /// The comments, NAGs and variations that follow so many plies, each as PGN writes it.
    pub notes: BTreeMap<usize, Vec<String>>,
    /// The words and notes from a null move on.
    pub unplayed: Vec<String>,
    /// Why the moves stop early, if they do.
    pub flaw: Option<Flaw>,
}

/// What keeps a game from being played to its end.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[expect(missing_docs, reason = "the messages say it all")]
pub enum Flaw {
    #[error("it is a game of {0}, and this board plays standard chess and Chess960")]
    Variant(String),
    #[error("{0}")]
    BadFen(String),
    #[error("it stops at move {number}, which is a null move (a pass)")]
    NullMove { number: String },
    #[error("it stops at move {number} {san}: {why}")]
    BadMove { number: String, san: String, why: String },
    #[error("it stops after {MOST_PLIES} plies, more than the rules allow")]
    TooLong,
    #[error("the comment or variation that opens on line {0} is never closed")]
    Unclosed(usize),
}

impl Flaw {
    /// Whether the file is at fault. A null move is sound PGN, though a board cannot play on from it.
    pub fn is_error(&self) -> bool {
        !matches!(self, Self::NullMove { .. })
    }
}

const DASHES: [char; 6] = ['‐', '‑', '‒', '–', '—', '−'];
const FIGURES: &str = "♔♕♖♗♘♚♛♜♝♞";
const NULL_MOVES: [&str; 4] = ["--", "Z0", "0000", "@@@@"];
/// Notes that stand among the moves: en passant, a novelty, a diagram.
const NOTES: [&str; 4] = ["e.p.", "ep", "N", "D"];

/// The games of a PGN file. Text with neither tags nor moves is no game.
pub fn games(source: impl Read) -> impl Iterator<Item = io::Result<PgnGame>> {
    let mut tokens = Tokens::new(source).peekable();
    let mut next_game = move || {
        while tokens.peek().is_some() {
            let (mut tags, mut preface) = (Tags::default(), Vec::new());
            while let Some(Ok(token)) = tokens.next_if(|token| is_note(token) || tags.goes_on_with(token)) {
                match token {
                    Token::Tag { name, value } => tags.note(&name, value),
                    Token::Note(note) => preface.push(note),
                    Token::Word(_) | Token::Unclosed(_) => {}
                }
            }
            let (mut is_a_game, mut game) = (tags.any, tags.begin());
            preface.into_iter().for_each(|note| game.annotate(note));
            let (mut position, mut last_word) = (game.start.clone(), String::new());
            while let Some(token) = tokens.next_if(|token| !game.is_followed_by(token)) {
                let word = match token? {
                    Token::Word(word) => word.replace(DASHES, "-"),
                    Token::Unclosed(line) => {
                        game.flaw.get_or_insert(Flaw::Unclosed(line));
                        is_a_game = true;
                        continue;
                    }
                    Token::Note(note) => {
                        game.annotate(note);
                        continue;
                    }
                    Token::Tag { .. } => break,
                };
                // The result may be written close up to the last move.
                let before_result = RESULTS.iter().find_map(|result| word.strip_suffix(result));
                if game.flaw.is_none() {
                    game.flaw = game.play(before_result.unwrap_or(&word), &last_word, &mut position).err();
                    is_a_game |= word.starts_with("1.");
                }
                if matches!(game.flaw, Some(Flaw::NullMove { .. })) {
                    game.annotate(before_result.unwrap_or(&word).to_owned());
                }
                if let Some(before_result) = before_result {
                    game.closing = Some(word[before_result.len()..].to_owned());
                    while let Some(Ok(Token::Note(note))) = tokens.next_if(is_note) {
                        game.annotate(note);
                    }
                    break;
                }
                last_word = word;
            }
            if is_a_game || !game.moves.is_empty() {
                return Ok(Some(game));
            }
        }
        Ok(None)
    };
    std::iter::from_fn(move || next_game().transpose())
}

fn is_note(token: &io::Result<Token>) -> bool {
    matches!(token, Ok(Token::Note(_)))
}

#[derive(Default)]
struct Tags {
    any: bool,
    has_event: bool,
    players: [Option<String>; 2],
    result: Option<String>,
    fen: Option<String>,
    variant: Option<String>,
    all: Vec<(String, String)>,
}

impl Tags {
    /// A second Event starts the next game, after one that has no moves and no result.
    fn goes_on_with(&self, token: &io::Result<Token>) -> bool {
        matches!(token, Ok(Token::Tag { name, .. }) if !(self.has_event && name == "Event"))
    }

    fn note(&mut self, name: &str, value: String) {
        self.any |= !name.is_empty();
        if !name.is_empty() && self.all.len() < MOST_TAGS {
            self.all.push((name.to_owned(), value.clone()));
        }
        match name {
            "Event" => self.has_event = true,
            "White" => self.players[0] = Some(value),
            "Black" => self.players[1] = Some(value),
            "Result" => self.result = Some(value),
            "FEN" => self.fen = Some(value).filter(|fen| !fen.trim().is_empty()),
            "Variant" => self.variant = Some(value),
            _ => {}
        }
    }

    fn begin(self) -> PgnGame {
        let title = self.players.map(|player| player.unwrap_or("?".into())).join(" - ");
        let variant = self.variant.unwrap_or_default();
        let plain = variant.to_lowercase().replace([' ', '-'], "");
        let parse = if CHESS960.contains(&&*plain) { rules::parse_chess960 } else { rules::parse_fen };
        let start = match self.fen {
            _ if !STANDARD.contains(&&*plain) && !CHESS960.contains(&&*plain) => Err(Flaw::Variant(variant)),
            Some(fen) => parse(&fen).map_err(|error| Flaw::BadFen(error.to_string())),
            None => Ok(Chess::default()),
        };
        let (flaw, start) = (start.clone().err(), start.unwrap_or_default());
        PgnGame { title, tags: self.all, start, result: self.result, flaw, ..PgnGame::default() }
    }
}

impl PgnGame {
    /// Its moves as a game, with its players' names.
    pub fn game(&self) -> Game {
        let tag = |wanted| self.tags.iter().find(|(name, _)| name == wanted).map(|(_, value)| value.clone());
        let mut game = Game::of_moves(self.start.clone(), &self.moves);
        game.heading.white = tag("White");
        game.heading.black = tag("Black");
        game
    }

    /// Whether the next game starts here, though this one has had no result.
    fn is_followed_by(&self, token: &io::Result<Token>) -> bool {
        match token {
            Ok(Token::Word(word)) => self.moves.len() > 1 && word.starts_with("1.") && !word.starts_with("1.."),
            Ok(Token::Tag { .. }) => true,
            _ => false,
        }
    }

    /// Takes a word of the main line, which may be a move, its number or a note on it.
    fn play(&mut self, word: &str, last_word: &str, position: &mut Chess) -> Result<(), Flaw> {
        let unnumbered = word.trim_start_matches(|letter: char| letter.is_ascii_digit());
        let written = if unnumbered.starts_with(['.', '…']) { unnumbered } else { word }.trim_start_matches(['.', '…']);
        let number = || format!("{}{}", position.fullmoves(), position.turn().fold_wb(".", "..."));
        if NULL_MOVES.contains(&written) {
            return Err(Flaw::NullMove { number: number() });
        }
        let is_sign = written.starts_with('$') || !written.contains(|letter: char| letter.is_ascii_alphanumeric());
        if is_sign || unnumbered.is_empty() || NOTES.contains(&written) {
            glyph(written).into_iter().for_each(|note| self.annotate(note));
            return Ok(());
        }
        let bad = |why| Flaw::BadMove { number: number(), san: written.chars().take(20).collect(), why };
        // An N by itself marks a novelty, unless it has come apart from its knight's move.
        let stray = last_word.trim_start_matches(|letter: char| letter.is_ascii_digit() || letter == '.');
        if (stray == "N" || stray.parse().is_ok_and(|symbol: char| FIGURES.contains(symbol)))
            && read_move(&format!("{stray}{written}"), position).is_ok()
        {
            return Err(bad(format!(
                "If the {stray} before it is its piece, write {stray}{written}. If not, delete that."
            )));
        }
        let chosen = read_move(written, position).map_err(bad)?;
        if self.moves.len() == MOST_PLIES {
            return Err(Flaw::TooLong);
        }
        position.play_unchecked(chosen);
        self.moves.push(chosen);
        let mark = &written[written.trim_end_matches(['!', '?']).len()..];
        glyph(mark).into_iter().for_each(|note| self.annotate(note));
        Ok(())
    }
}

fn read_move(written: &str, position: &Chess) -> Result<Move, String> {
    let letter = |symbol| FIGURES.chars().zip("KQRBNKQRBN".chars()).find(|(figure, _)| *figure == symbol);
    let lettered: String = written.chars().map(|symbol| letter(symbol).map_or(symbol, |(_, letter)| letter)).collect();
    if let Some(letter) = foreign_letter(&lettered, position) {
        return Err(format!(
            "{letter} is no piece in PGN, which has K, Q, R, B and N. Export it with English letters."
        ));
    }
    // Nearly every move of a large collection is strict SAN, which is far quicker to read.
    if let Some(chosen) = lettered.parse::<SanPlus>().ok().and_then(|san| san.san.to_move(position).ok())
        && SanPlus::from_move(position.clone(), chosen).to_string() == lettered
    {
        return Ok(chosen);
    }
    let request = match words::parse_in(&lettered.replace("e.p.", ""), position) {
        // A word such as "takes" is a move only at the board.
        Some(Command::Move(request @ (MoveRequest::Castle(_) | MoveRequest::Piece(PieceMove { to: Some(_), .. })))) => {
            request
        }
        _ => return Err("That is not a move of standard chess.".into()),
    };
    match request.resolve(position) {
        Resolution::Legal(chosen) => Ok(chosen),
        Resolution::Illegal(reason) => Err(Spelling::Letters.illegal(reason)),
        Resolution::Ambiguous(_) => Err("More than one piece could make it.".into()),
        Resolution::NeedsPromotion(_) => Err("It does not say what the pawn becomes.".into()),
    }
}

/// The piece's letter of another language that a move starts with. Some would otherwise pass for a pawn's file.
fn foreign_letter(written: &str, position: &Chess) -> Option<char> {
    let (letter, rest) = (written.chars().next()?, written.get(1..)?);
    let square = rest.strip_prefix(['x', ':']).unwrap_or(rest).get(..2)?.parse::<Square>().ok()?;
    let suits_a_knight =
        || position.legal_moves().iter().any(|legal| legal.role() == Role::Knight && legal.to() == square);
    match letter {
        'A' | 'C' | 'D' | 'F' | 'G' | 'H' | 'L' | 'S' | 'T' => Some(letter),
        // It is a pawn in English, and a knight in Dutch.
        'P' if suits_a_knight() => Some(letter),
        _ => None,
    }
}
