//! Sixty-four switches with their diodes, and the slow wires that join them.

/// How long a column takes to show a newly driven row: a pull-up charging the wiring.
const SETTLING_MICROS: u64 = 30;

/// The matrix at the scanner's pins.
#[derive(Default)]
pub struct Matrix {
    /// A bit for each closed switch, from a1 along the ranks.
    pub closed: u64,
    /// The rows that are low, since when, and those that the columns still show.
    driven: u8,
    driven_at: u64,
    shown: u8,
}

impl Matrix {
    /// The columns' levels. A scanner that reads too early gets the previous row's.
    #[inline]
    pub fn columns(&mut self, micros: u64, rows_n: u8) -> u8 {
        if self.driven != !rows_n {
            (self.driven, self.driven_at) = (!rows_n, micros);
        }
        if micros - self.driven_at >= SETTLING_MICROS {
            self.shown = self.driven;
        }
        let (mut rows, mut pulled_low) = (self.shown, 0);
        while rows != 0 {
            pulled_low |= (self.closed >> (8 * rows.trailing_zeros())) as u8;
            rows &= rows - 1;
        }
        !pulled_low
    }
}
