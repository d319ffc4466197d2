//! Pins, pawn structure and pieces that cannot move.

use shakmaty::{Bitboard, Board, Chess, Color, Piece, Position, Role, Square, attacks};

use super::ends;
use super::survey::{pieces_on, worth};

/// A piece that shields a better one from a bishop, a rook or a queen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct Pin {
    pub pinned: (Square, Piece),
    pub shielded: (Square, Piece),
    pub by: (Square, Piece),
}

/// Every pin to a king, or to a piece that is worth more than the pinned one and would be won.
pub fn pins(board: &Board) -> Vec<Pin> {
    let mut pins = Vec::new();
    for by in pieces_on(board, board.sliders()) {
        let enemies = board.by_color(!by.1.color);
        let attacked = board.attacks_from(by.0);
        for pinned in pieces_on(board, attacked & enemies & !board.kings()) {
            let behind = attacks::attacks(by.0, by.1, board.occupied().without(pinned.0)) & !attacked;
            pins.extend(pieces_on(board, behind & enemies).into_iter().map(|shielded| Pin { pinned, shielded, by }));
        }
    }
    pins.retain(|&Pin { pinned, shielded: (square, shielded), by }| {
        let is_loose = board.attacks_to(square, shielded.color, board.occupied()).without(pinned.0).is_empty();
        let would_be_won = is_loose || worth(shielded.role) > worth(by.1.role);
        shielded.role == Role::King || (worth(shielded.role) > worth(pinned.1.role) && would_be_won)
    });
    pins
}

/// What can be said of a pawn from where the other pawns stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::EnumString)]
#[strum(serialize_all = "kebab-case")]
#[expect(missing_docs, reason = "the glossary has them")]
pub enum PawnKind {
    Passed,
    Isolated,
    Doubled,
}

/// That side's pawns of a kind, by file.
pub fn pawns(board: &Board, side: Color, kind: PawnKind) -> Vec<Square> {
    let (own, enemy) = (board.by_piece(side.pawn()), board.by_piece(side.other().pawn()));
    let is_of_the_kind = |pawn: &Square| {
        let files_away = |other: Square| other.file().distance(pawn.file());
        let is_ahead = |other: Square| side.relative_rank(other.rank()) > side.relative_rank(pawn.rank());
        match kind {
            PawnKind::Passed => !enemy.into_iter().any(|other| files_away(other) <= 1 && is_ahead(other)),
            PawnKind::Isolated => !own.into_iter().any(|other| files_away(other) == 1),
            PawnKind::Doubled => (own & Bitboard::from_file(pawn.file())).more_than_one(),
        }
    };
    pieces_on(board, own).into_iter().map(|(square, _)| square).filter(is_of_the_kind).collect()
}

/// Why a piece has no legal move.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stuck {
    /// Its own side's pieces stand wherever it could go.
    HemmedIn,
    /// It is a pawn with a piece in front of it, and nothing to capture.
    Blocked,
    /// It is a king, and every square that is open to it is attacked.
    NoSafeSquare,
    /// Each of its moves would leave its king in the check that he is in.
    InCheck,
    /// Each of its moves would put its king in check.
    Pinned,
}

/// Why the mover's piece on that square cannot move, if it cannot.
pub fn stuck(position: &Chess, square: Square) -> Option<Stuck> {
    let (board, role) = (position.board(), position.board().role_at(square)?);
    if position.legal_moves().iter().any(|legal| ends(*legal).0 == square) {
        return None;
    }
    let reach = board.attacks_from(square);
    let is_blocked_pawn = || {
        let ahead = square.offset(position.turn().fold_wb(8, -8));
        let prey = position.them() | Bitboard::from_iter(position.pseudo_legal_ep_square());
        ahead.is_some_and(|ahead| board.occupied().contains(ahead)) && (reach & prey).is_empty()
    };
    Some(match role {
        Role::Pawn if is_blocked_pawn() => Stuck::Blocked,
        _ if role != Role::Pawn && reach.is_subset(position.us()) => Stuck::HemmedIn,
        Role::King => Stuck::NoSafeSquare,
        _ if position.is_check() => Stuck::InCheck,
        _ => Stuck::Pinned,
    })
}
