//! Picks a move with a cursor or the mouse: first the piece, and then its square.

use cyberchess_table::Cell;

use super::Table;

#[derive(Default)]
pub struct Picking {
    /// There is none until an arrow key or the mouse has been used.
    pub cursor: Option<Cell>,
    pub picked: Option<Cell>,
}

impl Picking {
    pub fn step(&mut self, columns: i8, rows: i8) {
        let next = |at: Cell| Cell::new(at.column().checked_add_signed(columns)?, at.row().checked_add_signed(rows)?);
        let moved = self.cursor.map(|at| next(at).filter(|cell| cell.is_square()).unwrap_or(at));
        self.cursor = moved.or(Cell::of_square(4, 1));
    }

    /// Picks what is under the cursor. Returns a move once it has both ends, legal or not: the board says why not.
    pub fn pick(&mut self, table: &Table) -> Option<String> {
        let (cell, from) = (self.cursor?, self.picked.take());
        let whites_turn = table.game.fen.contains(" w ");
        let is_own = table.pieces.get(&cell).is_some_and(|piece| piece.is_ascii_uppercase() == whites_turn);
        self.picked = Some(cell).filter(|cell| is_own && from != Some(*cell));
        from.filter(|_| !is_own).map(|from| format!("{from}{cell}"))
    }

    /// Whether the picked piece can go there.
    pub fn is_target(&self, cell: Cell, table: &Table) -> bool {
        let ends = self.picked.map(|from| format!("{from}{cell}"));
        ends.is_some_and(|ends| table.game.legal_moves.iter().any(|legal| legal.starts_with(&ends)))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cursor_stays_on_the_squares_and_two_picks_make_a_move() {
        let mut table = Table::default();
        table.game.fen = "8 w - -".into();
        table.game.legal_moves = vec!["a2a4".into()];
        table.pieces.insert("a2".parse().unwrap(), 'P');
        let mut picking = Picking::default();
        (0..9).for_each(|_| picking.step(-1, 0));
        assert_eq!(picking.pick(&table), None);
        assert_eq!(["a4", "a5"].map(|cell| picking.is_target(cell.parse().unwrap(), &table)), [true, false]);
        (0..2).for_each(|_| picking.step(0, 1));
        assert_eq!([picking.pick(&table), picking.pick(&table)], [Some("a2a4".into()), None]);
    }
}
