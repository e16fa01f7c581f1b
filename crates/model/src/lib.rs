//! Exact software twins of Cellmate's cores.

pub mod chess;
pub mod gomoku;
pub mod vector;
