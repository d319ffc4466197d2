use crate::{Cell, CellSet};

/// The squares along one side of the chess board.
const SIDE: f64 = 8.0;

/// Where captured pieces go. A capture cell has the same name wherever it lies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Captures {
    /// Two columns on the left of the squares, and two on the right.
    #[default]
    Beside,
    /// Two rows behind each player. Rows 0 to 3 are folded round to White's end, and the others to Black's.
    Behind,
    /// One cell all round. Columns 1 and 10 stay beside the squares, and the outer ones are folded round.
    Rim,
    /// A piece that is let go on this cell of column 1 or 10 leaves the table. There are no other capture cells.
    Bin(Cell),
}

/// Where a table's cells lie. Lengths are in cells, from the table's corner on White's left.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Floor {
    /// The capture cells.
    pub captures: Captures,
    /// The room between them and the squares.
    pub gap: f64,
}

impl Floor {
    /// The bin's cell, if there is one.
    pub fn bin(self) -> Option<Cell> {
        if let Captures::Bin(cell) = self.captures { Some(cell) } else { None }
    }

    /// The cells that there are.
    pub fn cells(self) -> CellSet {
        self.bin().map_or(CellSet::ALL, |bin| CellSet::SQUARES.with(bin))
    }

    /// Those of them on which a piece can stand.
    pub fn standing_room(self) -> CellSet {
        if self.bin().is_some() { CellSet::SQUARES } else { CellSet::ALL }
    }

    /// The same table with no gap, on which the cells make a grid.
    #[must_use]
    pub fn closed_up(self) -> Self {
        Self { gap: 0.0, ..self }
    }

    /// The room on the left of the squares, on their right, and at each end.
    fn margins(self) -> [f64; 3] {
        let [one, two] = [1.0 + self.gap, 2.0 + self.gap];
        match self.captures {
            Captures::Beside => [two, two, 0.0],
            Captures::Behind => [0.0, 0.0, two],
            Captures::Rim => [one; 3],
            Captures::Bin(bin) if is_queenside(bin) => [one, 0.0, 0.0],
            Captures::Bin(_) => [0.0, one, 0.0],
        }
    }

    /// The table's width and length.
    pub fn size(self) -> (f64, f64) {
        let [left, right, end] = self.margins();
        (left + SIDE + right, SIDE + 2.0 * end)
    }

    /// The middle of a cell.
    #[inline]
    pub fn centre(self, cell: Cell) -> (f64, f64) {
        let [left, _, end] = self.margins();
        let (x, y) = match cell.file() {
            Some(file) => (file.into(), cell.row().into()),
            None => self.beyond_a1(cell),
        };
        (left + x + 0.5, end + y + 0.5)
    }

    /// How far a capture cell is to the right of a1, and away from White.
    fn beyond_a1(self, cell: Cell) -> (f64, f64) {
        let is_outer = cell.column() == 0 || cell.column() == Cell::COLUMNS - 1;
        let away = self.gap + if is_outer && self.captures != Captures::Rim { 2.0 } else { 1.0 };
        let from_edge = |is_low: bool, inwards: f64| if is_low { inwards } else { SIDE - 1.0 - inwards };
        let is_whites = cell.row() < Cell::ROWS / 2;
        if self.captures == Captures::Behind || (self.captures == Captures::Rim && is_outer) {
            let depth = from_edge(is_whites, cell.row().into());
            (from_edge(is_queenside(cell), depth), from_edge(is_whites, -away))
        } else {
            (from_edge(is_queenside(cell), -away), cell.row().into())
        }
    }

    /// The cell that a point lies in.
    pub fn cell_at(self, (x, y): (f64, f64)) -> Option<Cell> {
        let [left, _, end] = self.margins();
        let (file, rank) = (x - left, y - end);
        if (0.0..SIDE).contains(&file) && (0.0..SIDE).contains(&rank) {
            return Cell::of_square(file as u8, rank as u8);
        }
        (self.cells() - CellSet::SQUARES).iter().find(|cell| {
            let centre = self.centre(*cell);
            (-0.5..0.5).contains(&(x - centre.0)) && (-0.5..0.5).contains(&(y - centre.1))
        })
    }
}

fn is_queenside(cell: Cell) -> bool {
    cell.column() < Cell::COLUMNS / 2
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn on_every_floor_each_cell_has_a_place_of_its_own() {
        let bin = |name: &str| Captures::Bin(name.parse().unwrap());
        for (captures, size) in [
            (Captures::Beside, (13.0, 8.0)),
            (Captures::Behind, (8.0, 13.0)),
            (Captures::Rim, (11.0, 11.0)),
            (bin("1,3"), (9.5, 8.0)),
            (bin("10,7"), (9.5, 8.0)),
        ] {
            let floor = Floor { captures, gap: 0.5 };
            assert_eq!(floor.size(), size);
            for cell in floor.cells().iter() {
                let (x, y) = floor.centre(cell);
                assert!((0.5..=size.0 - 0.5).contains(&x) && (0.5..=size.1 - 0.5).contains(&y), "{cell}");
                assert_eq!(floor.cell_at((x, y)), Some(cell));
            }
        }
    }

    #[test]
    fn on_the_usual_floor_a_cells_name_is_its_place() {
        let named = |cell: Cell| (f64::from(cell.column()) + 0.5, f64::from(cell.row()) + 0.5);
        assert!(Cell::all().all(|cell| Floor::default().centre(cell) == named(cell)));
    }
}
