//! The chess core's commands, replies and registers.

mod command;
mod moves;
mod position;
mod register;
mod reply;
mod score;

pub use command::{Command, Opcode};
pub use moves::{Move, ParseMoveError, Role, Square};
pub use position::{Planes, State};
pub use register::{Register, Tunable};
pub use reply::{Kind, Outcome, Played, Reply, Report, Status};
pub use score::Score;

/// The number of frames in the move stack. No line is longer than one less than this.
pub const STACK_PLIES: u8 = 64;

/// The deepest iteration of a search.
pub const MAX_DEPTH: u8 = 60;

/// The number of plies that the game log holds.
pub const LOG_PLIES: u16 = 1023;

/// The level of full strength; level 0 plays at random.
pub const MAX_SKILL: u8 = 8;

/// How a chess core was built. The model can mirror any build.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Configuration {
    /// The transposition table has two to this power entries.
    pub table_bits: u8,
    /// The network's hidden neurons for each perspective.
    pub network_width: u16,
}

impl Configuration {
    /// The engine build, which is also what the simulation runs.
    pub const ENGINE: Self = Self { table_bits: 15, network_width: 32 };

    /// The form in [`Identity`](crate::Identity).
    pub const fn to_bits(self) -> u64 {
        self.table_bits as u64 | (self.network_width as u64) << 8
    }

    pub const fn from_bits(bits: u64) -> Self {
        Self { table_bits: bits as u8, network_width: (bits >> 8) as u16 }
    }
}
