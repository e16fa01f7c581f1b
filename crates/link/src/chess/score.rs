//! Scores as the core reports them.

use super::STACK_PLIES;

/// Centipawns for the side to move, or a distance to mate.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Score(pub i16);

impl Score {
    /// Mating in `n` plies scores `MATE - n`, and being mated its negative.
    pub const MATE: i16 = 16000;

    /// Every mate scores at least this, and no evaluation does.
    pub const MATE_BOUND: i16 = Self::MATE - 4 * STACK_PLIES as i16;

    /// Moves to mate: negative when the side to move is mated, zero when it already is.
    pub const fn mate_in_moves(self) -> Option<i16> {
        if self.0 >= Self::MATE_BOUND {
            Some((Self::MATE - self.0 + 1) / 2)
        } else if self.0 <= -Self::MATE_BOUND {
            Some(-(Self::MATE + self.0) / 2)
        } else {
            None
        }
    }
}
