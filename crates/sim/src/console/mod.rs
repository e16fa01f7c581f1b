//! The console under Verilator, with models of a mouse, a keyboard and a monitor at its pins.

mod hand;
mod keyboard;
pub mod layout;
mod machine;
mod monitor;
mod mouse;
mod numbers;
mod pins;
mod snapshot;

pub use hand::Hand;
pub use keyboard::{Key, Keyboard};
pub use machine::{Console, ConsoleError, Cores};
pub use monitor::{HEIGHT, Monitor, SyncError, WIDTH};
pub use mouse::{Buttons, Damage, Mouse, Packet};
pub use numbers::{Ending, Motive, Screen};
pub use pins::{Offers, Pins};
pub use snapshot::{Clocks, Preferences, Snapshot, TimeControl, TimeControlError};
