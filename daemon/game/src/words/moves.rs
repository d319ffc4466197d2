//! Reads a move: in notation, or in a sentence that may correct itself.

use shakmaty::Role;
use shakmaty::san::SanPlus;

use super::draft::Draft;
use super::move_tokens::{Token, tokenise};
use super::sentence::Sentence;
use super::vocabulary::Term;
use crate::rules::{Among, MoveRequest, Mover, PieceMove};

/// With more words than this that are not known, a sentence is about something else.
const MOST_DOUBTS: usize = 3;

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

/// What a sentence says about a move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Spoken {
    /// To make it.
    Move(MoveRequest),
    /// Perhaps that, with words that are not known or too few.
    Doubtful(MoveRequest),
    /// Only which piece or wing, as in answer to a question.
    Which(PieceMove),
}

/// `None` if it is talk, or says nothing of a move.
pub fn spoken(sentence: &Sentence) -> Option<Spoken> {
    let tokens = without_denials(tokenise(sentence));
    let is_talk = tokens.iter().any(|token| matches!(token, Token::Talk | Token::Term(Term::Not)));
    let is_unfinished = matches!(tokens.last(), Some(Token::Term(Term::To | Term::From)));
    if is_talk || is_unfinished {
        return None;
    }
    let mut attempts = tokens.split(|token| *token == Token::Term(Term::Correction)).peekable();
    let mut draft: Option<Draft> = None;
    while let Some(attempt) = attempts.next() {
        if attempt.iter().any(|token| token.is_telling()) {
            draft = Some(correct(draft, Draft::of(attempt)?));
        } else if attempts.peek().is_none() {
            // "E4, no wait" takes the move back, and names no other.
            return None;
        }
    }
    judge(&draft?)
}

fn judge(draft: &Draft) -> Option<Spoken> {
    let names_a_square = draft.request.to.or(draft.request.from_or_to).is_some();
    let names_a_piece = draft.request.mover != Mover::Unnamed;
    let most_doubts = match (names_a_square, names_a_piece || draft.castles) {
        (true, _) => MOST_DOUBTS,
        (false, true) => 1,
        (false, false) => 0,
    };
    match (draft.has_action(), draft.is_doubtful()) {
        _ if draft.doubts > most_doubts => None,
        (true, false) => Some(Spoken::Move(draft.finish())),
        (true, true) => Some(Spoken::Doubtful(draft.finish())),
        (false, false) if draft.request.tells_which() => Some(Spoken::Which(draft.request)),
        (false, _) => None,
    }
}

/// Drops "not c3" from "not c3, c4" and from "c4, not c3". Any other "not" stays.
fn without_denials(mut tokens: Vec<Token>) -> Vec<Token> {
    let is_part_of_a_name = |token: &&Token| {
        matches!(token, Token::Square(_) | Token::Piece(_) | Token::Term(Term::The | Term::Own | Term::To | Term::With))
    };
    while let Some(start) = tokens.iter().position(|token| *token == Token::Term(Term::Not)) {
        let end = start + 1 + tokens[start + 1..].iter().take_while(is_part_of_a_name).count();
        let follows_a_move = tokens[..start].iter().any(|token| matches!(token, Token::Square(_)));
        match tokens.get(end) {
            _ if end == start + 1 => break,
            None if follows_a_move && !tokens[..start].contains(&tokens[end - 1]) => tokens.truncate(start),
            Some(Token::Break | Token::Term(Term::Correction)) => {
                tokens.splice(start..end, [Token::Term(Term::Correction)]);
            }
            _ => break,
        }
    }
    tokens
}

/// A correction may name only what it changes.
fn correct(earlier: Option<Draft>, mut later: Draft) -> Draft {
    let Some(mut earlier) = earlier else { return later };
    if !later.has_action() {
        match (later.request.mover, earlier.request.promotion, earlier.request.victim) {
            (Mover::Named(role), Some(_), _) => earlier.request.promotion = Some(role),
            // It could be either of the two pieces that is meant otherwise.
            (Mover::Named(_), None, Some(_)) => earlier.doubts += 1,
            (Mover::Named(role), None, None) => earlier.request = with_mover(earlier.request, later.request, role),
            _ if later.request.among != Among::All => earlier.request.among = later.request.among,
            _ => earlier.doubts += 1,
        }
        earlier.doubts += later.doubts;
        return earlier;
    }
    let names_no_piece = later.request.mover == Mover::Unnamed && later.request.from_file.is_none();
    match earlier.request.mover {
        _ if !names_no_piece => {}
        // "Knight c3, sorry, f3" may be the knight's move or the pawn's.
        Mover::Named(role) => later.request.mover = Mover::PawnOr(role),
        _ if earlier.request.from_rank.is_some() => later.request.mover = Mover::Any,
        _ => {}
    }
    if later.request.to.is_none() && names_no_piece && !later.request.takes {
        // "The e pawn one square, no, two squares."
        later.request.mover = earlier.request.mover;
        later.request.from_file = earlier.request.from_file;
        later.request.among = earlier.request.among;
    }
    later
}

fn with_mover(earlier: PieceMove, later: PieceMove, role: Role) -> PieceMove {
    let PieceMove { from_file, from_rank, among, .. } = later;
    PieceMove { mover: Mover::Named(role), from_file, from_rank, among, ..earlier }
}
