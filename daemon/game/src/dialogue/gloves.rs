//! Where each glove points.

use cyberchess_table::Gesture;
use shakmaty::{ByColor, Color, File, Rank, Square};

#[derive(Clone, Default)]
pub struct Gloves {
    /// A player has a cursor from the first gesture on.
    cursors: ByColor<Option<Square>>,
    /// The piece that the mover has picked up.
    pub held: Option<Square>,
}

impl Gloves {
    pub fn cursor(&self, side: Color) -> Option<Square> {
        self.cursors[side]
    }

    /// The side's cursor, which starts at its king's pawn.
    pub fn point(&mut self, side: Color) -> Square {
        *self.cursors[side].get_or_insert(Square::from_coords(File::E, side.relative_rank(Rank::Second)))
    }

    /// Moves the cursor as `side` sees the board. Returns where to, unless it is at the edge.
    pub fn step(&mut self, side: Color, gesture: Gesture) -> Option<Square> {
        let (files, ranks) = match gesture {
            Gesture::Left => (-1, 0),
            Gesture::Right => (1, 0),
            Gesture::Forward => (0, 1),
            _ => (0, -1),
        };
        let from = self.point(side);
        let sign = side.fold_wb(1, -1);
        let to = Square::from_coords(from.file().offset(sign * files)?, from.rank().offset(sign * ranks)?);
        self.cursors[side] = Some(to);
        Some(to)
    }
}
