//! The serial link, the LCD, the bus wrapper and the boards' top levels.
#![cfg(feature = "bench-io")]

mod cable;
mod engine_top;
mod faults;
mod lcd;
mod link_rig;
mod port;
mod session;
mod twin;
mod wishbone;
