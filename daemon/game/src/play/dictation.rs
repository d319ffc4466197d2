//! A position while it is being named piece by piece. The table stays as it is until that is done.

use shakmaty::{Board, Color, Piece, Role, Square};

#[derive(Default)]
pub struct Dictation {
    /// In the order in which they were named.
    placed: Vec<(Square, Piece)>,
}

impl Dictation {
    /// A piece whose side is not named has that of the last.
    pub fn place(&mut self, side: Option<Color>, role: Role, square: Square) -> Piece {
        let piece = role.of(side.or(self.placed.last().map(|(_, last)| last.color)).unwrap_or(Color::White));
        // A king that is named again has been put right.
        self.placed.retain(|(at, earlier)| *at != square && !(role == Role::King && *earlier == piece));
        self.placed.push((square, piece));
        piece
    }

    /// Takes the piece off that square, or else the last one.
    pub fn clear(&mut self, square: Option<Square>) -> Option<(Square, Piece)> {
        let place = self.placed.iter().rposition(|(at, _)| square.is_none_or(|square| square == *at))?;
        Some(self.placed.remove(place))
    }

    pub fn board(&self) -> Board {
        self.placed.iter().copied().collect()
    }
}
