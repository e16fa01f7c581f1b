//! A position as the link carries it: four planes and a word of state.

use super::{Role, Square};

/// The index of a fifth plane, for Chess960: the rooks that [`State::castling`] speaks of. With none
/// marked, they are those in the corners, and their kings must be on the e-file. Reading it gives
/// the rooks that may still castle. From link version 3.
pub const CASTLING_PLANE: u8 = 4;

/// The pieces. Bit `i` of planes 0 to 2 spells square `i`'s [`Role`]; plane 3 marks Black's pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Planes(pub [u64; 4]);

impl Planes {
    pub const START: Self = Self([
        0x2cff_0000_0000_ff2c,
        0x7600_0000_0000_0076,
        0x9900_0000_0000_0099,
        0xffff_0000_0000_0000,
    ]);

    /// Puts a piece on a square, in place of any other.
    pub fn put(&mut self, square: Square, role: Role, black: bool) {
        let code = role as u8 | u8::from(black) << 3;
        for (bit, plane) in self.0.iter_mut().enumerate() {
            *plane = *plane & !square.plane() | u64::from(code >> bit & 1) << square.index();
        }
    }

    /// The piece on a square, and whether it is Black's.
    pub fn piece(&self, square: Square) -> Option<(Role, bool)> {
        let [low, middle, high, black] = self.0.map(|plane| (plane >> square.index()) as u8 & 1);
        Role::from_code(low | middle << 1 | high << 2).map(|role| (role, black == 1))
    }
}

/// What a position holds besides its pieces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct State {
    pub black_to_move: bool,
    /// The rooks that may castle: bit 0 for h1, 1 for a1, 2 for h8, 3 for a8. In Chess960, the
    /// rooks of the [`CASTLING_PLANE`] on those sides of the kings.
    pub castling: u8,
    /// The file of a pawn that has just moved two squares. The core drops it when no capture of
    /// that pawn is legal.
    pub en_passant_file: Option<u8>,
    /// Plies since the last capture or pawn move. The core's count stops at 127.
    pub halfmove_clock: u8,
}

impl State {
    pub const START: Self =
        Self { black_to_move: false, castling: 0b1111, en_passant_file: None, halfmove_clock: 0 };

    /// Bit 0 is the side, 1-4 castling, 5-7 the en passant file, 8 its flag, 9-15 the clock.
    pub fn to_bits(self) -> u16 {
        let en_passant = self.en_passant_file.map_or(0, |file| 8 | file & 7);
        u16::from(self.black_to_move)
            | u16::from(self.castling & 15) << 1
            | u16::from(en_passant) << 5
            | u16::from(self.halfmove_clock.min(127)) << 9
    }

    pub fn from_bits(bits: u16) -> Self {
        Self {
            black_to_move: bits & 1 != 0,
            castling: (bits >> 1) as u8 & 15,
            en_passant_file: (bits >> 8 & 1 != 0).then_some((bits >> 5) as u8 & 7),
            halfmove_clock: (bits >> 9) as u8,
        }
    }
}
