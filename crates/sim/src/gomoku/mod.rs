//! The Gomoku core under Verilator.

use crate::{
    command_port,
    designs::{Gomoku15, Gomoku20},
    port::Simulated,
};

command_port!(Gomoku15);
command_port!(Gomoku20);

/// The core built for a 15x15 board.
pub type GomokuCore15 = Simulated<Gomoku15>;

/// The core built for a 20x20 board.
pub type GomokuCore20 = Simulated<Gomoku20>;

#[cfg(feature = "bench-gomoku")]
command_port!(crate::designs::SmallGomoku);

/// The core with the smallest table, for tests.
#[cfg(feature = "bench-gomoku")]
pub type SmallGomokuCore = Simulated<crate::designs::SmallGomoku>;
