//! The chess core under Verilator.

use crate::{command_port, designs::Chess, port::Simulated};

command_port!(Chess);

/// The engine build of the chess core.
pub type ChessCore = Simulated<Chess>;
