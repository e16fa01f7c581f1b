//! The easy level: one pass over the cells, with no search.

use std::cmp::Reverse;

use cellmate_link::gomoku::{Cell, Direction};

use super::Field;

/// By the stones in a run, one to three, and its open ends.
const RUN_SCORES: [[u32; 3]; 3] = [[0, 10, 10], [10, 50, 200], [100, 500, 2000]];
const FOUR_SCORE: u32 = 10_000;

/// The best empty cell. Of equals it is the first, row by row or in an order that the seed gives.
pub fn choose(field: &Field, mover: usize, seed: u32) -> Option<Cell> {
    let place = |cell: Cell| (cell.bits() ^ seed as u16) & Cell::NONE.bits();
    let empty = Cell::all(field.size()).filter(|&cell| field.stone(cell).is_none());
    empty.min_by_key(|&cell| (Reverse(score(field, cell, mover)), place(cell)))
}

fn score(field: &Field, cell: Cell, mover: usize) -> u32 {
    let inset = |at: u8| u32::from(at.min(field.size() - 1 - at));
    let mut sum = inset(cell.row()).pow(2) + inset(cell.column()).pow(2);
    for &direction in Direction::ALL {
        for colour in 0..2 {
            let [before, after] = [-1, 1].map(|sign| field.run(cell, direction, sign, colour));
            let open_ends = usize::from(before.1) + usize::from(after.1);
            sum += match before.0 + after.0 {
                stones if field.wins(stones + 1) && colour == mover => return u32::MAX,
                stones if field.wins(stones + 1) => FOUR_SCORE,
                stones @ 1..=3 => RUN_SCORES[usize::from(stones) - 1][open_ends],
                _ => 0,
            };
        }
    }
    sum
}
