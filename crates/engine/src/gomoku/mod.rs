//! Gomoku on the host: the rules, game files, the core's driver and the Gomocup protocol.

pub mod psq;
mod rules;

pub use rules::{Board, Colour, IllegalMove};
