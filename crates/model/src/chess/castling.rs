//! Castling, from whichever files the king and the rooks began on.

use cellmate_link::chess::{Planes, Role, Square};

use super::planes::RANK_8;

const CORNERS: u64 = 0x8100_0000_0000_0081;
const BACK_RANKS: u64 = RANK_8 | 0xff;
const FILE_E: u8 = 4;

/// The files where the king and the rook land, castling short and then long.
const LANDINGS: [(u8, u8); 2] = [(6, 5), (2, 3)];

/// The file of each right's rook, a digit each, in the order of the state's bits.
#[derive(Clone, Copy, Debug)]
pub struct RookFiles(u16);

impl Default for RookFiles {
    fn default() -> Self {
        Self(0x0707)
    }
}

impl RookFiles {
    /// The marked rooks' files, and the rights that the pieces bear out. Of several rooks on one
    /// side of a king, the last counts.
    pub fn of(planes: Planes, marks: u64) -> (Self, u8) {
        let standard = marks & BACK_RANKS == 0;
        let marks = if standard { CORNERS } else { marks };
        let (mut files, mut rights) = (Self::default(), 0);
        for (black, rank, short) in [(false, 0, 0), (true, 56, 2)] {
            let holds = |file: u8, role| {
                planes.piece(Square::from_bits(rank + file)) == Some((role, black))
            };
            let king = (0..8).find(|&file| holds(file, Role::King));
            let Some(king) = king.filter(|&file| !standard || file == FILE_E) else { continue };
            for file in (0..8).filter(|&f| marks >> (rank + f) & 1 != 0 && holds(f, Role::Rook)) {
                let right = short + u8::from(file < king);
                files.0 = files.0 & !(7 << (4 * right)) | u16::from(file) << (4 * right);
                rights |= 1 << right;
            }
        }
        (files, rights)
    }

    #[inline]
    pub fn file(self, black: bool, wing: usize) -> u8 {
        (self.0 >> (8 * usize::from(black) + 4 * wing)) as u8 & 7
    }

    /// Which of a side's two rights have their rook on this square, as that side sees it.
    #[inline]
    pub fn rights_on(self, black: bool, square: u8) -> u8 {
        u8::from(square == self.file(black, 0)) | u8::from(square == self.file(black, 1)) << 1
    }

    /// The rooks that hold these rights, as White sees them.
    pub fn plane(self, rights: u8) -> u64 {
        let rook = |right: usize| 1 << self.file(right >= 2, right % 2) << (right / 2 * 56);
        (0..4).filter(|right| rights >> right & 1 != 0).fold(0, |all, right| all | rook(right))
    }
}

/// Where a castling move leaves its king and its rook.
#[inline]
pub fn landings(from: u8, to: u8) -> (u8, u8) {
    LANDINGS[usize::from(to < from)]
}

/// Two squares of a rank, and those between them.
fn span(one: u8, other: u8) -> u64 {
    (2 << one.max(other)) - (1 << one.min(other))
}

/// The rooks that the king on this plane may castle with, of those whose rights it has. One that
/// shields the king's landing is among them, as any pinned piece has moves until they are made.
#[inline]
pub fn targets(
    king: u64,
    rights: u8,
    rook_file: impl Fn(usize) -> u8,
    empty: u64,
    guarded: u64,
) -> u64 {
    let mut targets = 0;
    for wing in (0..2).filter(|wing| rights >> wing & 1 != 0) {
        let (king, rook) = (king.trailing_zeros() as u8, rook_file(wing));
        let (king_lands, rook_lands) = LANDINGS[wing];
        let walked = span(king, king_lands);
        let crossed = (walked | span(rook, rook_lands)) & !(1 << king | 1 << rook);
        targets |= u64::from(crossed & !empty == 0 && walked & guarded == 0) << rook;
    }
    targets
}
