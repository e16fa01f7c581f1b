//! Cellmate's gateware under Verilator, and models of the devices at its pins.

pub mod board;
pub mod chess;
pub mod console;
pub mod designs;
pub mod gomoku;
pub mod memory;
pub mod port;
pub mod recorder;
pub mod sdram;
pub mod sensor;
