//! The chess core's commands, replies and registers.

mod build;
mod command;
mod knob;
mod moves;
mod position;
mod register;
mod reply;
mod root_move;
mod score;

pub use build::{Build, Configuration};
pub use command::{Command, Opcode};
pub use knob::Knob;
pub use moves::{Move, ParseMoveError, Role, Square};
pub use position::{CASTLING_PLANE, Planes, State};
pub use register::{CAN_MATE_ADDRESS, MEMORY_BITS_ADDRESS, Register, Tunable};
pub use reply::{Kind, Outcome, Played, Reply, Report, Status};
pub use root_move::RootMove;
pub use score::Score;

/// The number of frames in the move stack. No line is longer than one less than this.
pub const STACK_PLIES: u8 = 64;

/// The deepest iteration of a search.
pub const MAX_DEPTH: u8 = 60;

/// The number of plies that the game log holds.
pub const LOG_PLIES: u16 = 1023;

/// The level of full strength; level 0 plays at random.
pub const MAX_SKILL: u8 = 8;

/// Added to a search's first depth, it asks for a `Value` before each `Report`: the entries that the
/// search has filled in the largest level of its table. From link version 2.
pub const REPORT_FILL: u8 = 0x80;
