//! Backends, time, books and the engine protocols.

pub mod gomoku;
pub mod serial;
