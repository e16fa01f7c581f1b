//! The chess core under Verilator.

use crate::{command_port, designs::Chess, port::Simulated};

command_port!(Chess);
#[cfg(feature = "bench-chess")]
command_port!(crate::designs::SmallChess);
#[cfg(feature = "bench-chess")]
command_port!(crate::designs::WideChess);

/// The engine build of the chess core.
pub type ChessCore = Simulated<Chess>;

/// The sequencer's states, by their bit in [`Chess::beat_o`].
pub const BEATS: [&str; 12] = [
    "idle", "make", "attack", "sort", "pick", "probe", "decide", "leave", "aim", "retry", "copy",
    "finish",
];
