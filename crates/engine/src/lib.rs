//! Backends, time, books and the engine protocols.
//!
//! [`backend`] reaches a core of any game, [`chess`] drives the chess core through it, and [`time`]
//! shares out a clock.

pub mod backend;
pub mod book;
pub mod chess;
pub mod gomoku;
pub mod serial;
pub mod time;
