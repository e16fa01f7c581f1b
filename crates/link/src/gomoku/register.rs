//! The Gomoku core's registers.

use crate::codes;

codes! {
    /// Limits. They hold until they are written again or the core is reset.
    Register {
        /// A search stops on entering this node; 0 for no limit. 48 bits.
        NodeLimit = 0,
        /// No iteration starts after this many nodes; 0 for no limit. 48 bits.
        SoftNodeLimit = 1,
        /// A search stops at the first node after this many cycles; 0 for no limit. 48 bits.
        CycleLimit = 2,
        /// The cycles that the last search took. Read only; the model gives an estimate.
        Cycles = 3,
    }
}

impl Register {
    pub const fn address(self) -> u16 {
        self as u16
    }
}

/// The [`Rule`](super::Rule) of the game under way. Read only; from link version 4.
pub const RULE_ADDRESS: u16 = 4;

/// Varies the choice among moves that are nearly equal; 0 for not at all. 32 bits; from link version 4.
pub const SEED_ADDRESS: u16 = 5;
