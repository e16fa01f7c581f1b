//! A board's top level at its pins, and models of what is wired to them.

mod bench;
mod hd44780;
mod panel;
mod socket;
mod uart;

use std::time::Duration;

pub use bench::{Bench, BoardPins, Edges, Pins};
pub use hd44780::{Hd44780, LcdPins};
pub use panel::LcdPanel;
pub use socket::{FromCore, Socket, ToCore};
pub use uart::Uart;

use crate::{board_pins, designs};

board_pins!(designs::Board);
#[cfg(feature = "bench-boards")]
board_pins!(designs::Ulx3sConsole);
#[cfg(feature = "bench-boards")]
board_pins!(designs::Nexys);
#[cfg(feature = "bench-boards")]
board_pins!(designs::De10lite);

/// The ULX3S's engine build with its chess core.
pub fn ulx3s() -> Bench<designs::Board> {
    Bench::new(vec![Box::new(designs::Chess::default())])
}

/// Simulated time. Clocks' periods are not whole nanoseconds.
pub type Picoseconds = u128;

pub const fn picoseconds(time: Duration) -> Picoseconds {
    time.as_nanos() * 1000
}
