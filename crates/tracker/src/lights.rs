//! What a square's light can say.

use core::ops::Index;

use shakmaty::{Bitboard, Role, Square};

use crate::timing::Millis;

const FLASH: Millis = 250;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Look {
    Rest,
    /// Where a held piece came from, or a piece to pick up.
    Source,
    /// Where a piece may go, or must.
    Target,
    /// A capture that no sensor saw: lift the piece here and put it back if this was the one.
    Candidate,
    /// A pawn becomes this piece here.
    Promotion(Role),
    Check,
    Mate,
    Draw,
    /// The opponent is thinking.
    Waiting,
    /// A piece belongs here.
    Missing,
    /// No piece belongs here.
    Extra,
}

impl Look {
    /// Red, green and blue at full brightness.
    pub fn colour(self, now: Millis) -> [u8; 3] {
        let dark = now / FLASH % 2 == 1;
        match self {
            Self::Candidate | Self::Extra if dark => [0, 0, 0],
            Self::Rest => [0, 0, 255],
            Self::Source => [255, 255, 255],
            Self::Target | Self::Candidate | Self::Waiting => [0, 255, 0],
            Self::Promotion(Role::Knight) => [0, 255, 255],
            Self::Promotion(Role::Rook) => [255, 255, 0],
            Self::Promotion(Role::Bishop) => [160, 0, 255],
            Self::Promotion(_) => [0, 255, 0],
            Self::Check | Self::Mate => [255, 0, 0],
            Self::Draw => [255, 200, 0],
            Self::Missing => [255, 80, 0],
            Self::Extra => [255, 0, 160],
        }
    }
}

/// The look of every square.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lights([Look; 64]);

impl Lights {
    pub(crate) fn all(look: Look) -> Self {
        Self([look; 64])
    }

    pub(crate) fn paint(&mut self, squares: impl Into<Bitboard>, look: Look) {
        for square in squares.into() {
            self.0[square.to_usize()] = look;
        }
    }

    pub(crate) fn turn_round(&mut self) {
        self.0.reverse();
    }

    /// The squares that have this look.
    pub fn with(&self, look: Look) -> Bitboard {
        Square::ALL.into_iter().filter(|&square| self[square] == look).collect()
    }
}

impl Index<Square> for Lights {
    type Output = Look;

    fn index(&self, square: Square) -> &Look {
        &self.0[square.to_usize()]
    }
}
