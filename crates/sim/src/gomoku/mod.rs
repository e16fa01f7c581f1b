//! The Gomoku core under Verilator.
