//! Parts and configurations of the chess core that the engine build's tests do not reach.
#![cfg(feature = "bench-chess")]

mod epochs;
mod move_generator;
#[cfg(has_release)]
mod release;
mod sizes;
