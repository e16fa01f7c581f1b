//! Shifts of 64-bit planes. North is the way that the mover's pawns go.

pub const FILE_A: u64 = 0x0101_0101_0101_0101;
pub const FILE_H: u64 = FILE_A << 7;
pub const RANK_3: u64 = 0xff << 16;
pub const RANK_8: u64 = 0xff << 56;
pub const LIGHT_SQUARES: u64 = 0x55aa_55aa_55aa_55aa;

pub const NORTH: i32 = 8;
pub const EAST: i32 = 1;
pub const WEST: i32 = -1;

/// The squares that a step in this direction can land on.
const fn landing(direction: i32) -> u64 {
    match direction {
        1 | 9 | -7 => !FILE_A,
        -1 | -9 | 7 => !FILE_H,
        _ => !0,
    }
}

const fn shift(plane: u64, by: i32) -> u64 {
    if by > 0 { plane << by } else { plane >> -by }
}

#[inline(always)]
pub const fn step(plane: u64, direction: i32) -> u64 {
    shift(plane, direction) & landing(direction)
}

pub const fn beside(plane: u64) -> u64 {
    step(plane, EAST) | step(plane, WEST)
}

pub const fn knight_jumps(knights: u64) -> u64 {
    let one = beside(knights);
    let two = step(step(knights, EAST), EAST) | step(step(knights, WEST), WEST);
    one << 16 | one >> 16 | two << 8 | two >> 8
}

pub const fn king_steps(king: u64) -> u64 {
    let row = king | beside(king);
    beside(king) | row << 8 | row >> 8
}

/// The squares of a plane, lowest first.
pub fn squares(mut plane: u64) -> impl Iterator<Item = u8> {
    std::iter::from_fn(move || {
        let square = (plane != 0).then(|| plane.trailing_zeros() as u8);
        plane &= plane.wrapping_sub(1);
        square
    })
}
