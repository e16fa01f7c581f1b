//! The attacks of bishops, rooks and queens. The gateware passes rays from cell to cell; a processor
//! is quicker with arithmetic on each piece's lines.

use crate::chess::planes::{EAST, NORTH, WEST, squares, step};

/// The lines through a square, without it.
#[derive(Clone, Copy)]
pub struct Lines {
    pub file: u64,
    pub rank: u64,
    pub rising: u64,
    pub falling: u64,
}

/// The squares that a slider reaches in both senses of a direction, the first blockers included.
const fn walk(from: u64, occupied: u64, direction: i32) -> u64 {
    let (mut reached, mut ahead, mut behind) = (0, from, from);
    while ahead | behind != 0 {
        (ahead, behind) = (step(ahead, direction), step(behind, -direction));
        reached |= ahead | behind;
        (ahead, behind) = (ahead & !occupied, behind & !occupied);
    }
    reached
}

static LINES: [Lines; 64] = {
    let mut lines = [Lines { file: 0, rank: 0, rising: 0, falling: 0 }; 64];
    let mut square = 0;
    while square < 64 {
        lines[square] = Lines {
            file: walk(1 << square, 0, NORTH),
            rank: walk(1 << square, 0, EAST),
            rising: walk(1 << square, 0, NORTH + EAST),
            falling: walk(1 << square, 0, NORTH + WEST),
        };
        square += 1;
    }
    lines
};

/// A rook's reach on the first rank, by the six inner squares' occupancy and then its file.
static RANK_REACH: [u8; 512] = {
    let mut reach = [0; 512];
    let mut index = 0;
    while index < 512 {
        reach[index] = walk(1 << (index % 8), (index as u64 / 8) << 1, EAST) as u8;
        index += 1;
    }
    reach
};

#[inline]
pub fn lines(square: u8) -> &'static Lines {
    &LINES[usize::from(square % 64)]
}

/// Subtracting the piece from a line's occupancy borrows up to the first blocker; turning the board
/// over does the same downwards.
#[inline]
fn along(line: u64, square: u8, occupied: u64) -> u64 {
    let (piece, blockers) = (1u64 << (square % 64), occupied & line);
    let downwards = blockers.swap_bytes().wrapping_sub(piece.swap_bytes()).swap_bytes();
    (blockers.wrapping_sub(piece) ^ downwards) & line
}

#[inline]
pub fn along_file(square: u8, occupied: u64) -> u64 {
    along(lines(square).file, square, occupied)
}

#[inline]
pub fn along_rank(square: u8, occupied: u64) -> u64 {
    let inner = (occupied >> (square & 56) >> 1) as usize % 64;
    u64::from(RANK_REACH[inner * 8 + usize::from(square % 8)]) << (square & 56)
}

#[inline]
pub fn straight(square: u8, occupied: u64) -> u64 {
    along_file(square, occupied) | along_rank(square, occupied)
}

#[inline]
pub fn diagonal(square: u8, occupied: u64) -> u64 {
    along(lines(square).rising, square, occupied) | along(lines(square).falling, square, occupied)
}

#[inline]
pub fn every_way(square: u8, occupied: u64) -> u64 {
    straight(square, occupied) | diagonal(square, occupied)
}

/// What all the pieces on a plane reach.
#[inline]
pub fn from_all(pieces: u64, occupied: u64, reach: impl Fn(u8, u64) -> u64) -> u64 {
    squares(pieces).fold(0, |reached, square| reached | reach(square, occupied))
}
