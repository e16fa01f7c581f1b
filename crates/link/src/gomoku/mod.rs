//! The Gomoku core's commands, replies and registers.

mod cell;
mod command;
mod register;
mod reply;
mod score;

pub use cell::{Cell, Direction, Line, ParseCellError};
pub use command::{Command, Opcode};
pub use register::{RULE_ADDRESS, Register, SEED_ADDRESS};
pub use reply::{Choice, Kind, Outcome, Reply, Row, Status};
pub use score::Score;

use crate::codes;

/// The number of frames in the search stack.
pub const STACK_PLIES: u8 = 64;

/// The deepest iteration of a search.
pub const MAX_DEPTH: u8 = 48;

/// The number of plies, passes included, that the game log holds.
pub const LOG_PLIES: u16 = 1023;

/// The level of full strength. Level 0 is the easy one-pass scorer.
pub const MAX_LEVEL: u8 = 4;

/// The last iteration of each level's search.
pub const LEVEL_DEPTHS: [u8; MAX_LEVEL as usize + 1] = [0, 1, 3, 6, MAX_DEPTH];

codes! {
    /// What wins.
    Rule {
        /// Five or more in a row.
        Freestyle = 0,
        /// Exactly five in a row.
        Standard = 1,
    }
}

/// How a Gomoku core was built. The model can mirror any build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Configuration {
    /// The cells along one side of the board.
    pub size: u8,
    /// The transposition table has two to this power entries.
    pub table_bits: u8,
}

impl Configuration {
    /// The sizes that the simulation and the model offer.
    pub const SIZES: [u8; 2] = [15, 20];

    /// The usual build for a size, which is also what the simulation runs.
    pub const fn with_size(size: u8) -> Self {
        Self { size, table_bits: 12 }
    }

    /// The form in [`Identity`](crate::Identity).
    pub const fn to_bits(self) -> u64 {
        self.size as u64 | (self.table_bits as u64) << 8
    }

    pub const fn from_bits(bits: u64) -> Self {
        Self { size: bits as u8, table_bits: (bits >> 8) as u8 }
    }
}
