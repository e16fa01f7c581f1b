//! The move that a long search is working on.

use super::Move;

/// A root move whose search begins. It comes as a `Value` that is not the search's last reply, and
/// a host that is slow to take replies misses some. From link version 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct RootMove {
    pub played: Move,
    /// Its place in this pass over the root, from 1.
    pub number: u16,
}

impl RootMove {
    /// Added to a search's first depth, it asks for them.
    pub const ASK: u8 = 0x40;

    /// None is sent until the search has entered two to this power nodes.
    pub const QUIET_BITS: u8 = 18;

    pub const fn new(played: Move, number: u16) -> Self {
        Self { played, number }
    }

    pub const fn to_bits(self) -> u64 {
        (self.played.bits() as u64) << 32 | self.number as u64
    }

    /// `None` for the search's other `Value`, which is the table's fill.
    pub fn from_bits(bits: u64) -> Option<Self> {
        Move::from_bits((bits >> 32) as u16).some().map(|played| Self::new(played, bits as u16))
    }
}
