//! The serial link, the LCD, the bus wrapper and the boards' top levels.
#![cfg(feature = "bench-io")]

mod cable;
#[cfg(feature = "bench-boards")]
mod ecp5_tops;
mod engine_top;
mod faults;
mod handshake;
mod lcd;
mod link_rig;
#[cfg(feature = "bench-boards")]
mod machine_tops;
mod port;
mod session;
mod twin;
mod wishbone;
