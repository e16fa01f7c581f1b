//! The console under Verilator, with models of a mouse and a monitor at its pins.

mod hand;
pub mod layout;
mod machine;
mod monitor;
mod mouse;
mod pins;

pub use hand::Hand;
pub use machine::{Console, ConsoleError, Cores};
pub use monitor::{HEIGHT, Monitor, SyncError, WIDTH};
pub use mouse::{Buttons, Damage, Mouse, Packet};
pub use pins::{Offers, Pins};
