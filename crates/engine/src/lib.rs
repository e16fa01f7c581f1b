//! Backends, time, books and the engine protocols.
//!
//! [`backend`] reaches a core of any game, [`chess`] drives the chess core through it, [`time`]
//! shares out a clock, and [`protocol`] speaks to a GUI.

pub mod backend;
pub mod book;
pub mod chess;
pub mod gomoku;
pub mod protocol;
pub mod serial;
pub mod tablebase;
pub mod time;
pub mod wdl;
