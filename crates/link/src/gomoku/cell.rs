//! Cells and lines as the link carries them.

use core::{fmt, str::FromStr};

use crate::codes;

/// A cell: its column in bits 0-4 and its row in bits 5-9, both from 0. In text, `h8` is 7, 7.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Cell(u16);

impl Cell {
    /// No cell: a pass in the log.
    pub const NONE: Self = Self(0x3ff);

    /// The cell in the low five bits of each.
    pub const fn new(column: u8, row: u8) -> Self {
        Self((column & 31) as u16 | ((row & 31) as u16) << 5)
    }

    /// The cell at these coordinates, if a board of this size has one.
    pub fn on_board(column: i64, row: i64, size: u8) -> Option<Self> {
        let range = 0..i64::from(size);
        (range.contains(&column) && range.contains(&row))
            .then(|| Self::new(column as u8, row as u8))
    }

    /// The cell in the low ten bits.
    pub const fn from_bits(bits: u16) -> Self {
        Self(bits & 0x3ff)
    }

    pub const fn bits(self) -> u16 {
        self.0
    }

    pub const fn column(self) -> u8 {
        self.0 as u8 & 31
    }

    pub const fn row(self) -> u8 {
        (self.0 >> 5) as u8
    }

    /// Whether a board of this size has the cell.
    pub const fn fits(self, size: u8) -> bool {
        self.column() < size && self.row() < size
    }

    /// The cell this many steps along a direction, if it is on the board.
    pub fn step(self, direction: Direction, steps: i64, size: u8) -> Option<Self> {
        let (across, up) = direction.offset();
        let column = i64::from(self.column()) + i64::from(across) * steps;
        Self::on_board(column, i64::from(self.row()) + i64::from(up) * steps, size)
    }

    /// Every cell of a board, row by row.
    pub fn all(size: u8) -> impl Iterator<Item = Self> {
        (0..size).flat_map(move |row| (0..size).map(move |column| Self::new(column, row)))
    }
}

impl fmt::Display for Cell {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE {
            return f.write_str("pass");
        }
        write!(f, "{}{}", char::from(b'a' + self.column()), self.row() + 1)
    }
}

/// Text that is not a column's letter and a row's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a cell is a column's letter and a row's number, such as h8")]
pub struct ParseCellError;

impl FromStr for Cell {
    type Err = ParseCellError;

    fn from_str(text: &str) -> Result<Self, ParseCellError> {
        let (letter, number) = match *text.as_bytes() {
            [letter, units @ b'1'..=b'9'] => (letter, units - b'0'),
            [letter, tens @ b'1'..=b'2', units @ b'0'..=b'9'] => {
                (letter, 10 * (tens - b'0') + (units - b'0'))
            }
            _ => return Err(ParseCellError),
        };
        let column = i64::from(letter.to_ascii_lowercase()) - i64::from(b'a');
        Self::on_board(column, i64::from(number) - 1, 26).ok_or(ParseCellError)
    }
}

codes! {
    /// The way along a line.
    Direction {
        /// To the next column.
        Row = 0,
        /// To the next row.
        Column = 1,
        /// To the next row and the next column.
        Diagonal = 2,
        /// To the next row and the column before.
        Antidiagonal = 3,
    }
}

impl Direction {
    /// What one step adds to the column and to the row.
    pub const fn offset(self) -> (i8, i8) {
        [(1, 0), (0, 1), (1, 1), (-1, 1)][self as usize]
    }
}

/// An unbroken run of stones.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Line {
    pub first: Cell,
    pub direction: Direction,
    pub length: u8,
}

impl Line {
    pub fn cells(self) -> impl Iterator<Item = Cell> {
        (0..self.length).filter_map(move |index| self.first.step(self.direction, index.into(), 31))
    }
}

#[cfg(test)]
mod tests {
    extern crate std;
    use std::string::ToString;

    use super::*;

    #[test]
    fn a_cell_is_a_letter_and_a_number_from_one() {
        assert_eq!("H8".parse(), Ok(Cell::new(7, 7)));
        assert!(Cell::all(26).all(|cell| cell.to_string().parse() == Ok(cell)));
        for text in ["", "h", "8h", "h0", "h08", "a27", "a100", "é1", "{1", "h8 ", "pass"] {
            assert_eq!(text.parse::<Cell>(), Err(ParseCellError), "{text}");
        }
    }
}
