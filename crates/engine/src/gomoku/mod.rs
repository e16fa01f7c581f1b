//! Gomoku on the host: the rules, game files, the core's driver and the Gomocup protocol.

mod driver;
pub mod gomocup;
pub mod psq;
mod rules;

pub use driver::{Driver, Error, Limits};
pub use rules::{Board, Colour, IllegalMove};
