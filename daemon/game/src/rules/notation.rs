//! FEN and UCI.

use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{Board, CastlingMode, Chess, Color, EnPassantMode, Move, PositionError, Role};

/// Text that describes no playable position.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("that FEN cannot be used: {0}. A FEN looks like \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"")]
pub struct BadFen(String);

/// Reads a position. Castling and en passant rights that the pieces do not bear out are dropped, as editors write them.
pub fn parse_fen(text: &str) -> Result<Chess, BadFen> {
    let fields = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let fen: Fen = fields.parse().map_err(|error: shakmaty::fen::ParseFenError| BadFen(error.to_string()))?;
    if let Some(surplus) = Color::ALL.into_iter().find_map(|side| surplus(&fen.as_setup().board, side)) {
        return Err(BadFen(format!("a set is too small for {surplus}, even with its spare pawns standing in")));
    }
    fen.into_position(CastlingMode::Standard)
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_invalid_ep_square)
        .or_else(PositionError::ignore_impossible_check)
        .map_err(|error| BadFen(error.to_string()))
}

/// A side's pawns and the kinds that it has too many of, if promotions could not account for them.
fn surplus(board: &Board, side: Color) -> Option<String> {
    let count = |board: &Board, role: Role| board.by_piece(role.of(side)).count();
    let pawns_used =
        |role| count(board, role).saturating_sub(if role == Role::Pawn { 0 } else { count(&Board::new(), role) });
    let kinds = Role::ALL.into_iter().filter(|role| pawns_used(*role) > 0);
    let named =
        kinds.clone().map(|role| format!("{} {side} {}s", count(board, role), format!("{role:?}").to_lowercase()));
    (kinds.map(pawns_used).sum::<usize>() > 8).then(|| named.collect::<Vec<_>>().join(" and "))
}

/// Writes a position.
pub fn fen(position: &Chess) -> String {
    Fen::from_position(position, EnPassantMode::Legal).to_string()
}

/// Writes a move in UCI, castling as the king's two-square move.
pub fn uci(chosen: Move) -> String {
    UciMove::from_standard(chosen).to_string()
}

/// Reads a move in UCI, with castling in either spelling.
pub fn parse_uci(text: &str, position: &Chess) -> Option<Move> {
    text.parse::<UciMove>().ok()?.to_move(position).ok()
}
