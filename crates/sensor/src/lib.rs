//! The sensor board's firmware, less the chip: the RP2040 and the simulator both run this loop.
//!
//! docs/sensor-board.md describes the wiring and the [`protocol`].
#![no_std]

mod firmware;
pub mod protocol;
mod scanner;
mod serial;
mod settings;
pub mod signals;
mod strip;
mod test_pattern;
mod words;

pub use firmware::Firmware;
pub use scanner::{Capture, SCANNER_SPI_HZ, Scanner};
pub use serial::Serial;
pub use settings::{ColourOrder, Setting, Settings, Wiring};
pub use strip::{Frame, STRIP_SPI_HZ, Strip};

/// A bus or a pin reported an error.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a bus or a pin failed")]
pub struct BusError;
