use std::fmt;
use std::str::FromStr;

use serde_with::{DeserializeFromStr, SerializeDisplay};

/// One of the table's 12 x 8 cells: a square of the chess board, or a capture cell beside it.
///
/// It is written `e2` if it is a square, and `COLUMN,ROW` otherwise.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, SerializeDisplay, DeserializeFromStr)]
pub struct Cell(u8);

/// Text that names no cell.
#[derive(Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0:?} is not a cell: write a square such as e2, or COLUMN,ROW from 0,0 to 11,7")]
pub struct BadCell(String);

impl Cell {
    /// Columns on the table, capture cells included.
    pub const COLUMNS: u8 = 12;
    /// Rows on the table.
    pub const ROWS: u8 = 8;
    /// Cells on the table.
    pub const COUNT: usize = (Self::COLUMNS * Self::ROWS) as usize;
    const COLUMN_OF_FILE_A: u8 = 2;

    /// The cell at that place, if the table has one.
    pub const fn new(column: u8, row: u8) -> Option<Self> {
        if column < Self::COLUMNS && row < Self::ROWS { Some(Self(row * Self::COLUMNS + column)) } else { None }
    }

    /// The cell of a chess square, with file a and rank 1 counted as 0.
    pub const fn of_square(file: u8, rank: u8) -> Option<Self> {
        if file < 8 { Self::new(file + Self::COLUMN_OF_FILE_A, rank) } else { None }
    }

    /// Every cell, row by row, in the order of [`Cell::index`].
    pub fn all() -> impl DoubleEndedIterator<Item = Self> + Clone {
        (0..Self::COUNT as u8).map(Self)
    }

    pub(crate) const fn from_index(index: u8) -> Self {
        Self(index)
    }

    /// The cell's place in an array of [`Cell::COUNT`] entries.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    /// From 0 on White's left to 11.
    pub const fn column(self) -> u8 {
        self.0 % Self::COLUMNS
    }

    /// From 0 on White's side to 7.
    pub const fn row(self) -> u8 {
        self.0 / Self::COLUMNS
    }

    /// The file, counted from 0, or `None` for a capture cell.
    pub fn file(self) -> Option<u8> {
        self.column().checked_sub(Self::COLUMN_OF_FILE_A).filter(|file| *file < 8)
    }

    /// Whether this is one of the 64 squares.
    pub fn is_square(self) -> bool {
        self.file().is_some()
    }

    /// The distance between two centres, in cells.
    pub fn distance(self, other: Self) -> f64 {
        let columns = f64::from(self.column().abs_diff(other.column()));
        columns.hypot(f64::from(self.row().abs_diff(other.row())))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.file() {
            Some(file) => write!(f, "{}{}", char::from(b'a' + file), self.row() + 1),
            None => write!(f, "{},{}", self.column(), self.row()),
        }
    }
}

impl fmt::Debug for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Cell {
    type Err = BadCell;

    fn from_str(text: &str) -> Result<Self, BadCell> {
        let by_numbers = || {
            let (column, row) = text.split_once(',')?;
            Self::new(column.trim().parse().ok()?, row.trim().parse().ok()?)
        };
        match text.trim().to_ascii_lowercase().as_bytes() {
            [file @ b'a'..=b'h', rank @ b'1'..=b'8'] => Self::of_square(file - b'a', rank - b'1'),
            _ => by_numbers(),
        }
        .ok_or_else(|| BadCell(text.chars().take(20).collect()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cell_reads_back_from_its_name() {
        for cell in Cell::all() {
            assert_eq!(cell.to_string().parse(), Ok(cell));
        }
    }

    #[test]
    fn squares_start_in_column_two() {
        assert_eq!("A1".parse().ok(), Cell::new(2, 0));
        assert_eq!(" 9, 7 ".parse::<Cell>().unwrap().to_string(), "h8");
        assert_eq!(Cell::new(10, 7).unwrap().to_string(), "10,7");
    }

    #[test]
    fn places_off_the_table_are_refused() {
        for text in ["", "i1", "a9", "12,0", "0,8", "-1,0", "e2e4", "é2", "1,2,3"] {
            assert!(text.parse::<Cell>().is_err(), "{text}");
        }
    }
}
