//! Scores as the core reports them.

use super::STACK_PLIES;

/// The worth of a position to the side to move, or a distance to five in a row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Score(pub i16);

impl Score {
    /// Making five in `n` plies scores `WIN - n`, and suffering it the negative.
    pub const WIN: i16 = 16000;

    /// Every forced win scores at least this, and no evaluation does.
    pub const WIN_BOUND: i16 = Self::WIN - 4 * STACK_PLIES as i16;

    /// Plies to five in a row: negative when the other side makes it.
    pub const fn plies_to_win(self) -> Option<i16> {
        if self.0 >= Self::WIN_BOUND {
            Some(Self::WIN - self.0)
        } else if self.0 <= -Self::WIN_BOUND {
            Some(-(Self::WIN + self.0))
        } else {
            None
        }
    }
}
