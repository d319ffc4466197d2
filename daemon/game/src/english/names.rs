//! The names of sides and pieces, which errors need as well as the board's sentences.

use itertools::Itertools;
use shakmaty::{Color, Piece, Role};

use super::GRAMMAR;
use crate::settings::Spelling;

/// The names of the files, from a to h.
pub fn files(spelling: Spelling) -> Vec<&'static str> {
    let rule = match spelling {
        Spelling::Letters => "letter",
        Spelling::Nato => "nato-file",
        Spelling::Names => "named-file",
    };
    GRAMMAR.rule(rule).runs()
}

/// "White" or "Black".
pub fn side(colour: Color) -> &'static str {
    colour.fold_wb("White", "Black")
}

/// "knight".
pub fn role(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][usize::from(role) - 1]
}

/// "white knight".
pub fn piece(piece: Piece) -> String {
    format!("{} {}", piece.color, role(piece.role))
}

/// "a, b and c", with `last` for the "and".
pub fn list(items: impl IntoIterator<Item = String>, last: &str) -> String {
    match &items.into_iter().collect_vec()[..] {
        [rest @ .., end] if !rest.is_empty() => format!("{} {last} {end}", rest.join(", ")),
        few => few.concat(),
    }
}
