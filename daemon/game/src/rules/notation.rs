//! FEN and UCI.

use itertools::{Itertools, iproduct};
use shakmaty::fen::Fen;
use shakmaty::uci::UciMove;
use shakmaty::{
    Board, Castles, CastlingMode, CastlingSide, Chess, Color, EnPassantMode, Move, Position, PositionError, Role, Setup,
};

use super::ends;

/// Text that describes no playable position.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("that FEN cannot be used: {0}. A FEN looks like \"4k3/8/8/8/8/8/4P3/4K3 w - - 0 1\"")]
pub struct BadFen(String);

/// Reads a position. An en passant square that the pieces do not bear out is dropped, as editors write those.
///
/// It is one of Chess960 if its castling rights name files, or if such a game could have them. Any other rights that do
/// not fit are more likely to be a slip.
pub fn parse_fen(text: &str) -> Result<Chess, BadFen> {
    let fen = parse_fields(text)?;
    let Err(possible) = Castles::from_setup(fen.as_setup(), CastlingMode::Standard) else {
        return playable(fen, CastlingMode::Standard);
    };
    let names_files =
        text.split_whitespace().nth(2).is_some_and(|rights| rights.contains(|letter| !"KQkq".contains(letter)));
    if names_files || fits_chess960(fen.as_setup()) {
        return playable(fen, CastlingMode::Chess960);
    }
    let rights = rights_of(&possible);
    Err(BadFen(format!("it allows castling with a king or a rook that is not at home, so write {rights} there")))
}

/// Both sides start alike there, so the kings that may castle share a file, and so do their rooks on each wing.
fn fits_chess960(setup: &Setup) -> bool {
    let Ok(castles) = Castles::from_setup(setup, CastlingMode::Chess960) else { return false };
    let castlers = Color::ALL.into_iter().filter(|side| castles.has_color(*side));
    let rooks_agree =
        |wing| Color::ALL.into_iter().filter_map(|side| castles.rook(side, wing)).map(|rook| rook.file()).all_equal();
    castlers.filter_map(|side| setup.board.king_of(side)).map(|king| king.file()).all_equal()
        && CastlingSide::ALL.into_iter().all(rooks_agree)
}

/// Reads a position that is known to be one of Chess960.
pub fn parse_chess960(text: &str) -> Result<Chess, BadFen> {
    let fen = parse_fields(text)?;
    let mode = CastlingMode::detect(fen.as_setup());
    playable(fen, mode)
}

fn parse_fields(text: &str) -> Result<Fen, BadFen> {
    let fields = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let fen: Fen = fields.parse().map_err(|error: shakmaty::fen::ParseFenError| BadFen(error.to_string()))?;
    match Color::ALL.into_iter().find_map(|side| surplus(&fen.as_setup().board, side)) {
        Some(surplus) => {
            Err(BadFen(format!("a set is too small for {surplus}, even with its spare pawns standing in")))
        }
        None => Ok(fen),
    }
}

fn playable(fen: Fen, mode: CastlingMode) -> Result<Chess, BadFen> {
    fen.into_position(mode)
        .or_else(PositionError::ignore_invalid_ep_square)
        .or_else(PositionError::ignore_impossible_check)
        .map_err(|error| BadFen(error.to_string()))
}

/// Whether castling here needs the rules of Chess960.
pub fn is_chess960(position: &Chess) -> bool {
    position.castles().mode().is_chess960()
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

/// Writes a position. In Chess960 the castling rights are the rooks' files, so that it reads back as it is.
pub fn fen(position: &Chess) -> String {
    let (text, rooks) = (x_fen(position), position.castles().castling_rights());
    if !is_chess960(position) || rooks.is_empty() {
        return text;
    }
    let files = |side: Color| {
        let own = (rooks & side.backrank()).into_iter().rev().map(|rook| rook.file());
        own.map(move |file| side.fold_wb(file.upper_char(), file.char()))
    };
    let rights: String = [Color::White, Color::Black].into_iter().flat_map(files).collect();
    let mut fields: Vec<&str> = text.split(' ').collect();
    fields[2] = &rights;
    fields.join(" ")
}

/// Writes a position with KQkq even in Chess960, as PGN has it.
pub fn x_fen(position: &Chess) -> String {
    Fen::from_position(position, EnPassantMode::Legal).to_string()
}

/// Writes a move in UCI. Castling is the king's two-square move, or from other squares the king's move onto its rook.
pub fn uci(chosen: Move) -> String {
    let (from, to) = ends(chosen);
    UciMove::Normal { from, to, promotion: chosen.promotion() }.to_string()
}

/// Reads a move in UCI, with castling in either spelling.
pub fn parse_uci(text: &str, position: &Chess) -> Option<Move> {
    text.parse::<UciMove>().ok()?.to_move(position).ok()
}

/// Reads moves in UCI, one after the other, for as long as they are legal.
pub fn parse_line<'a>(moves: impl IntoIterator<Item = &'a str>, start: &Chess) -> Vec<Move> {
    let mut position = start.clone();
    let play = |text| parse_uci(text, &position).inspect(|chosen| position.play_unchecked(*chosen));
    moves.into_iter().map_while(play).collect()
}
