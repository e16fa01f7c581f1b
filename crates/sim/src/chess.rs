//! The chess core under Verilator.

use crate::{command_port, designs::Chess, memory::Memory, port::Simulated, sdram::Sdram};

macro_rules! with_memory_port {
    ($design:ty) => {
        command_port!(
            $design,
            #[inline]
            fn exchange(&mut self, memory: &mut impl Memory) {
                self.set_from_memory_i(memory.cycle(self.to_memory_o()));
            }
        );
    };
}

with_memory_port!(Chess);
#[cfg(feature = "bench-chess")]
with_memory_port!(crate::designs::SmallChess);
#[cfg(feature = "bench-chess")]
command_port!(crate::designs::WideChess);

#[cfg(has_release)]
command_port!(crate::designs::ReleasedChess);

/// The engine build of the chess core, with its SDRAM.
pub type ChessCore = Simulated<Chess, Sdram>;

/// The sequencer's states, by their bit in [`Chess::beat_o`].
pub const BEATS: [&str; 12] = [
    "idle", "make", "attack", "sort", "pick", "probe", "decide", "leave", "aim", "retry", "copy",
    "finish",
];
