//! A core at the far end of a serial port. docs/serial.md describes the protocol.

mod fault;
mod line;
mod session;
mod transport;

use std::path::Path;

use cellmate_link::Game;

pub use fault::Fault;
pub use line::{Line, Port};
pub use transport::Serial;

use crate::transport::LinkError;

/// Opens and locks a port, and starts a session with the board's core for this game.
pub fn open(path: &Path, game: Game) -> Result<Serial<Port>, LinkError> {
    Serial::connect(Port::new(path), game)
}
