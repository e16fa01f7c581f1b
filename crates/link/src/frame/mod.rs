//! Requests and responses on a serial line. docs/serial.md describes the protocol.
//!
//! ```
//! use cellmate_link::frame::{Decoder, Frame};
//!
//! let frame = Frame::Poll { expected: 3, token: 7 };
//! let mut decoder = Decoder::default();
//! let heard = frame.encode().into_iter().find_map(|byte| decoder.push(byte));
//! assert_eq!(heard, Some(Ok(frame)));
//! ```

mod fields;
mod wire;

pub use fields::{Frame, Kind, Welcome};
pub use wire::{Damaged, Decoder, WIRE_BYTES};

/// The version of the framing. `Hello` and `Welcome` keep their form in every version.
pub const FRAME_VERSION: u8 = 1;

/// Bits a second, with eight data bits, no parity and one stop bit.
pub const BAUD: u32 = 1_000_000;

/// The requests that a board can queue, and the responses that it keeps for sending again.
pub const WINDOW: usize = 128;
