//! The Gomoku core's twin: the same moves, scores and node counts as hw/gomoku.
//!
//! `easy`, `field`, `search`, `table` and `weights` have their twins' names. `commands` is the
//! gateware's core, `network` its evaluator, and `patterns` the functions of its package.

mod commands;
mod easy;
mod field;
pub mod network;
mod parameters;
mod patterns;
mod search;
mod table;
mod weights;

pub use commands::{CYCLES_PER_NODE, GomokuModel};
pub use field::Field;
pub use parameters::{Group, ParameterError, Parameters};
pub use patterns::{Pattern, Shape, Threat};
pub use table::stone_key;
pub use weights::Weight;
