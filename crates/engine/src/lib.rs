//! Backends, time, books and the engine protocols.
//!
//! [`backend`] reaches a core of any game, [`chess`] drives the chess core through it, [`time`]
//! shares out a clock, and [`protocol`] speaks to a GUI.

pub mod backend;
pub mod book;
pub mod chess;
pub mod gomoku;
#[cfg(not(target_family = "wasm"))]
pub mod protocol;
pub mod serial;
// Its library needs files, which the web page lacks. The protocols use it.
#[cfg(not(target_family = "wasm"))]
pub mod tablebase;
pub mod time;
mod transport;
pub mod wdl;
