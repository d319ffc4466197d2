//! Answers for someone who is learning the game.

use shakmaty::Role;

use super::terms::capitalised;
use crate::english::glossary;
use crate::english::names::{list, side};
use crate::english::tokens::ORDINALS;
use crate::message::{Message, Teaching};
use crate::rules::features::{PawnKind, Pin, Stuck};
use crate::settings::Spelling;

impl Message for Teaching {
    fn words(&self, spelling: Spelling) -> String {
        let named = |placed| spelling.piece_on(placed);
        match *self {
            Self::Term(term) => glossary::explanation(term).into(),
            Self::HowItMoves(kind) => how_it_moves(kind).into(),
            Self::Square(square, viewer) => {
                let seen = viewer.fold_wb(square, square.rotate_180());
                format!(
                    "{} is a {} square. From {}'s side it is the {} from the left, in the {} row.",
                    capitalised(&spelling.square(square)),
                    if square.is_light() { "light" } else { "dark" },
                    side(viewer),
                    ORDINALS[seen.file().to_usize()],
                    ORDINALS[seen.rank().to_usize()],
                )
            }
            Self::Pin(Pin { pinned, shielded, by }) => {
                format!("{} is pinned to {} by {}.", capitalised(&named(pinned)), named(shielded), named(by))
            }
            Self::NotInCheck(owner) => format!(
                "{} is not in check. A check is ended by moving the king, capturing the attacker, or putting a piece in \
                 between.",
                side(owner)
            ),
            Self::NoPins => "Nothing is pinned.".into(),
            Self::NotPinned => "No, it is not pinned.".into(),
            Self::Pawns(owner, kind, ref squares) => {
                let (article, kind) = match kind {
                    PawnKind::Passed => ("a", "passed"),
                    PawnKind::Isolated => ("an", "isolated"),
                    PawnKind::Doubled => ("a", "doubled"),
                };
                let places = list(squares.iter().map(|square| spelling.square(*square)), "and");
                match squares.len() {
                    0 => format!("{} has no {kind} pawns.", side(owner)),
                    1 => format!("{} has {article} {kind} pawn on {places}.", side(owner)),
                    _ => format!("{} has {kind} pawns on {places}.", side(owner)),
                }
            }
            Self::Stuck(square, found, why) => {
                let reason = match why {
                    Stuck::HemmedIn => "its own pieces are in the way",
                    Stuck::Blocked => "a piece stands in front of it, and it has nothing to capture",
                    Stuck::NoSafeSquare => "it would be in check on every square that is open to it",
                    Stuck::InCheck => "its king is in check, and would still be",
                    Stuck::Pinned => "that would put its own king in check",
                };
                format!("{} cannot move: {reason}.", capitalised(&named((square, found))))
            }
        }
    }
}

fn how_it_moves(kind: Role) -> &'static str {
    match kind {
        Role::Pawn => {
            "A pawn goes one square forward, or two from its first square, and never back. It captures one square \
             diagonally forward."
        }
        Role::Knight => {
            "A knight jumps in an L shape: two squares in a straight line, and one to the side. It can jump over any piece."
        }
        Role::Bishop => "A bishop goes any number of squares diagonally, forward or back, and cannot jump.",
        Role::Rook => "A rook goes any number of squares in a straight line, along a rank or a file. It cannot jump.",
        Role::Queen => "A queen goes any number of squares, straight or diagonally, and cannot jump.",
        Role::King => "A king goes one square in any direction, but never into check. Only in castling does it go two.",
    }
}
