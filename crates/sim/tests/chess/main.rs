//! Parts and configurations of the chess core that the engine build's tests do not reach.
#![cfg(feature = "bench-chess")]

mod move_generator;
mod sizes;
