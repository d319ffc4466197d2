use shakmaty::san::SanPlus;
use shakmaty::{CastlingSide, File, Rank, Role, Square};

use super::tokens;
use crate::rules::{MoveRequest, Mover, PieceMove};

/// Words that may stand anywhere in a move and add nothing to it.
const FILLERS: [&str; 15] = [
    "move",
    "moves",
    "my",
    "the",
    "from",
    "on",
    "to",
    "promote",
    "promotes",
    "equals",
    "check",
    "mate",
    "checkmate",
    "en",
    "passant",
];
const TAKES: [&str; 5] = ["takes", "take", "captures", "capture", "x"];

/// SAN, in which case matters: "bxc3" is a pawn's move and "Bxc3" a bishop's.
pub fn notation(line: &str) -> Option<MoveRequest> {
    let unnumbered =
        line.trim().rsplit_once('.').filter(|(number, _)| number.starts_with(|c: char| c.is_ascii_digit()));
    let text = unnumbered.map_or(line, |(_, text)| text).trim().trim_end_matches(['!', '?']);
    let castling = text.replace(['0', 'o'], "O");
    // Many leave out the "=" of a promotion.
    let bare = text.trim_end_matches(['+', '#']);
    let promotion = bare.split_at_checked(bare.len().saturating_sub(1)).map(|(step, piece)| format!("{step}={piece}"));
    let readings = [castling, text.to_owned()].into_iter().chain(promotion);
    MoveRequest::from_san(readings.filter_map(|reading| reading.parse::<SanPlus>().ok()).next()?.san)
}

#[derive(Clone, Copy, PartialEq)]
enum Token {
    File(File),
    Rank(Rank),
    Role(Role),
    /// A file and an initial at once.
    B,
    Takes,
}

impl Token {
    fn of(word: &str) -> Option<Self> {
        match word {
            "b" => Some(Self::B),
            _ if TAKES.contains(&word) => Some(Self::Takes),
            _ => tokens::file(word)
                .map(Self::File)
                .or(tokens::rank(word).map(Self::Rank))
                .or(tokens::role(word).map(Self::Role)),
        }
    }
}

/// Reads tokens from either end of a move.
struct Reader<'a>(&'a [Token]);

impl Reader<'_> {
    fn first<T>(&mut self, read: impl Fn(Token) -> Option<T>) -> Option<T> {
        let value = read(*self.0.first()?)?;
        self.0 = &self.0[1..];
        Some(value)
    }

    fn last<T>(&mut self, read: impl Fn(Token) -> Option<T>) -> Option<T> {
        let value = read(*self.0.last()?)?;
        self.0 = &self.0[..self.0.len() - 1];
        Some(value)
    }

    fn last_square(&mut self) -> Option<Square> {
        let [rest @ .., file, rank] = self.0 else { return None };
        let square = Square::from_coords(as_file(*file)?, as_rank(*rank)?);
        self.0 = rest;
        Some(square)
    }
}

fn as_file(token: Token) -> Option<File> {
    match token {
        Token::File(file) => Some(file),
        Token::B => Some(File::B),
        _ => None,
    }
}

fn as_rank(token: Token) -> Option<Rank> {
    if let Token::Rank(rank) = token { Some(rank) } else { None }
}

fn as_role(token: Token) -> Option<Role> {
    match token {
        Token::Role(role) => Some(role),
        Token::B => Some(Role::Bishop),
        _ => None,
    }
}

fn tokenise(words: &[String]) -> Option<Vec<Token>> {
    let mut found = Vec::new();
    for word in words.iter().filter(|word| !FILLERS.contains(&word.as_str())) {
        match Token::of(word) {
            Some(token) => found.push(token),
            // Typed in a hurry, letters run together: "nf3", "rxe8".
            None if word.len() <= 4 && word.chars().all(char::is_alphabetic) => {
                found.extend(word.chars().map(|letter| Token::of(&letter.to_string())).collect::<Option<Vec<_>>>()?);
            }
            None => return None,
        }
    }
    Some(found)
}

/// `[piece] [file] [rank] [takes [piece]] [square] [promotion]`, or castling.
pub fn spoken(words: &[String]) -> Option<MoveRequest> {
    if let Some(request) = castling(words) {
        return Some(request);
    }
    let tokens = tokenise(words)?;
    let mut reader = Reader(&tokens);
    let after_a_square = matches!(tokens[..], [.., Token::Rank(_), _]);
    let promotion = reader.last(|token| as_role(token).filter(|_| after_a_square));
    let to = reader.last_square();
    let after_takes = matches!(reader.0, [.., Token::Takes, _]);
    let victim = reader.last(|token| as_role(token).filter(|_| after_takes));
    let takes = reader.last(|token| (token == Token::Takes).then_some(())).is_some();
    let mover = match reader.0 {
        [Token::B] => reader.first(|_| Some(Mover::B)),
        [Token::B, Token::Rank(_)] => None,
        _ => reader.first(|token| as_role(token).map(Mover::Named)),
    };
    let (from_file, from_rank) = (reader.first(as_file), reader.first(as_rank));
    let request = PieceMove { mover: mover.unwrap_or_default(), from_file, from_rank, takes, victim, to, promotion };
    (reader.0.is_empty() && (to.is_some() || victim.is_some())).then_some(MoveRequest::Piece(request))
}

fn castling(words: &[String]) -> Option<MoveRequest> {
    let is_verb = |word: &&String| matches!(word.as_str(), "castle" | "castles" | "castling");
    words.iter().find(is_verb)?;
    let rest = words.iter().filter(|word| !is_verb(word) && !FILLERS.contains(&word.as_str()));
    match rest.map(String::as_str).collect::<String>().as_str() {
        "" => Some(MoveRequest::Castle(None)),
        "kingside" | "kingsside" | "short" => Some(MoveRequest::Castle(Some(CastlingSide::KingSide))),
        "queenside" | "queensside" | "long" => Some(MoveRequest::Castle(Some(CastlingSide::QueenSide))),
        _ => None,
    }
}

/// A square, with or without the name of its piece: "q d3", "knight on f3", "e4".
pub fn piece_on_square(words: &[String]) -> Option<(Option<Role>, Square)> {
    let tokens = tokenise(words)?;
    let mut reader = Reader(&tokens);
    let (square, role) = (reader.last_square()?, reader.last(as_role));
    reader.0.is_empty().then_some((role, square))
}
