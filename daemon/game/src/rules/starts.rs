//! Positions to start from besides the standard one: Chess960's, odds, and any that is put together piece by piece.

use shakmaty::{
    Bitboard, Board, ByRole, CastlingMode, Chess, Color, File, FromSetup, Position, PositionError, PositionErrorKinds,
};
use shakmaty::{Rank, Role, Setup, Square};

/// How many positions Chess960 has. They are numbered from 0.
pub const SHUFFLES: u16 = 960;
/// The number of the standard position among them.
pub const UNSHUFFLED: u16 = 518;

/// Why some pieces make no position to play from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Unplayable {
    /// That side has none, or more than one.
    King(Color),
    /// A pawn stands here, on the first or the last rank.
    Pawn(Square),
    /// That side is in check, and is not to move.
    Check(Color),
    /// A side has more pieces than its pawns could have become.
    Material,
}

/// The position of Chess960 with that number, by Scharnagl's numbering.
pub fn chess960(number: u16) -> Option<Chess> {
    if number >= SHUFFLES {
        return None;
    }
    let (number, mut rank) = (usize::from(number), [None; 8]);
    rank[number % 4 * 2 + 1] = Some(Role::Bishop);
    rank[number / 4 % 4 * 2] = Some(Role::Bishop);
    let mut knights = (0..5).flat_map(|left| (left + 1..5).map(move |right| (left, right)));
    let (left, right) = knights.nth(number / 96)?;
    let by_free_place = [(number / 16 % 6, Role::Queen), (right, Role::Knight), (left, Role::Knight)];
    for (place, role) in by_free_place.into_iter().chain([(0, Role::Rook), (0, Role::King), (0, Role::Rook)]) {
        *rank.iter_mut().filter(|square| square.is_none()).nth(place)? = Some(role);
    }
    let mut board = Board::new();
    for (file, role) in File::ALL.into_iter().zip(rank.into_iter().flatten()) {
        for side in Color::ALL {
            board.set_piece_at(Square::from_coords(file, side.backrank()), role.of(side));
        }
    }
    let setup = Setup { castling_rights: board.rooks(), board, ..Setup::default() };
    let mode = CastlingMode::detect(&setup);
    Chess::from_setup(setup, mode).ok()
}

/// As odds, one such piece.
pub fn one(role: Role) -> ByRole<u8> {
    ByRole::new_with(|each| u8::from(each == role))
}

/// The standard position without so many of a side's pieces, if it has them to give. By custom those on the queen's
/// side go first, and of the pawns only the f-pawn goes.
pub fn odds(side: Color, given: ByRole<u8>) -> Option<Chess> {
    let mut board = Board::new();
    for role in Role::ALL.into_iter().flat_map(|role| vec![role; given[role].into()]) {
        let candidates =
            board.by_piece(role.of(side)) & if role == Role::Pawn { File::F.into() } else { Bitboard::FULL };
        board.discard_piece_at(candidates.first()?);
    }
    arranged(board, Color::White, Bitboard::CORNERS).ok()
}

/// The odds that a position gives, given by the other side. `None` if it is no start with odds.
pub fn odds_for_other_side(start: &Chess) -> Option<Chess> {
    Color::ALL.into_iter().find_map(|side| {
        let (full, left) = (Board::new().material_side(side), start.board().material_side(side));
        let given = ByRole::new_with(|role| full[role].saturating_sub(left[role]));
        (odds(side, given)? == *start && given != ByRole::default()).then(|| odds(!side, given))?
    })
}

/// The position with these pieces. A king at home may castle with a rook in one of those corners.
pub fn arranged(board: Board, mover: Color, corners: Bitboard) -> Result<Chess, Unplayable> {
    if let Some(side) = [Color::White, Color::Black].into_iter().find(|side| board.by_piece(side.king()).count() != 1) {
        return Err(Unplayable::King(side));
    }
    if let Some(pawn) = (board.pawns() & (Bitboard::from(Rank::First) | Bitboard::from(Rank::Eighth))).first() {
        return Err(Unplayable::Pawn(pawn));
    }
    let setup = Setup { board, turn: mover, castling_rights: corners, ..Setup::default() };
    Chess::from_setup(setup, CastlingMode::Standard)
        .or_else(PositionError::ignore_invalid_castling_rights)
        .or_else(PositionError::ignore_impossible_check)
        .map_err(|error| match error.kinds().contains(PositionErrorKinds::OPPOSITE_CHECK) {
            true => Unplayable::Check(!mover),
            false => Unplayable::Material,
        })
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;
    use crate::rules::{fen, parse_fen, x_fen};

    #[test]
    fn the_960_positions_differ_have_their_usual_numbers_and_read_back() {
        let all = (0..SHUFFLES).map(|number| chess960(number).unwrap()).collect_vec();
        assert!(all.iter().map(fen).all_unique() && chess960(SHUFFLES).is_none());
        assert_eq!(fen(&all[0]), "bbqnnrkr/pppppppp/8/8/8/8/PPPPPPPP/BBQNNRKR w HFhf - 0 1");
        assert!(fen(&all[959]).starts_with("rkrnnqbb/") && all[usize::from(UNSHUFFLED)] == Chess::default());
        for position in all {
            assert_eq!(position.castles().castling_rights().count(), 4);
            assert!([fen, x_fen].iter().all(|write| parse_fen(&write(&position)).as_ref() == Ok(&position)));
        }
    }

    #[test]
    fn odds_take_the_customary_piece_and_its_castling() {
        let without = |piece: shakmaty::Piece| odds(piece.color, one(piece.role)).map(|position| fen(&position));
        assert_eq!(without(Color::White.rook()).unwrap(), "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/1NBQKBNR w Kkq - 0 1");
        assert!(without(Color::Black.pawn()).unwrap().starts_with("rnbqkbnr/ppppp1pp/"));
        assert_eq!(without(Color::Black.king()), None);
    }
}
