//! The sensor board's gateware at its pins, and the whole simulated board.
#![cfg(feature = "bench-sensor")]

#[path = "../../../tracker/tests/tracker/actor.rs"]
mod actor;
mod board;
mod games;
mod reader;
mod strip;
