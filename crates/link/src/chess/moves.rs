//! Squares, roles and moves as the link carries them.

use core::{fmt, str::FromStr};

use crate::codes;

/// A square: a1 is 0, b1 is 1, h8 is 63.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Square(u8);

impl Square {
    /// The square in the low six bits.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits & 63)
    }

    pub const fn index(self) -> u8 {
        self.0
    }

    pub const fn file(self) -> u8 {
        self.0 & 7
    }

    pub const fn rank(self) -> u8 {
        self.0 >> 3
    }

    /// The plane that holds this square alone.
    pub const fn plane(self) -> u64 {
        1 << (self.0 & 63)
    }

    /// The same file, seen from the other side of the board.
    pub const fn flipped(self) -> Self {
        Self(self.0 ^ 56)
    }

    fn parse(file: u8, rank: u8) -> Option<Self> {
        (matches!(file, b'a'..=b'h') && matches!(rank, b'1'..=b'8'))
            .then(|| Self((rank - b'1') * 8 + (file - b'a')))
    }
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", char::from(b'a' + self.file()), self.rank() + 1)
    }
}

codes! {
    /// A kind of piece. Zero stands for none.
    Role {
        Pawn = 1,
        Knight = 2,
        Bishop = 3,
        Rook = 4,
        Queen = 5,
        King = 6,
    }
}

impl Role {
    /// The lower-case letter of FEN and UCI.
    pub const fn letter(self) -> char {
        b"pnbrqk"[self as usize - 1] as char
    }
}

/// A move: origin in bits 0-5, target in bits 6-11, promotion in bits 12-14.
///
/// Castling is the king taking its own rook, so White's short castling is `e1h1`, in text too.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Move(u16);

impl Move {
    /// No move.
    pub const NONE: Self = Self(0);

    pub const fn new(from: Square, to: Square, promotion: Option<Role>) -> Self {
        let promotion = match promotion {
            Some(role) => role as u16,
            None => 0,
        };
        Self(from.0 as u16 | (to.0 as u16) << 6 | promotion << 12)
    }

    pub const fn from_bits(bits: u16) -> Self {
        Self(bits)
    }

    pub const fn bits(self) -> u16 {
        self.0
    }

    pub const fn from(self) -> Square {
        Square::from_bits(self.0 as u8)
    }

    pub const fn to(self) -> Square {
        Square::from_bits((self.0 >> 6) as u8)
    }

    pub const fn promotion(self) -> Option<Role> {
        Role::from_code((self.0 >> 12) as u8)
    }

    /// `None` for [`Move::NONE`].
    pub fn some(self) -> Option<Self> {
        (self != Self::NONE).then_some(self)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::NONE {
            return f.write_str("0000");
        }
        write!(f, "{}{}", Move::from(*self), self.to())?;
        self.promotion().map_or(Ok(()), |role| write!(f, "{}", role.letter()))
    }
}

/// Text that is not two squares and an optional promotion letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a move is two squares and an optional promotion, such as e2e4 or a7a8q")]
pub struct ParseMoveError;

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Self, ParseMoveError> {
        let [from_file, from_rank, to_file, to_rank, rest @ ..] = text.as_bytes() else {
            return Err(ParseMoveError);
        };
        let promotion = match rest {
            [] => None,
            b"n" => Some(Role::Knight),
            b"b" => Some(Role::Bishop),
            b"r" => Some(Role::Rook),
            b"q" => Some(Role::Queen),
            _ => return Err(ParseMoveError),
        };
        let from = Square::parse(*from_file, *from_rank).ok_or(ParseMoveError)?;
        let to = Square::parse(*to_file, *to_rank).ok_or(ParseMoveError)?;
        Ok(Self::new(from, to, promotion))
    }
}
