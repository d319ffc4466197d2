//! FEN and UCI.

use itertools::iproduct;
use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{Board, Castles, CastlingMode, CastlingSide, Chess, Color, EnPassantMode, Move, PositionError, Role};

/// Text that describes no playable position.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("that FEN cannot be used: {0}. A FEN looks like \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"")]
pub struct BadFen(String);

/// Reads a position. An en passant square that the pieces do not bear out is dropped, as editors write those.
pub fn parse_fen(text: &str) -> Result<Chess, BadFen> {
    let fields = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let fen: Fen = fields.parse().map_err(|error: shakmaty::fen::ParseFenError| BadFen(error.to_string()))?;
    if let Some(surplus) = Color::ALL.into_iter().find_map(|side| surplus(&fen.as_setup().board, side)) {
        return Err(BadFen(format!("a set is too small for {surplus}, even with its spare pawns standing in")));
    }
    if let Err(possible) = Castles::from_setup(fen.as_setup(), CastlingMode::Standard) {
        let rights = rights_of(&possible);
        return Err(BadFen(format!(
            "it allows castling with a king or a rook that is not at home, so write {rights} there"
        )));
    }
    fen.into_position(CastlingMode::Standard)
        .or_else(PositionError::ignore_invalid_ep_square)
        .or_else(PositionError::ignore_impossible_check)
        .map_err(|error| BadFen(error.to_string()))
}

/// As a FEN has them.
fn rights_of(castles: &Castles) -> String {
    let letter = |(side, wing): (Color, CastlingSide)| {
        castles.has(side, wing).then(|| if wing.is_king_side() { side.king() } else { side.queen() }.char())
    };
    let letters: String = iproduct!(Color::ALL, CastlingSide::ALL).filter_map(letter).collect();
    if letters.is_empty() { "-".into() } else { letters }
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
