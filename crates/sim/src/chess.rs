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
with_memory_port!(crate::designs::ThreeSearches);
#[cfg(feature = "bench-chess")]
command_port!(crate::designs::WideChess);

#[cfg(has_release)]
command_port!(crate::designs::ReleasedChess);

/// The engine build of the chess core, with its SDRAM.
pub type ChessCore = Simulated<Chess, Sdram>;

/// What a cycle is spent on, by its number in [`Chess::spent_o`]: an empty slot, a lap's task, a lap
/// that only restores neurons or follows a wrong guess, or the cause for which the ring stands still.
pub const SPENT_ON: [&str; 14] = [
    "empty",
    "root",
    "move",
    "pass",
    "again",
    "wait",
    "fetch",
    "finish",
    "restore",
    "wrong guess",
    "memory",
    "repetition",
    "line",
    "deepening",
];

/// The beats, by their bit in [`Chess::beat_o`] and in the move generator's `beat_i`.
pub const BEATS: [&str; 12] = [
    "idle", "make", "attack", "sort", "pick", "probe", "decide", "leave", "aim", "retry", "copy",
    "finish",
];
